import type { Change } from "../../snapshot/change.ts";

/** What is wrong with a file's name or place. */
export type Misplacement =
  /** `isLookedUp`: the agent asks for it by its path, and so finds it where letter case does not count. */
  | { readonly kind: "letter-case"; readonly name: string; readonly isLookedUp: boolean }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "extension"; readonly folder: string; readonly extension: string }
  | { readonly kind: "link-extension"; readonly target: string }
  /** `name` stands in `folder`, and is read only beside it. */
  | { readonly kind: "beside"; readonly name: string; readonly folder: string }
  | { readonly kind: "folder-name"; readonly found: string; readonly name: string }
  /** What it holds is read only from `file`, in another form. */
  | { readonly kind: "other-file"; readonly file: string }
  | { readonly kind: "flat-skill" }
  | { readonly kind: "skill-depth"; readonly folder: string };

export interface SkillLosses {
  /** A file that is surely meant for the agent, but is never read because of its name or its place. */
  misplaced: {
    readonly mistake: Misplacement;
    /** Where it would be read. */
    readonly proper?: string;
    /** Its real path, if the agent comes across it through a symlink. */
    readonly real?: string;
    /** The file or folder to move. Undefined if another stands in its proper place. */
    readonly move?: { readonly from: string; readonly to: string; readonly changes: readonly Change[] };
  };
}
