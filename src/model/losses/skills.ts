import type { Edit } from "../../snapshot/change.ts";
import type { Span } from "../../text/text.ts";
import type { FrontmatterFault } from "./frontmatter.ts";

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

/** Why an agent cannot read a skill's frontmatter, or refuses it. */
export type HeaderProblem =
  | { readonly kind: "frontmatter"; readonly fault: FrontmatterFault; readonly losesGuard?: boolean }
  | { readonly kind: "no-name"; readonly folder: string }
  | { readonly kind: "name-form"; readonly allowed: "ascii" | "lower-case" }
  | { readonly kind: "long-name"; readonly limit: number }
  | { readonly kind: "field-type"; readonly key: string; readonly wanted: "text" | "map" | "switch" | "names" };

/** Why a field does not say to the agent what its author meant. */
export type FieldProblem =
  | { readonly kind: "no-description"; readonly why: "missing" | "empty" | "not-text" | "comment" }
  | { readonly kind: "long-description"; readonly limit: number; readonly withWhenToUse?: boolean }
  | { readonly kind: "cut"; readonly key: string; readonly by: "comment" | "marker" }
  | { readonly kind: "misspelt"; readonly key: string; readonly found: string }
  | { readonly kind: "nested"; readonly key: string; readonly parent: string }
  | { readonly kind: "switch"; readonly key: string; readonly found: string; readonly isComment: boolean };

/** What becomes of the skill. With "unlisted" people can still call it, and with "unguarded" the model can too. */
export type SkillEffect =
  "dropped" | "unlisted" | "body-text" | "some-fields" | "part-of-text" | "unguarded" | "in-menu" | "not-in-menu";

export interface SkillFlaw<Problem = HeaderProblem | FieldProblem> {
  readonly problem: Problem;
  readonly effect: SkillEffect;
  readonly span?: Span;
  /** A safe repair, if there is one. */
  readonly edits?: readonly Edit[];
}

interface OfSkill {
  readonly item: "skill" | "command";
}

/** Why a skill that is well placed and well formed is of no use. */
export type SkillObstacle =
  | { readonly kind: "reserved"; readonly name: string }
  /** `isRandom`: either of the two may win. */
  | { readonly kind: "twin"; readonly name: string; readonly other: string; readonly isRandom?: boolean }
  /** It is for people only, but the model is offered `other` under its name. */
  | { readonly kind: "stand-in"; readonly name: string; readonly other: string }
  | { readonly kind: "uncallable" }
  | { readonly kind: "example-runs"; readonly command: string }
  | { readonly kind: "linked-file" }
  | { readonly kind: "leaves-plugin"; readonly target: string }
  | { readonly kind: "hides-others"; readonly folder: string; readonly count: number };

export interface SkillLosses {
  "skill-header": SkillFlaw<HeaderProblem> & OfSkill;
  "skill-field": SkillFlaw<FieldProblem> & OfSkill;
  "skill-obstacle": SkillObstacle & OfSkill;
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
