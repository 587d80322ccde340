// How worded parts are put together.
import { phrasebook } from "./language.ts";

export const JOINS = phrasebook("joins", {
  sentences: (parts: readonly string[]): string => parts.filter(Boolean).join(" "),
  /** A finding's message, which has no full stop, as a sentence. */
  stopped: (message: string): string => `${message}.`,
  notes: (parts: readonly string[]): string => parts.filter(Boolean).join("; "),
});
