import { importOf } from "../src/agents/claude-code/instructions/import-guess.ts";
import { type Import, importsOf } from "../src/agents/claude-code/instructions/imports.ts";
import { sessionOf } from "../src/agents/claude-code/instructions/session.ts";
import { defineRule } from "../src/engine/rule.ts";
import { withoutPunctuation } from "../src/formats/text.ts";
import { isSurelyCredential } from "../src/loading/credentials.ts";
import { isProse } from "../src/loading/names.ts";
import { excerpt, listOf } from "../src/messages/wording.ts";
import type { Project } from "../src/model/project.ts";
import type { Wording } from "../src/model/report.ts";
import { reportsOf } from "../src/model/views.ts";
import { edit, insert, safe } from "../src/repairs/fixes.ts";
import { leavesRepository, nameOf, parentOf, ROOT, relativePath } from "../src/snapshot/paths.ts";

const PICKING = { "picking.md": "Pick early.\n" };

/** Anything else that starts with "/" is likely to be a bundler's alias. */
const MACHINE_PATH = /^\/(?:Users|home|root|opt|etc|usr|var|tmp|mnt|srv|workspaces?)\/.*\.\w+$/;

export default defineRule({
  name: "import-portable",
  severity: "warn",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "An import that loads here loads for everyone.",
    why: "Claude Code before 2.1.339 takes punctuation after a path for a part of it. An absolute path, or one out of the repository, exists on one machine. Started in a directory from `startDirs`, Claude Code drops imports from outside that directory. `~/` is deliberate, and `CLAUDE.local.md` is for one machine anyway.",
    fix: "Safe: puts a space before the punctuation.",
    bad: { ...PICKING, "CLAUDE.md": "Follow @picking.md: it lists the steps.\n" },
    good: { ...PICKING, "CLAUDE.md": "Follow @picking.md : it lists the steps.\n" },
    evidence: ["import-then-colon", "import-outside-repo", "import-root-agents-md-import-started-in-package"],
  },
  *check({ project }) {
    // What another agent cannot load at all is that fault.
    const broken = new Set(reportsOf(project, "import").map(({ path, span }) => `${path}:${span?.start}`));
    for (const found of importsOf(project)) {
      if (broken.has(`${found.file.path}:${found.span.start}`)) continue;
      if (found.file.origin === "local" || !isProse(found.file) || found.sign.context !== "prose") continue;
      const report = isSurelyCredential(found.target)
        ? undefined
        : (byPath(found) ?? byPunctuation(found) ?? byStart(project, found));
      if (report)
        yield {
          path: found.file.path,
          span: found.span,
          related: [{ path: found.target }].filter(({ path }) => !leavesRepository(path)),
          ...report,
        };
    }
  },
});

function byPath({ file, written, target, refusal }: Import): Wording | undefined {
  const subject = `path:${written}`;
  if (written.startsWith("/") && !refusal) {
    const help = `Write ${importOf(relativePath(parentOf(file.path), target))}.`;
    return { subject, message: "This import loads only where the repository has this very path", help };
  }
  const isOutside =
    refusal?.cause === "outside" &&
    (written.startsWith("/") ? MACHINE_PATH.test(withoutPunctuation(written)) : !written.startsWith("~/"));
  if (!isOutside) return undefined;
  return {
    subject,
    message: `@${excerpt(written)} lies outside the repository: it loads only where that file exists, and each person must approve it`,
    help: "Move the file into the repository, or the import into CLAUDE.local.md.",
  };
}

function byPunctuation({ file, written, target, span, refusal }: Import): Wording | undefined {
  const path = withoutPunctuation(written);
  const mark = written.slice(path.length);
  if (refusal || !mark || target.endsWith(mark)) return undefined;
  return {
    subject: `punctuation:${path}`,
    message: `Claude Code before 2.1.339 loads nothing for this import: it takes the "${mark}" for a part of the path`,
    help: `Put a space before the "${mark}", or reword the sentence.`,
    fix: safe(`put a space after @${excerpt(path)}`, edit(file.path, insert(span.end - mark.length, " "))),
  };
}

function byStart({ snapshot, startDirs }: Project, { sign, target, written, refusal }: Import): Wording | undefined {
  const losing = startDirs.filter((start) => {
    const { startup } = sessionOf(snapshot, start, false);
    return (
      start !== ROOT &&
      startup.refusals.some(
        (found) => found.sign === sign && found.cause === "beyond-start" && !startup.has(found.path),
      )
    );
  });
  if (refusal || !losing.length || nameOf(target) === "AGENTS.md") return undefined;
  return {
    subject: `start:${written}`,
    message: `Started in ${listOf(losing, 3, "or")}, Claude Code drops this import until each person approves it`,
    help: "Move the text into this file, or into .claude/rules, which loads from every directory.",
  };
}
