import { proved } from "../src/edits/fixes.ts";
import {
  defineRule,
  edit,
  excerpt,
  type Fix,
  type Hit,
  keyOf,
  type Loss,
  listOf,
  unsafe,
  type Violation,
  wordHits,
  wordRequirement,
} from "../src/kit.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { type Data, sayOf } from "./support/say.ts";
import { isAboutTools, onceEach, WITH_SUBAGENTS, withHits } from "./support/subagent.ts";

const CAUSES = [
  "subagent-tools-key",
  "subagent-not-denied",
  "subagent-star-denied",
  "subagent-all-denied",
  "subagent-cannot-start",
] as const;

type Shape = { hits: readonly Hit[]; violation: Violation; isToml: boolean };
/** The names that the entries stand for, and those of them that the fix writes. */
type Corrections = { meant: readonly string[]; written: readonly string[] };
type Entries = Data<"subagent-cannot-start">["entries"];

export default defineRule({
  name: "subagent-tools",
  severity: "error",
  fixable: "safe",
  agents: WITH_SUBAGENTS,
  docs: {
    summary: "A subagent can start, and gets no more tools than it asks for.",
    bad: { [CODER]: subagentFile("allowed-tools: Read, Grep\n") },
    good: { [CODER]: subagentFile("tools: Read, Grep\n") },
    evidence: [
      "subagent-tools-all",
      "subagent-allowed-tools-kebab",
      "subagent-disallowed-tools-lowercase",
      "subagent-disallowed-tools-star",
      "opencode-subagent-tools-string",
    ],
  },
  messages: {
    "subagent-tools-key": ({ agent, key, proper, kept, edit, lost }: Data<"subagent-tools-key">) => ({
      message: `This subagent gets ${kept.length ? listOf(kept) : "every tool"}: ${agent} ignores the key ${key}`,
      help: [
        edit ? `The key is ${proper}.` : `Put all the entries in one ${proper} field.`,
        ...(lost.length
          ? [
              `There, ${listOf(lost.map((name) => excerpt(name)))} would be dropped: write names such as Read and mcp__server__tool.`,
            ]
          : []),
      ].join(" "),
      repair: `renamed ${key} to ${proper}`,
    }),
    "subagent-not-denied": ({ meant }: Data<"subagent-not-denied"> & Corrections) => ({
      message: `This subagent still gets ${listOf(meant)}: names in disallowedTools must be in the right letter case`,
      help: `Change it to ${listOf(meant)}.`,
      repair: `wrote ${listOf(meant)}`,
    }),
    "subagent-star-denied": ({ agent }: Data<"subagent-star-denied">) => ({
      message: `This subagent keeps all its tools: a * makes ${agent} ignore disallowedTools`,
      help: "List the tools to deny. For none at all, write tools: [].",
    }),
    "subagent-all-denied": (_: Data<"subagent-all-denied">) => ({
      message: "This subagent refuses to start: disallowedTools takes away all that it lists",
      help: "An entry such as Bash(rm *) there removes the whole tool. Deny single commands in .claude/settings.json.",
    }),
    "subagent-cannot-start": ({ meant, written }: Data<"subagent-cannot-start"> & Corrections) => ({
      message: "This subagent refuses to start: no entry of tools is a tool that it can get",
      help: meant.length
        ? `Change it to ${listOf(meant)}.`
        : "List tools such as Read, Edit and Bash. For all, leave the field out; for none, write [].",
      repair: meant.length ? `wrote ${listOf(written)}` : "removed the tools field",
    }),
    shape: ({ hits, violation: { path, requirement }, isToml }: Shape) => {
      const needsMap = requirement.kind === "type" && requirement.types.includes("object");
      return {
        message: `${wordHits(hits)}: ${keyOf(path)} ${wordRequirement(requirement)}`,
        help: isToml
          ? 'Take it out. To keep a subagent from writing, set sandbox_mode = "read-only".'
          : needsMap
            ? "Below tools:, write an indented line such as write: false for each tool to take away."
            : "Write the names in brackets, with commas between.",
        repair: "wrote the tools as a list",
      };
    },
  },
  *check({ project }) {
    for (const loss of onceEach(project.losses(...CAUSES))) {
      const subject = loss.cause === "subagent-tools-key" ? loss.data.proper : loss.cause.slice("subagent-".length);
      const entries = "entries" in loss.data ? loss.data.entries : [];
      const corrections = { meant: properOf(entries), written: properOf(toCorrect(entries)) };
      yield { ...loss.at, subject, say: sayOf(loss, corrections), fix: fixFor(loss) };
    }
    const shapes = project.losses("subagent-shape").filter((loss) => isAboutTools(loss) && !loss.data.isBorrowed);
    for (const { at, data, hits } of withHits(shapes)) {
      const fix = data.edit && proved("same-meaning", edit(at.path, data.edit));
      yield {
        ...at,
        subject: "shape",
        say: ["shape", { hits, violation: data.violation, isToml: at.path.endsWith(".toml") }],
        fix,
      };
    }
  },
});

function fixFor({ cause, at, data }: Loss<(typeof CAUSES)[number]>): Fix | undefined {
  if (cause === "subagent-tools-key")
    return data.edit && !data.losesAll
      ? proved(data.lost.length ? undefined : "same-meaning", edit(at.path, data.edit))
      : undefined;
  if (cause !== "subagent-not-denied" && cause !== "subagent-cannot-start") return undefined;
  const chosen = toCorrect(data.entries);
  const edits = chosen.flatMap((entry) => entry.edit ?? []);
  if (chosen[0]) return proved(chosen[0].kind === "letter-case" ? "same-meaning" : undefined, edit(at.path, ...edits));
  return "removal" in data && data.removal ? unsafe(edit(at.path, data.removal)) : undefined;
}

/** The letter case is certain. Anything else is a guess, which is made only if there is nothing certain to do. */
function toCorrect(entries: Entries): Entries {
  const known = entries.filter(({ proper }) => proper);
  const cased = known.filter(({ kind }) => kind === "letter-case");
  return cased.length ? cased : known;
}

function properOf(entries: Entries): string[] {
  return entries.flatMap(({ proper }) => proper ?? []);
}
