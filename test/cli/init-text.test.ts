// Where init puts its lines in the user's files.
import { expect, test } from "vitest";
import { withEntry } from "../../src/cli/init/config-text.ts";
import { withLines } from "../../src/cli/init/hook-text.ts";
import { withScriptStep } from "../../src/cli/init/manifest.ts";

const HUSKY_8 = '#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"';
const NVM = 'export NVM_DIR="$HOME/.nvm"\n[ -s "$NVM_DIR/nvm.sh" ] && \\. "$NVM_DIR/nvm.sh"\n';

test.each([
  ["", ""],
  ["", "# Tests\nnpm test"],
  [`${HUSKY_8}\n`, "\nnpm test\n"],
  [NVM, "npm test\n"],
  ['eval "$(fnm env)"\n', "npm test\n"],
  ['export A="x\ny"\n', ""],
  ["export A=1 \\\n B=2\n", ""],
  ["", "CI=1 npm test\n"],
  ["", "export A=1; npm test\n"],
  ['[ -n "$CI" ] && exit 0 # Not there.\n', "npm test\n"],
  ['echo Checking\nif [[ "$SKIP" == 1 ]]; then\n  echo Skipped\n  exit 0\nfi\n', "echo Testing\nnpm test\n"],
  ['branch=$(git rev-parse --abbrev-ref HEAD)\ncase "$branch" in\n  wip/*) exit ;;\nesac\n', "npm test\n"],
  ["command -v node >/dev/null || { echo No node; exit 0; }\n", "npm test\n"],
  ['cd "$(git rev-parse --show-toplevel)"\ntest -f .git/MERGE_HEAD && exit 0\n', "npm test\n"],
  // These exits belong to the hook's own work.
  ["", "npx lint-staged || exit 1\n"],
  ["", 'npm test\n[ -n "$CI" ] && exit 0\n'],
  ["", 'files=$(git diff --cached --name-only -- "*.ts")\n[ -z "$files" ] && exit 0\n'],
  ["", "cd web || exit\nnpm test\n"],
  ["", "exit 0\n"],
  ["", '[ -z "$A" ] || cat <<END\nexit\nEND\n'],
  ["#!/bin/sh\n", "export A=1\nif then\n"],
])("in a hook, our line goes between %j and %j", (before, after) => {
  expect(withLines(before + after, ["US"])).toBe(`${before}US\n${after}`);
});

test("our line keeps to the hook's line ends", () => {
  expect(withLines(HUSKY_8, ["US"])).toBe(`${HUSKY_8}\nUS\n`);
  expect(withLines("set -e\r\nnpm test\r\n", ["A", "B"])).toBe("set -e\r\nA #\r\nB #\r\nnpm test\r\n");
});

test.each([
  ["{}", '{"scripts":{"prepare":"husky"}}'],
  ['{\r\n\t"a": [1]\r\n}', '{\r\n\t"a": [1],\r\n\t"scripts": {\r\n\t\t"prepare": "husky"\r\n\t}\r\n}'],
  ['{\n  "scripts": {}\n}\n', '{\n  "scripts": {\n    "prepare": "husky"\n  }\n}\n'],
  ['{\n  "scripts": {\n    "a": "b"\n  }\n}', '{\n  "scripts": {\n    "a": "b",\n    "prepare": "husky"\n  }\n}'],
  ['{ "scripts": { "prepare": "tsc;" } }', '{ "scripts": { "prepare": "tsc && (husky)" } }'],
  ['{ "scripts": { "prepare": "cd a && tsc" } }', '{ "scripts": { "prepare": "(cd a && tsc) && (husky)" } }'],
])("the prepare script in %j", (text, expected) => {
  expect(withScriptStep({ text, fields: JSON.parse(text) }, "prepare", "husky")).toBe(expected);
});

test.each([
  ["x.yml", "# Nothing.", "# Nothing.\na:\n  b:\n    c: 1\n"],
  ["x.yml", "\uFEFFz: 0\r\n", "\uFEFFz: 0\r\na:\r\n  b:\r\n    c: 1\r\n"],
  [
    "x.yml",
    "a:\n    y: |\n      text\n\n# Next.\nz: 0",
    "a:\n    y: |\n      text\n    b:\n      c: 1\n\n# Next.\nz: 0",
  ],
  ["x.yml", "a:\nz: 0\n", "a:\n  b:\n    c: 1\nz: 0\n"],
  ["x.yml", "a: {} # None.\n", "a: # None.\n  b:\n    c: 1\n"],
  ["x.yml", "a: { y: 0 }\n", undefined],
  ["x.yml", "a: &shared\n  y: 0\nz: *shared\n", undefined],
  ["x.yml", "a: [\n", undefined],
  ["x.toml", "[a]\ny = 0", "[a]\ny = 0\n\n[a.b]\nc = 1\n"],
  ["x.toml", "a = { y = 0 }\n", undefined],
  ["x.jsonc", '{"a":{"y":0}} // Ours.', '{"a":{"y":0,"b":{"c":1}}} // Ours.'],
])("a key is added to %s %j, if nothing else changes", (file, text, expected) => {
  expect(withEntry(file, text, { path: ["a", "b"], value: { c: 1 } })).toBe(expected);
});

test.each([
  ["a: []\n", "a:\n  - c: 1\n"],
  ["a:\n-   y: 0 # Ours.\nz: 0\n", "a:\n-   y: 0 # Ours.\n- c: 1\nz: 0\n"],
  ["---\na:\n  - y: [0]\n", "---\na:\n  - y: [0]\n  - c: 1\n"],
])("an item is added to the list in %j", (text, expected) => {
  expect(withEntry("x.yaml", text, { path: ["a", 0], value: { c: 1 } })).toBe(expected);
});
