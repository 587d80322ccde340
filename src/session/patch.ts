// Builds the patch of a dry run without showing a secret. Masking one would corrupt the patch, and leaving out half of a fix
// may lose text. So if fewer context lines do not avoid the secret, the run is repeated without the fixes that touch its
// file.

import type { Finding } from "../engine/finding.ts";
import type { LintResult } from "../engine/result.ts";
import { patchOf } from "../reporters/patch.ts";
import { pathsOf } from "../snapshot/change.ts";
import type { FileChange } from "../snapshot/snapshot.ts";

type DryRun = Pick<LintResult, "changes" | "mask">;

/** Tried in this order. `git apply` refuses a hunk with no context. */
const CONTEXT_LINES = [3, 2, 1];

export async function patchWithoutKeys(
  first: DryRun,
  tryOnly: (only: (finding: Finding) => boolean) => Promise<DryRun>,
): Promise<Pick<LintResult, "patch" | "leftOutOfPatch">> {
  const leftOut = new Set<string>();
  const isKept = ({ changes = [] }: Finding): boolean => !changes.flatMap(pathsOf).some((path) => leftOut.has(path));
  for (let run = first; ; run = await tryOnly(isKept)) {
    const { changes = [], mask } = run;
    const patches = changes
      .toSorted((a, b) => (a.path < b.path ? -1 : 1))
      .map((change) => ({ change, patch: printablePatchOf(change, mask) }));
    const paths = patches.flatMap(({ change, patch }) => (patch === undefined ? [change.from, change.path] : []));
    const count = leftOut.size;
    for (const path of paths) leftOut.add(path);
    if (leftOut.size > count) continue;
    const patch = paths.length ? "" : patches.map((each) => each.patch).join("");
    return count ? { patch, leftOutOfPatch: [...leftOut].map((path) => first.mask?.(path) ?? path) } : { patch };
  }
}

function printablePatchOf(change: FileChange, mask: DryRun["mask"]): string | undefined {
  for (const context of CONTEXT_LINES) {
    const patch = patchOf(change, context);
    if (!mask || mask(patch) === patch) return patch;
  }
  return undefined;
}
