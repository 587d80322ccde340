import { defineRule, excerpt, type Loss, listOf, nameOf } from "../src/kit.ts";
import { acrossAgents, placeOf } from "./support/agents.ts";
import { CONFIG_MISTAKES } from "./support/config-mistakes.ts";
import { sayKind } from "./support/say.ts";

type Lost = Loss<"manifest-fault">["data"]["lost"];
type Mistake = Loss<"manifest-fault">["data"]["mistake"];
type Data<Kind extends Mistake["kind"]> = Extract<Mistake, { kind: Kind }> & { lost: Lost; agent: string };

const withCommands = (path: string): Record<string, string> => ({
  "kit/.claude-plugin/plugin.json": `{ "name": "kit", "commands": "${path}" }\n`,
  "kit/tasks/ship.md": "---\ndescription: Ships a release.\n---\nTag it and push.\n",
});

const LOSSES: Record<Lost, string> = {
  marketplace: "cannot add this marketplace",
  entry: "gets nothing from this entry of the marketplace",
  plugin: "does not load this plugin at all",
  hooks: "runs none of these hooks",
  servers: "starts none of these servers",
  path: "loads nothing from this path",
};

function pathAdvice({ mistake, field, target, lost }: Data<"path">): { why: string; help: string } {
  const base = field === "source" ? "the marketplace's root" : "the plugin's folder";
  switch (mistake) {
    case "no-dot-slash":
      return { why: `a path in "${field}" must start with ./`, help: `Write it from ${base}, starting with ./` };
    case "not-a-file":
      return { why: `"${field}" must name ${field === "agents" ? ".md" : ".json"} files`, help: "Name each file." };
    case "missing":
      return {
        why: `${target} does not exist`,
        help: `Correct the path, or remove ${lost === "entry" ? "the entry" : "it"}.`,
      };
    case "glob":
      return { why: "patterns are not expanded", help: "Name each file, or the folder that contains them." };
    case "outside":
      return {
        why: `a path may not lead out of ${base}`,
        help: "Move the files inside, and write the path from there.",
      };
    case "skill-file":
      return { why: '"skills" must name folders', help: "Name the skill's folder." };
    case "entry-hooks":
      return { why: "an entry of a marketplace cannot name a hook file", help: "Name it in the plugin's plugin.json." };
    case "manifest-folder":
      return { why: "the source must be the folder that contains .claude-plugin", help: "Name that folder." };
  }
}

export default defineRule({
  name: "plugin-manifest",
  severity: "error",
  fixable: "safe",
  supersedes: ["hook-runs"],
  docs: {
    summary: "A plugin's manifests, `hooks.json` and marketplace entries let all of it load.",
    bad: withCommands("tasks"),
    good: withCommands("./tasks"),
    evidence: [
      "plugin-commands-field-no-dot-slash",
      "plugin-agents-field-default-folder",
      "plugin-hooks-no-wrapper",
      "marketplace-source-missing",
      "marketplace-entry-strict-false-with-skills",
      "marketplace-one-name-twice",
      "codex-plugin-manifests",
      "codex-plugin-paths",
      "codex-plugin-symlinks",
      "gemini-extension-manifests",
    ],
  },
  messages: {
    refused: ({ agent, lost, mistake }: Data<"refused">) => {
      const { why, ...rest } = CONFIG_MISTAKES.english.describe(mistake);
      return { message: `${agent} ${LOSSES[lost]}: ${why}`, ...rest };
    },
    name: ({ agent, lost, name }: Data<"name">) => ({
      message: `${agent} ${LOSSES[lost]}: "${excerpt(name)}" is not a valid name`,
      help: "Write one word, such as my-tools, of letters, digits and hyphens.",
    }),
    path: (data: Data<"path">) => {
      const { why, help } = pathAdvice(data);
      const proper = data.proper && listOf(data.proper.map((path) => `"${path}"`));
      return {
        message: `${data.agent} ${LOSSES[data.lost]}: ${why}`,
        help: proper ? `Write ${proper}.` : help,
        repair: `changed "${excerpt(data.written, 100)}" to ${proper}`,
      };
    },
    unlisted: ({ field, paths }: Data<"unlisted">) => ({
      message: `Claude Code does not load ${listOf(paths.map(nameOf))}: this list replaces the ${field} folder`,
      help: `List every file, or remove "${field}" so that the whole folder loads.`,
    }),
    twin: ({ agent, lost, name }: Data<"twin">) => ({
      message: `${agent} ${LOSSES[lost]}: an earlier one is called "${excerpt(name)}" too`,
      help: "Give one of them another name.",
    }),
    "other-name": ({ agent, lost, name, manifest }: Data<"other-name">) => ({
      message: `${agent} ${LOSSES[lost]}: ${manifest} calls the plugin "${excerpt(name)}"`,
      help: "Write the same name in both.",
    }),
    link: ({ agent, lost }: Data<"link">) => ({
      message: `${agent} ${LOSSES[lost]}: it is a symlink, and a plugin is installed without those`,
      help: "Keep the files in the plugin, and make the other place the link.",
    }),
    "no-wrapper": ({ agent, lost }: Data<"no-wrapper">) => ({
      message: `${agent} ${LOSSES[lost]}: in a hook file, the events must be under "hooks"`,
      help: 'Write { "hooks": { … } } around them.',
      repair: 'put the events under "hooks"',
    }),
    "extra-wrapper": ({ agent, lost }: Data<"extra-wrapper">) => ({
      message: `${agent} ${LOSSES[lost]}: in a manifest, the events must be directly under the first "hooks"`,
      help: 'Remove the inner "hooks".',
      repair: 'removed the inner "hooks"',
    }),
    "two-manifests": ({ agent, lost, field, manifest }: Data<"two-manifests">) => ({
      message: `${agent} ${LOSSES[lost]}: with "strict": false and "${field}", it conflicts with ${manifest}`,
      help: 'Remove "strict": false.',
    }),
  },
  *check({ project }) {
    // Two agents may read one file, through a symlink.
    const losses = acrossAgents(
      project.losses("manifest-fault"),
      (loss) => `${placeOf(loss)}\0${JSON.stringify(loss.data.mistake)}`,
    );
    for (const { agent, at, data, fix } of losses) {
      const { lost, mistake, subject } = data;
      yield {
        ...at,
        subject: `${mistake.kind}:${subject}`,
        related: involvedIn(mistake).map((path) => ({ path })),
        say: sayKind(mistake, { lost, agent: agent.name }),
        fix,
      };
    }
  },
});

function involvedIn(mistake: Mistake): readonly string[] {
  if (mistake.kind === "unlisted") return mistake.paths;
  if (mistake.kind === "two-manifests" || mistake.kind === "other-name") return [mistake.manifest];
  return mistake.kind === "path" && mistake.target ? [mistake.target] : [];
}
