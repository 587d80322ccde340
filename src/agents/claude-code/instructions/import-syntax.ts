// How Claude Code wants an import written.
import { posix } from "node:path";
import { type Syntax, targetOf } from "../../../loading/imports/grammar.ts";
import { parentOf } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { withoutPunctuation } from "../../../text/text.ts";
import { LIMITS, TEXT_EXTENSIONS } from "../vocabulary.ts";

export const SYNTAX: Syntax = {
  maxHops: LIMITS.importHops,
  repeats: "never",
  // Only the ASCII space can be escaped.
  spell: (path) => (/[^\S ]/.test(path) ? undefined : spellImport(path)),
  allowsBefore: (character) => /\s/.test(character),
  allowsAfter(written, following) {
    const touching = /^\S*/.exec(following)?.[0] ?? "";
    return !(/\.md$/i.test(written) ? withoutPunctuation(touching) : touching) || /^[#*<]|^\]\(/.test(touching);
  },
  skips: (path) => !hasTextExtension(path),
};

/** A path must start with an ASCII letter or the like, and a space needs a backslash. */
export function spellImport(path: string): string {
  return `@${/^[\w.]/.test(path) ? "" : "./"}${path.replace(/(?<!\\) /g, "\\ ")}`;
}

/** The path that an import names. It is relative to the real place of the importing file. */
export function importTarget(snapshot: Snapshot, importer: string, written: string): string {
  // Punctuation is forgiven after a Markdown file's name, and after no other.
  const trimmed = withoutPunctuation(written);
  return targetOf(snapshot, parentOf(importer), /\.md$/i.test(trimmed) ? trimmed : written);
}

export function hasTextExtension(path: string): boolean {
  const extension = posix.extname(path).slice(1).toLowerCase();
  return extension === "" || TEXT_EXTENSIONS.includes(extension);
}
