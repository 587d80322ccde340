import { expect, test } from "vitest";
import { changesMoreThanNamed } from "../../src/engine/text-guard.ts";

const TEXT = "---\nname:\n担当: 山\ntools: read\n---\nKeep me.\nAnd me.\n";
const spanOf = (part) => ({ start: TEXT.indexOf(part), end: TEXT.indexOf(part) + part.length });

test.for([
  ["sets the field that is named", "name", "name:", "name: coder", false],
  ["removes the field that is named", "read", "tools: read\n", "", false],
  ["adds a field", undefined, "tools", "model: opus\ntools", false],
  ["moves a line", "name", "Keep me.\nAnd me.\n", "And me.\nKeep me.\n", false],
  ["takes the key below along", "name", "name:\n担当: 山", "name: coder", true],
  ["changes another value", "name", "read", "Read", true],
  ["makes another key a part of the value", "name", ":\n担当", ": |\n  担当", true],
  ["drops a line of the body", "name", "And me.\n", "", true],
])("a fix that %s", ([, named, old, text, isTooMuch]) => {
  expect(changesMoreThanNamed(TEXT, [{ ...spanOf(old), text }], named && spanOf(named))).toBe(isTooMuch);
});
