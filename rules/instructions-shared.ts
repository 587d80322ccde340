import { defineRule, type Loss, listOf } from "../src/kit.ts";
import { acrossAgents } from "./support/agents.ts";
import { BRIDGED, GUIDE } from "./support/examples.ts";

type Data = Loss<"guide-not-shared">["data"];
type DifferingGuide = NonNullable<Data["rival"]>;

interface LeftOut {
  readonly agents: readonly string[];
  readonly shared: string;
}

const CODEX = { ".codex/config.toml": "" };

export default defineRule({
  name: "instructions-shared",
  severity: "warn",
  fixable: "unsafe",
  docs: {
    summary: "Every agent that the team uses gets the same instructions, from one file.",
    bad: { ...CODEX, "CLAUDE.md": GUIDE },
    good: { ...CODEX, ...BRIDGED },
    evidence: [
      "shared-claude-code",
      "shared-codex",
      "shared-gemini",
      "shared-opencode",
      "shared-copilot",
      "once-linked-copilot",
      "once-unlinked-copilot",
    ],
  },
  messages: {
    move: ({
      agents,
      shared,
      hasCopy,
      created,
      links,
      barredLink,
      spare = [],
      twice,
    }: LeftOut &
      Pick<Data, "hasCopy" | "barredLink" | "spare" | "twice"> & { created: string[]; links: string[] }) => ({
      message: hasCopy ? `${gets(agents)} only a copy of this file, which will miss its next edit` : getsNone(agents),
      help: `Move this text to ${shared}, and have each agent's own file import that.${links.length ? ` The fix makes ${listOf(links)} a symlink, which Git for Windows checks out as plain text unless core.symlinks is on.` : ""}${barredLink ? ` Note that ${lacking(barredLink)}.` : ""}${twice ? ` ${costOf(twice)}.` : ""}`,
      repair: `moved it to ${shared}, and pointed ${listOf([...created, ...links])} at that${links.length ? ` (on Windows, ${listOf(links)} will need core.symlinks)` : ""}${barredLink ? `; ${lacking(barredLink)}` : ""}${spare.length ? `; ${listOf(spare)} still ${spare.length > 1 ? "hold" : "holds"} a copy, which will miss its next edit` : ""}${twice ? `; ${costOf(twice)}` : ""}`,
    }),
    link: ({ agents, shared }: LeftOut) => ({
      message: getsNone(agents),
      help: `Make ${shared} a symlink to the same file. Git for Windows checks one out as plain text unless core.symlinks is on.`,
      repair: `linked ${shared} to the same file (on Windows, that needs core.symlinks)`,
    }),
    differs: ({ agents, shared, path, onlyHere, onlyThere }: LeftOut & DifferingGuide) => {
      const parts = [only(onlyHere, "here"), only(onlyThere, "there")].filter(Boolean);
      return {
        message: `${listOf(agents)} never ${agents.length > 1 ? "read" : "reads"} this file, and ${path} differs from it: ${parts.join("; ") || "in the order or the spacing of its lines"}`,
        help: `Put what applies to every agent into ${shared}, and run --fix --unsafe again.`,
      };
    },
    generated: ({ agents }: LeftOut) => ({
      message: getsNone(agents),
      help: `Add ${listOf(agents)} to the generator's targets.`,
    }),
    drifted: ({ agents, copy }: { agents: readonly string[]; copy: string }) => ({
      message: `${gets(agents)} the old text from ${copy}, which was an equal copy of this file until now`,
      help: "Make the same edit there, or keep the text in AGENTS.md alone.",
    }),
  },
  *check({ project }) {
    const losses = project.losses("guide-not-shared");
    for (const { at, data, agents, fix } of acrossAgents(losses, (loss) => loss.at.path)) {
      const { shared, guides, rival, isGenerated, barredLink, spare, twice } = data;
      const place = {
        ...at,
        related: [shared, ...guides].filter((path) => path !== at.path).map((path) => ({ path })),
      };
      const pathsOf = (...kinds: string[]): string[] =>
        (fix?.changes ?? []).flatMap(({ kind, path }) =>
          kinds.includes(kind) && (kind !== "edit" || path !== at.path) ? path : [],
        );
      const created = pathsOf("create", "edit");
      const links = pathsOf("symlink");
      const hasCopy = losses.every((loss) => loss.at.path !== at.path || loss.data.hasCopy);
      if (isGenerated) yield { ...place, say: ["generated", { agents, shared }] };
      else if (rival) yield { ...place, say: ["differs", { agents, shared, ...rival }] };
      else if (links.includes(shared)) yield { ...place, say: ["link", { agents, shared }], fix };
      else
        yield { ...place, say: ["move", { agents, shared, hasCopy, created, links, barredLink, spare, twice }], fix };
    }
    for (const { at, data, agents } of acrossAgents(project.losses("guide-copy-drifted"), (loss) => loss.data.copy)) {
      const { copy } = data;
      yield { ...at, subject: `copy:${copy}`, related: [{ path: copy }], say: ["drifted", { agents, copy }] };
    }
  },
});

function gets(agents: readonly string[]): string {
  return `${listOf(agents)} ${agents.length > 1 ? "get" : "gets"}`;
}

function getsNone(agents: readonly string[]): string {
  return `${gets(agents)} none of the instructions in this file`;
}

function costOf({ agents, isAvoided }: NonNullable<Data["twice"]>): string {
  return isAvoided
    ? `${gets(agents)} the text once this way, not twice as from a CLAUDE.md beside it that imports it`
    : `${listOf(agents)} will get the text twice`;
}

function lacking(link: string): string {
  return `this checkout cannot make ${link} a symlink, without which Claude Code, started in a package, needs each person's approval for the import`;
}

function only(lines: readonly number[], where: string): string {
  const numbers = listOf(lines.map(String), 6);
  return lines.length ? `${lines.length > 1 ? `lines ${numbers} are` : `line ${numbers} is`} only ${where}` : "";
}
