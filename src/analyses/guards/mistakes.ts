import type { Fix, Location } from "../../model/report.ts";

/** Why a hook that runs cannot do its job, or why we cannot tell. */
export type GuardMistake =
  | { readonly kind: "exit-code"; readonly code: number }
  | { readonly kind: "no-message" }
  | { readonly kind: "lost-status"; readonly code: number }
  | { readonly kind: "ignored-decision"; readonly why: "form" | "stderr" | "after-text"; readonly form: string }
  | { readonly kind: "async" }
  | { readonly kind: "past-limit" }
  | { readonly kind: "unsent-field"; readonly written: string; readonly proper: string }
  | { readonly kind: "unset-input"; readonly written: string; readonly proper: string }
  | { readonly kind: "parsed-object"; readonly written: string }
  | { readonly kind: "relative-path"; readonly written: string; readonly proper: string; readonly blocksAll: boolean }
  | { readonly kind: "timeout-unit"; readonly written: number };

export interface PlacedGuardMistake {
  readonly mistake: GuardMistake;
  readonly at: Location;
  readonly fix?: Fix;
  /** Another spelling of the event, under which the script works as it is. */
  readonly worksUnder?: string;
}
