import type { DefinitionKind, FieldLoss } from "./definitions.ts";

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
  | { readonly kind: "subfolder"; readonly folder: string }
  | { readonly kind: "link" | "link-out-of-plugin" }
  | { readonly kind: "flat-skill" }
  | { readonly kind: "skill-depth"; readonly folder: string };

/** Why a skill that is well placed and well formed is of no use. */
export type SkillMistake =
  | { readonly kind: "reserved"; readonly name: string }
  /** `isRandom`: either of the two may win. */
  | { readonly kind: "twin"; readonly name: string; readonly other: string; readonly isRandom?: boolean }
  /** It is for people only, but the model is offered `other` under its name. */
  | { readonly kind: "stand-in"; readonly name: string; readonly other: string }
  | { readonly kind: "uncallable" }
  /** It is to run in an agent that the repository does not define. */
  | { readonly kind: "no-agent"; readonly name: string; readonly nearest?: string }
  | { readonly kind: "example-runs"; readonly command: string }
  | { readonly kind: "linked-file" }
  | { readonly kind: "leaves-plugin"; readonly target: string }
  | { readonly kind: "hides-others"; readonly folder: string; readonly count: number };

export interface SkillLosses {
  /** The agent cannot read the frontmatter, or refuses the skill for a field other than its description. */
  "skill-header": FieldLoss;
  /** Any other field that does not tell the agent what its author meant. */
  "skill-field": FieldLoss;
  "skill-obstacle": SkillMistake & { readonly item: DefinitionKind };
  /** A file that is surely meant for the agent, but is never read because of its name or its place. */
  misplaced: {
    readonly mistake: Misplacement;
    /** Where it would be read. */
    readonly proper?: string;
    /** Its real path, if the agent comes across it through a symlink. */
    readonly real?: string;
    /** The file or folder to move. Undefined if another stands in its proper place. */
    readonly move?: { readonly from: string; readonly to: string };
  };
}
