// Parsers that most runs never need. The core is synchronous, so they are required rather than imported. The
// build bundles each into a file of its own, and points this module at those files.
import { createRequire } from "node:module";

export interface Libraries {
  "@secretlint/secretlint-rule-preset-recommend": typeof import("@secretlint/secretlint-rule-preset-recommend");
  "@lezer/python": typeof import("@lezer/python");
  acorn: typeof import("acorn");
  "jsonc-parser": typeof import("jsonc-parser");
  marked: typeof import("marked");
  picomatch: typeof import("picomatch");
  "smol-toml": typeof import("smol-toml");
  "toml-eslint-parser": typeof import("toml-eslint-parser");
  unbash: typeof import("unbash");
  yaml: typeof import("yaml");
}

const load = createRequire(import.meta.url);
const loaded: Partial<Libraries> = {};

export function library<Name extends keyof Libraries>(name: Name): Libraries[Name] {
  // From an ES module, each require looks on the disk again.
  loaded[name] ??= load(name);
  return loaded[name] as Libraries[Name];
}
