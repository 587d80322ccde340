import { defineRule, excerpt, type Loss, listOf, nameOf } from "../src/kit.ts";
import { CONFIG_MISTAKES } from "./support/config-mistakes.ts";
import { sayKind } from "./support/say.ts";

type Lost = Loss<"manifest-fault">["data"]["lost"];
type Mistake = Loss<"manifest-fault">["data"]["mistake"];
type Data<Kind extends Mistake["kind"]> = Extract<Mistake, { kind: Kind }> & { lost: Lost };

const withCommands = (path: string): Record<string, string> => ({
  "kit/.claude-plugin/plugin.json": `{ "name": "kit", "commands": "${path}" }\n`,
  "kit/tasks/ship.md": "---\ndescription: Ships a release.\n---\nTag it and push.\n",
});

const LOSSES: Record<Lost, string> = {
  marketplace: "Claude Code cannot add this marketplace",
  entry: "Claude Code gets nothing from this entry of the marketplace",
  plugin: "Claude Code does not load this plugin at all",
  hooks: "Claude Code runs none of these hooks",
  servers: "Claude Code starts none of these servers",
  path: "Claude Code loads nothing from this path",
};

function pathAdvice({ mistake, field, target, lost }: Data<"path">): { why: string; help: string } {
  const base = field === "source" ? "the folder that holds .claude-plugin" : "the plugin's folder";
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
      return { why: "patterns are not expanded", help: "Name each file, or the folder that holds them." };
    case "outside":
      return {
        why: `a path may not climb out of ${base}`,
        help: "Move the files inside, and write the path from there.",
      };
    case "skill-file":
      return { why: '"skills" must name folders', help: "Name the skill's folder." };
    case "entry-hooks":
      return { why: "an entry of a marketplace cannot name a hook file", help: "Name it in the plugin's plugin.json." };
    case "manifest-folder":
      return { why: "the source is the folder that holds .claude-plugin", help: "Name that folder." };
  }
}

export default defineRule({
  name: "plugin-manifest",
  severity: "error",
  fixable: "safe",
  agents: ["claude-code"],
  supersedes: ["hook-runs"],
  docs: {
    summary: "A plugin's `plugin.json`, `hooks.json` and marketplace entry let all of it load.",
    bad: withCommands("tasks"),
    good: withCommands("./tasks"),
    evidence: [
      "plugin-commands-field-no-dot-slash",
      "plugin-agents-field-default-folder",
      "plugin-hooks-no-wrapper",
      "marketplace-source-missing",
      "marketplace-entry-strict-false-with-skills",
    ],
  },
  messages: {
    refused: ({ lost, mistake }: Data<"refused">) => {
      const { why, ...rest } = CONFIG_MISTAKES.english.describe(mistake);
      return { message: `${LOSSES[lost]}: ${why}`, ...rest };
    },
    name: ({ lost, name }: Data<"name">) => ({
      message: `${LOSSES[lost]}: "${excerpt(name)}" is not a valid name`,
      help: "Write one word, such as my-tools, with no space, colon, @ or slash.",
    }),
    path: (data: Data<"path">) => {
      const { why, help } = pathAdvice(data);
      const proper = data.proper && listOf(data.proper.map((path) => `"${path}"`));
      return {
        message: `${LOSSES[data.lost]}: ${why}`,
        help: proper ? `Write ${proper}.` : help,
        repair: `changed "${excerpt(data.written, 100)}" to ${proper}`,
      };
    },
    unlisted: ({ field, paths }: Data<"unlisted">) => ({
      message: `Claude Code does not load ${listOf(paths.map(nameOf))}: this list replaces the ${field} folder`,
      help: `List every file, or remove "${field}" so that the whole folder loads.`,
    }),
    "no-wrapper": ({ lost }: Data<"no-wrapper">) => ({
      message: `${LOSSES[lost]}: in a hook file, the events must stand under "hooks"`,
      help: 'Write { "hooks": { … } } around them.',
      repair: 'put the events under "hooks"',
    }),
    "extra-wrapper": ({ lost }: Data<"extra-wrapper">) => ({
      message: `${LOSSES[lost]}: in a manifest, the events must stand directly under the first "hooks"`,
      help: 'Remove the inner "hooks".',
      repair: 'removed the inner "hooks"',
    }),
    "two-manifests": ({ lost, field, manifest }: Data<"two-manifests">) => ({
      message: `${LOSSES[lost]}: with "strict": false and "${field}", it conflicts with ${manifest}`,
      help: 'Remove "strict": false.',
    }),
  },
  *check({ project }) {
    for (const { at, data, fix } of project.losses("manifest-fault")) {
      const { lost, mistake, subject } = data;
      yield {
        ...at,
        subject: `${mistake.kind}:${subject}`,
        related: involvedIn(mistake).map((path) => ({ path })),
        say: sayKind(mistake, { lost }),
        fix,
      };
    }
  },
});

function involvedIn(mistake: Mistake): readonly string[] {
  if (mistake.kind === "unlisted") return mistake.paths;
  if (mistake.kind === "two-manifests") return [mistake.manifest];
  return mistake.kind === "path" && mistake.target ? [mistake.target] : [];
}
