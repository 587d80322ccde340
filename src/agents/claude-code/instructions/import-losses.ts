import { excerpt } from "../../../messages/wording.ts";
import type { Project } from "../../../model/project.ts";
import type { Report, Wording } from "../../../model/report.ts";
import { edit, replace, safe, unsafe } from "../../../repairs/fixes.ts";
import { cached } from "../../../snapshot/memo.ts";
import { nameOf, parentOf, relativePath } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { LIMITS } from "../vocabulary.ts";
import { type Guess, importOf, type Slip } from "./import-guess.ts";
import { type BrokenImport, brokenImportsOf } from "./imports.ts";
import { shadowsOf } from "./shadowing.ts";

const SLIPS: Record<Slip, string> = {
  touching: "the import touches the text beside it",
  "first-character": "a path must start with ./ or an ASCII letter",
  space: "a path ends at its first space",
  spelling: "a path takes no quotes, backslashes or %20",
  "letter-case": "the name is spelt differently, which matters on Linux",
  "no-extension": "the extension is missing",
  base: "imports are relative to their own file",
};

export function* importLosses(project: Project): Generator<Report> {
  // A failed import of a hidden AGENTS.md is part of that finding.
  const attempts = new Set(shadowsOf(project, "claude-md", "dot-claude").map(({ attempt }) => attempt));
  for (const broken of brokenImportsOf(project)) {
    if (attempts.has(broken)) continue;
    const { file, span, target, guess } = broken;
    const written = file.content.text.slice(span.start + 1, span.end);
    yield {
      path: file.path,
      span,
      subject: `import:${written}`,
      related: [target ?? [], guess?.meant ?? []].flat().map((path) => ({ path })),
      ...(guess ? describeSlip(broken, guess) : describe(project.snapshot, broken, written)),
    };
  }
}

function describeSlip({ file, target, cause }: BrokenImport, guess: Guess): Wording {
  const { meant, slip, proper } = guess;
  const lost = `Claude Code does not load ${meant}`;
  if (cause === "in-html")
    return { message: `${lost}: it follows no import in an HTML block`, help: "Put a blank line above the import." };
  if (/\b__\w+__\b/.test(proper)) {
    return {
      message: `${lost}: Markdown takes the __ in its path for bold`,
      help: "Make the import an item of a list.",
    };
  }
  const isTouching = slip === "touching";
  return {
    message: `${lost}: ${SLIPS[slip]}`,
    label: target && !isTouching ? `looks for ${target}` : undefined,
    help: isTouching ? `Put a space on each side of ${proper}.` : `Write ${proper}.`,
    fix:
      guess.edit &&
      (guess.isInDoubt ? unsafe : safe)(
        isTouching ? `put spaces around ${proper}` : `corrected the import to ${proper}`,
        edit(file.path, guess.edit),
      ),
  };
}

function describe(snapshot: Snapshot, { file, span, cause, target = "" }: BrokenImport, written: string): Wording {
  const nothing = `Claude Code loads nothing for @${excerpt(written)}`;
  const asMention = "If it is only a mention, put it in backticks.";
  if (cause === "directory")
    return { message: `${nothing}: it is a folder`, help: `Import its files one by one. ${asMention}` };
  if (cause === "extension") {
    const extension = target.slice(target.lastIndexOf("."));
    return {
      message: `${nothing}: it does not import ${extension} files`,
      help: `Import a symlink to it that ends in .md or .txt. ${asMention}`,
    };
  }
  if (cause === "too-deep") {
    return {
      message: `${nothing}: it follows imports for ${LIMITS.importHops} hops, and this is one more`,
      help: "Import it from a file nearer to the top of the chain.",
    };
  }
  if (written.includes("*"))
    return { message: `${nothing}: imports take no wildcards`, help: `Import each file. ${asMention}` };
  const namesakes = (pathsByName(snapshot).get(nameOf(target)) ?? []).filter((path) => path !== file.path);
  const moved =
    namesakes.length === 1 && !/^(?:AGENTS|CLAUDE|README)\.md$/.test(nameOf(target)) ? namesakes[0] : undefined;
  const proper = moved && importOf(relativePath(parentOf(file.path), moved));
  return {
    message: `${nothing}: there is no ${excerpt(target, 120)}`,
    help: proper ? `If it is now ${moved}, write ${proper}.` : `Correct the path, or remove the import. ${asMention}`,
    fix: proper ? unsafe(`pointed the import at ${moved}`, edit(file.path, replace(span, proper))) : undefined,
  };
}

/** The Markdown files, among which one that has moved is looked for. */
function pathsByName(snapshot: Snapshot): Map<string, string[]> {
  return snapshot.memo(pathsByName, () => {
    const byName = new Map<string, string[]>();
    for (const path of snapshot.matching(/\.md$/)) cached(byName, nameOf(path), () => []).push(path);
    return byName;
  });
}
