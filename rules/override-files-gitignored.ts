import { PERSONAL_FILES } from "../src/agents/names.ts";
import { defineRule } from "../src/engine/rule.ts";
import { GLOB } from "../src/formats/validator.ts";
import { namePattern } from "../src/loading/names.ts";
import { command, listOf } from "../src/messages/wording.ts";
import type { Report } from "../src/model/report.ts";
import { safe } from "../src/repairs/fixes.ts";
import type { Snapshot } from "../src/snapshot/snapshot.ts";
import { BRIDGED } from "./support/examples.ts";
import { addPatterns, GITIGNORE, patternFor } from "./support/gitignore.ts";

const PERSONAL = { ...BRIDGED, "AGENTS.override.md": "Skip the slow tests.\n" };

export default defineRule({
  name: "override-files-gitignored",
  severity: "error",
  fixable: "safe",
  docs: {
    summary: "Personal instruction files stay out of git.",
    why: "A committed `AGENTS.override.md` replaces `AGENTS.md` for everyone's Codex, and a committed `.claude/settings.local.json` hands one person's permissions to the team. The rule reports such a file, at any depth, if it is tracked or staged, or if git does not ignore it. Your global excludes count. It does not run outside git.",
    fix: "Safe: adds the pattern to `.gitignore`. With `--restage`, it also unstages a file that is not in `HEAD` and whose staged bytes are on disk. A committed file is never untracked for you, because a pull would then delete your teammates' copies.",
    bad: PERSONAL,
    good: { ...PERSONAL, ".gitignore": "AGENTS.override.md\n" },
    evidence: ["codex-override-replaces-sibling", "settings-local-at-root-started-in-package"],
  },
  options: {
    schema: {
      files: {
        description: "The personal files: names or ends of paths, at any depth. `*` stands for any part of a name.",
        type: "array",
        items: { ...GLOB, allOf: [{ pattern: "^[^/\\r\\n][^\\r\\n]*$" }] },
      },
      always: {
        description: "`.gitignore` must list them even before they exist. The strict preset sets this.",
        type: "boolean",
      },
    },
    defaults: { files: PERSONAL_FILES, always: false },
    strict: { always: true },
  },
  personalFiles: ({ files }) => files,
  *check({ snapshot, options: { files, always } }) {
    if (!snapshot.place.isGit) return;
    const exposed = snapshot.matching(namePattern(files)).flatMap((path) => {
      const name = files.find((candidate) => namePattern([candidate]).test(path)) as string;
      if (snapshot.entry(path)?.tracked) return [{ name, report: reportTracked(snapshot, path, name) }];
      return snapshot.isIgnored(path) ? [] : [{ name, report: reportUnignored(snapshot, path, name) }];
    });
    yield* exposed.map(({ report }) => report);

    const isUnlisted = (name: string): boolean =>
      !exposed.some((file) => file.name === name) && !snapshot.isIgnoredByRepository(name);
    const patterns = always ? files.filter(isUnlisted).map(patternFor) : [];
    if (!patterns.length) return;
    yield {
      path: GITIGNORE,
      message: `Anyone can commit a personal file by accident: .gitignore does not list ${listOf(patterns)}`,
      help: `Add ${patterns.length > 1 ? "them" : "it"} to .gitignore.`,
      fix: safe(`added ${listOf(patterns)}`, addPatterns(snapshot, patterns)),
    };
  },
});

function reportUnignored(snapshot: Snapshot, path: string, name: string): Report {
  const pattern = patternFor(name);
  return {
    path,
    related: [{ path: GITIGNORE }],
    message: "Git does not ignore this personal file, so one git add shares it with everyone",
    help: `Add ${pattern} to .gitignore.`,
    fix: safe(`added ${pattern} to .gitignore`, addPatterns(snapshot, [pattern])),
  };
}

function reportTracked(snapshot: Snapshot, path: string, name: string): Report {
  const pattern = patternFor(name);
  const mayUnstage = !snapshot.barrier(path, "unstage");
  const isUnlisted = !snapshot.isIgnored(path);
  const ignoring = addPatterns(snapshot, [pattern]);
  // Where .gitignore cannot be written, unstaging is still worth doing.
  const mayIgnore =
    isUnlisted &&
    !(mayUnstage && snapshot.barrier(GITIGNORE, ignoring.kind === "create" ? "create" : "edit", `${pattern}\n`));
  const steps = [...(mayUnstage ? ["unstaged it"] : []), ...(mayIgnore ? [`added ${pattern} to .gitignore`] : [])];
  const changes = [...(mayUnstage ? [{ kind: "unstage", path } as const] : []), ...(mayIgnore ? [ignoring] : [])];
  const untrack = command("git rm --cached", path);
  return {
    path,
    message: "This personal file is in git, so everyone gets it",
    help: `${isUnlisted ? `Add ${pattern} to .gitignore and run` : "Run"} ${untrack}. If it is committed, warn your team first: their next pull deletes their copy.`,
    fix: changes.length ? { ...safe(listOf(steps), ...changes), partial: !mayUnstage } : undefined,
  };
}
