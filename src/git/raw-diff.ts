// What `git diff --raw` prints. The early exit reads it too, so nothing is imported here.

export const SYMLINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";

/** With these options, a rename shows as a deletion and an addition. */
export const RAW_DIFF = ["--raw", "-z", "--no-renames", "--no-abbrev", "--no-color", "--ignore-submodules=dirty"];

export interface PathChange {
  readonly status: string;
  readonly changesMode: boolean;
  /** Undefined for a new path. */
  readonly before?: { readonly mode: string; readonly id: string };
}

export function changesIn(records: readonly string[]): Map<string, PathChange> {
  const changes = new Map<string, PathChange>();
  for (let at = 0; at + 1 < records.length; at += 2) {
    const [mode = "", newMode = "", id = "", , status = ""] = (records[at] as string).slice(1).split(" ");
    changes.set(records[at + 1] as string, pathChange(status, mode, newMode, id));
  }
  return changes;
}

/** `mode` and `id` are the old ones. */
export function pathChange(status: string, mode: string, newMode: string, id: string): PathChange {
  return {
    status,
    changesMode: status === "M" && mode !== newMode,
    before: Number(mode) ? { mode, id } : undefined,
  };
}
