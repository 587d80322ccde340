import { defineRule, excerpt, groupBy, type Loss, listOf, nameOf, wordFrontmatter } from "../src/kit.ts";
import { alsoHit } from "./support/agents.ts";
import { sayOf } from "./support/say.ts";

const CAUSES = [
  "unread-scope",
  "wrong-scope-key",
  "no-patterns",
  "only-exclusions",
  "unreadable-patterns",
  "dead-pattern",
  "emptied-pattern",
  "import-outside-scope",
  "scoped-rule-imported",
  "wrong-rule-suffix",
  "wrong-rule-folder",
] as const;

type ScopeLoss = Loss<(typeof CAUSES)[number]>;

/** `also` are the other agents that read the file, through a symlink, and lose the same. */
type Of<Cause extends ScopeLoss["cause"]> = Loss<Cause>["data"] & { agent: string; also: readonly string[] };

const OUTCOMES = { always: "loads this rule in every session", never: "never applies this rule by itself" };

const DEAD_FORMS: Record<Of<"dead-pattern">["form"], { why: string; help?: string }> = {
  "leading-dot": { why: "the pattern cannot match, as it starts with ./" },
  "leading-slash": { why: "the pattern cannot match, as it starts with /" },
  folder: { why: "it names a folder, not the files in it" },
  "unquoted-list": { why: "the list is read as one pattern", help: "Put each pattern in the list in quotes." },
  spaces: { why: "it is read as one pattern", help: "Separate the patterns with commas." },
  backslash: { why: "the pattern cannot match", help: "Separate folders with /." },
  extglob: { why: "the pattern cannot match", help: "Write alternatives in braces, as in *.{ts,tsx}." },
  brackets: { why: "the pattern cannot match", help: "Brackets match one character: write * for the folder." },
};

const sqlRule = (key: string): Record<string, string> => ({
  ".claude/rules/sql.md": `---\n${key}: "db/**/*.sql"\n---\nName every constraint.\n`,
});

export default defineRule({
  name: "rule-scope",
  severity: "warn",
  fixable: "safe",
  triggers: { mentioned: true },
  docs: {
    summary: "A scoped rule applies to the files that it names.",
    bad: sqlRule("globs"),
    good: sqlRule("paths"),
    evidence: [
      "rule-globs-key",
      "rule-paths-unquoted-star-item",
      "rule-paths-dot-slash",
      "rule-scoped-with-import",
      "import-of-a-path-scoped-rule",
      "copilot-scoped-frontmatter-forms",
      "copilot-scoped-instructions",
    ],
  },
  messages: {
    "unread-scope": ({ agent, mistake, outcome }: Of<"unread-scope">) => {
      const { reason, ...words } = wordFrontmatter(mistake);
      return { message: `${agent} ${OUTCOMES[outcome]}: ${reason}`, ...words };
    },
    "wrong-scope-key": ({ agent, outcome, key, proper, keepsKey }: Of<"wrong-scope-key">) => ({
      message: `${agent} ${OUTCOMES[outcome]}: it does not know the key ${key}`,
      help: keepsKey
        ? `Add ${proper} beside it: another tool may read this file, and need ${key}.`
        : `Rename it to ${proper}.`,
      repair: keepsKey ? `added ${proper} beside ${key}` : `changed the key "${key}" to "${proper}"`,
    }),
    "no-patterns": ({ agent, outcome, key }: Of<"no-patterns">) => ({
      message: `${agent} ${OUTCOMES[outcome]}: ${key} has no pattern`,
      help: `List the files that it is for in ${key}.`,
    }),
    "only-exclusions": ({ agent, key }: Of<"only-exclusions">) => ({
      message: `${agent} never loads this rule: ${key} only excludes`,
      help: "Add a pattern that includes files, above the exclusions.",
    }),
    "unreadable-patterns": ({ agent, outcome, proper }: Of<"unreadable-patterns">) => ({
      message: `${agent} ${OUTCOMES[outcome]}: it cannot read this list of patterns`,
      help: `Write ${excerpt(proper, 110)}.`,
      repair: "changed the list of patterns to one quoted string",
    }),
    "dead-pattern": ({ agent, pattern, form, meant = "", isOfSkill }: Of<"dead-pattern">) => ({
      message: `${agent} never ${isOfSkill ? "offers this skill" : "loads this rule"} for ${excerpt(pattern)}: ${DEAD_FORMS[form].why}`,
      help: DEAD_FORMS[form].help ?? `Write ${excerpt(meant)}.`,
      repair: meant
        ? `changed the pattern "${excerpt(pattern)}" to "${excerpt(meant)}"`
        : `put each pattern of ${excerpt(pattern)} in quotes`,
    }),
    "emptied-pattern": ({ agent, also, pattern, lastMatch, movedTo, isOfSkill }: Of<"emptied-pattern">) => ({
      message: `No file matches ${excerpt(pattern)} any more, so it never brings this ${isOfSkill ? "skill" : "rule"} to ${listOf([agent, ...also], 4, "or")}`,
      help: movedTo
        ? `Make the pattern follow the move: ${lastMatch} is now ${movedTo}.`
        : `Remove the pattern, now that ${lastMatch} is gone; if it is the only one, remove the ${isOfSkill ? "field" : "rule"}.`,
    }),
    "import-outside-scope": ({ agent, imported }: Of<"import-outside-scope">) => ({
      message: `${agent} sends ${imported} whatever file is opened: a rule's paths do not apply to its imports`,
      help: "Move its text into this rule.",
    }),
    "scoped-rule-imported": ({ agent, imported }: Of<"scoped-rule-imported">) => ({
      message: `${agent} sends ${imported} whatever file is opened: this import overrides its paths`,
      help: "Remove the import: the rule loads by itself when a file that matches is opened.",
    }),
    "wrong-rule-suffix": ({ agent, suffix, to }: Of<"wrong-rule-suffix">) => ({
      message: `${agent} never reads this rule: its name does not end in ${suffix}`,
      help: `Rename it to ${nameOf(to)}.`,
      repair: `renamed it to ${nameOf(to)}`,
    }),
    "wrong-rule-folder": ({ agent, folder, to }: Of<"wrong-rule-folder">) => ({
      message: `${agent} never reads this rule: it is not in ${folder}`,
      help: `Move it to ${to}.`,
      repair: `moved it to ${folder}`,
    }),
  },
  *check({ project }) {
    for (const [loss, ...same] of groupBy(project.losses(...CAUSES), (each) => `${each.at.path}\0${subjectOf(each)}`)) {
      const also = alsoHit(loss, same);
      yield {
        ...loss.at,
        subject: subjectOf(loss),
        related: relatedTo(loss),
        say: sayOf(loss, { also }),
        fix: loss.fix,
      };
    }
  },
});

function subjectOf({ agent, cause, data }: ScopeLoss): string {
  if (cause === "emptied-pattern") return `${cause}:${data.pattern}`;
  if ("pattern" in data) return `${agent.id}:${cause}:${data.pattern}`;
  return `${agent.id}:${cause}:${"imported" in data ? data.imported : ""}`;
}

function relatedTo({ cause, data }: ScopeLoss): { path: string }[] {
  if (cause === "emptied-pattern") return [{ path: data.lastMatch }];
  if (cause === "wrong-scope-key") return data.link ? [{ path: data.link }] : [];
  return "imported" in data ? [{ path: data.imported }] : [];
}
