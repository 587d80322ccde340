// Parsers that most runs never need. The core is synchronous, so they are required rather than imported. The
// build bundles each into a file of its own, and points this module at those files.
import { createRequire } from "node:module";

export interface Libraries {
  "jsonc-parser": typeof import("jsonc-parser");
  marked: typeof import("marked");
  picomatch: typeof import("picomatch");
  "smol-toml": typeof import("smol-toml");
  unbash: typeof import("unbash");
  yaml: typeof import("yaml");
}

export const library: <Name extends keyof Libraries>(name: Name) => Libraries[Name] = createRequire(import.meta.url);
