import { command, defineRule, excerpt, type Loss, listOf } from "../src/kit.ts";
import type { Correction, Guess } from "../src/model/losses/imports.ts";
import { acrossAgents, placeOf } from "./support/agents.ts";
import { changedImport, wordImportMistake } from "./support/import-mistakes.ts";

const HANDBOOK = { "handbook/pruning.md": "Prune in winter.\n" };
const AS_MENTION = "If it is only a mention, put it in backticks.";

type Words = { agents: readonly string[]; written: string; target: string; maxHops: number };

const loadsNothing = ({ agents, written }: Words): string =>
  `${listOf(agents)} ${agents.length > 1 ? "load" : "loads"} nothing for @${excerpt(written)}`;
const doesNotLoad = ({ agents, meant }: Words & Correction): string =>
  `${listOf(agents)} ${agents.length > 1 ? "do" : "does"} not load ${meant}`;

export default defineRule({
  name: "import-resolves",
  severity: "error",
  fixable: "safe",
  supersedes: ["import-portable", "gemini-at-word", "agents-md-loaded"],
  docs: {
    summary: "Each `@path` import loads its file.",
    bad: { ...HANDBOOK, ".claude/CLAUDE.md": "@handbook/pruning.md\n" },
    good: { ...HANDBOOK, ".claude/CLAUDE.md": "@../handbook/pruning.md\n" },
    evidence: [
      "import-missing",
      "import-relative-to-importing-file",
      "import-then-japanese-text",
      "import-extensions",
      "import-depth",
    ],
  },
  messages: {
    miswritten(data: Words & Guess) {
      const { why, help, repair } = wordImportMistake(data);
      const isPathWrong = data.target && data.mistake !== "touching" && data.mistake !== "wide-character";
      return {
        message: `${doesNotLoad(data)}: ${why}`,
        label: isPathWrong ? `looks for ${data.target}` : undefined,
        help,
        repair,
      };
    },
    "in-html": (data: Words & Guess) => ({
      message: `${doesNotLoad(data)}: no import in an HTML block is followed`,
      help: "Put a blank line above the import.",
    }),
    bold: (data: Words & Guess) => ({
      message: `${doesNotLoad(data)}: Markdown takes the __ in its path for bold`,
      help: "Make the import an item of a list.",
    }),
    moved: (data: Words & Correction) => ({
      message: `${loadsNothing(data)}: since this change, the file is ${data.proper?.slice(1) ?? data.meant} from here`,
      help: data.proper ? `Write ${data.proper}.` : "Rename the file, so that its path is ASCII and has no spaces.",
      repair: changedImport(data.written, data.proper),
    }),
    missing: (data: Words & Partial<Correction>) => ({
      message: `${loadsNothing(data)}: there is no ${excerpt(data.target, 120)}`,
      help: data.proper
        ? `If it is now ${data.meant}, write ${data.proper}.`
        : `Correct the path, or remove the import. ${AS_MENTION}`,
      repair: changedImport(data.written, data.proper),
    }),
    untracked: ({ target }: Words) => ({
      message: `This import loads nothing in other clones: ${target} is not in the commit`,
      help: `Run ${command("git add", target)}.`,
    }),
    wildcard: (data: Words) => ({
      message: `${loadsNothing(data)}: imports take no wildcards`,
      help: `Import each file. ${AS_MENTION}`,
    }),
    directory: (data: Words) => ({
      message: `${loadsNothing(data)}: it is a folder`,
      help: `Import its files one by one. ${AS_MENTION}`,
    }),
    extension: (data: Words) => ({
      message: `${loadsNothing(data)}: it does not import ${data.target.slice(data.target.lastIndexOf("."))} files`,
      help: `Import a symlink to it that ends in .md or .txt. ${AS_MENTION}`,
    }),
    "too-deep": (data: Words) => ({
      message: `${loadsNothing(data)}: it follows imports for ${data.maxHops} hops, and this is one more`,
      help: "Import it from a file nearer to the top of the chain.",
    }),
  },
  *check({ project }) {
    for (const { at, data, agents, fix } of oncePerPlace(project.losses("broken-import"))) {
      const { cause, written, target = "", maxHops, guess, move } = data;
      const words = { agents, written, target, maxHops };
      const report = {
        ...at,
        subject: `import:${written}${guess?.link ? `:${guess.link}` : ""}`,
        related: [target, (move ?? guess)?.meant].flatMap((path) => (path ? [{ path }] : [])),
        fix,
      };
      if (move) yield { ...report, say: [move.isProven ? "moved" : "missing", { ...words, ...move }] };
      else if (cause !== "miswritten" && cause !== "in-html" && cause !== "bold")
        yield { ...report, say: [cause, words] };
      else if (guess) yield { ...report, say: [cause, { ...words, ...guess }] };
    }
  },
});

/**
 * An import that fails for several agents is one finding. It takes its words and fix from the loss with the longest edit.
 */
function oncePerPlace(
  losses: readonly Loss<"broken-import">[],
): (Loss<"broken-import"> & { agents: readonly string[] })[] {
  const lengthOf = ({ fix }: Loss<"broken-import">): number =>
    fix?.changes.flatMap((change) => (change.kind === "edit" ? change.edits : []))[0]?.text.length ?? 0;
  const alike = acrossAgents(
    losses.toSorted((a, b) => lengthOf(b) - lengthOf(a)),
    (loss) =>
      [
        placeOf(loss),
        loss.data.cause,
        loss.data.guess?.mistake,
        loss.data.cause === "too-deep" && loss.data.maxHops,
      ].join(),
  );
  return [...new Map(alike.toReversed().map((loss) => [placeOf(loss), loss])).values()].reverse();
}
