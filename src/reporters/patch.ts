// A changed file, as a patch that `git apply` takes.
import { structuredPatch } from "diff";
import { octalBytes } from "../messages/command.ts";
import type { FileChange, Node } from "../snapshot/snapshot.ts";

/** A path that only leaves the index has no place in a patch. */
export function patchOf({ path, from, before, after }: FileChange, context: number): string {
  if (!after) return "";
  const lines = [`diff --git ${quoted(`a/${from}`)} ${quoted(`b/${path}`)}`];
  if (!before) lines.push(`new file mode ${modeOf(after)}`);
  else if (modeOf(before) !== modeOf(after)) lines.push(`old mode ${modeOf(before)}`, `new mode ${modeOf(after)}`);
  if (from !== path) lines.push(`rename from ${quoted(from)}`, `rename to ${quoted(path)}`);
  const { hunks } = structuredPatch("", "", before?.content.text ?? "", after.content.text, "", "", { context });
  if (hunks.length) lines.push(`--- ${before ? quoted(`a/${from}`) : "/dev/null"}`, `+++ ${quoted(`b/${path}`)}`);
  const range = (start: number, count: number): string => `${count ? start : start - 1},${count}`;
  const body = hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  return `${[...lines, ...body].join("\n")}\n`;
}

function modeOf({ kind, executable }: Node): string {
  if (kind === "symlink") return "120000";
  return executable ? "100755" : "100644";
}

/** As git quotes a name, in the manner of C. */
function quoted(name: string): string {
  return /[\p{Cc}"\\ ]/u.test(name) ? `"${name.replace(/["\\]/g, "\\$&").replace(/\p{Cc}/gu, octalBytes)}"` : name;
}
