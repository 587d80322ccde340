import { edit } from "../../edits/fixes.ts";
import type { Hiding } from "../../model/losses/agents-md.ts";
import type { Span } from "../../text/text.ts";
import type { BrokenImport } from "../imports/broken.ts";

export type Explanation = { readonly span?: Span } & Pick<Hiding, "nearMiss" | "looksFor" | "character" | "cure">;

/** Why an import that was meant to bring an AGENTS.md does not. */
export function explainSlip({ file, span, target, guess }: BrokenImport): Explanation {
  const cure = guess?.edit && edit(file.path, guess.edit);
  if (guess?.slip === "touching" || guess?.slip === "after-bom") return { span, nearMiss: "touching", cure };
  if (guess?.character) return { span, nearMiss: "syntax", character: guess.character, cure };
  return { span, nearMiss: guess?.slip === "base" ? "wrong-base" : "wrong-path", looksFor: target, cure };
}
