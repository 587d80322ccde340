// Every lint needs some fifty of esbuild's chunks, and to open each takes longer than to run it. So those are joined into
// two files: what every command starts with, and the rules with the models.
import { basename } from "node:path";
import type { Metafile, OutputFile } from "esbuild";
import { toCommonJs } from "./to-commonjs.ts";

/** The text of each file of the bundle, as CommonJS, by its name. */
export function joinChunks(outputs: readonly OutputFile[], metafile: Metafile): Map<string, string> {
  const core = chunksFor(metafile, "src/session/core.ts");
  // A hook that must run a config need not load the rules for that.
  const ofConfig = chunksFor(metafile, "src/config/find.ts", "src/messages/ja/index.ts");
  const start = new Set([...chunksFor(metafile, "src/cli/main.ts"), ...core.filter((name) => ofConfig.includes(name))]);
  const joined = new Map([
    ["chunks-start.js", [...start]],
    ["chunks-lint.js", core.filter((name) => !start.has(name))],
  ]);

  const fileOf = new Map([...joined].flatMap(([file, names]) => names.map((name) => [name, file])));
  const files = new Map<string, string>();
  for (const { path, text } of outputs) {
    const load = (specifier: string): string => {
      const file = fileOf.get(basename(specifier));
      if (!file) return `require("${specifier}")`;
      const holder = file === fileOf.get(basename(path)) ? "exports" : `require("./${file}")`;
      return `${holder}["${basename(specifier)}"]`;
    };
    files.set(basename(path), toCommonJs(text, load));
  }
  for (const [file, names] of joined) {
    const parts = names.map(
      (name) => `exports["${name}"]=(function(module){${files.get(name)}return module.exports})({});`,
    );
    files.set(file, parts.join("\n"));
    for (const name of names) files.delete(name);
  }
  return files;
}

/** The chunks that load with these source files, each after those that it imports. */
function chunksFor({ outputs }: Metafile, ...sources: string[]): string[] {
  const found = new Set<string>();
  const visit = (output: string): void => {
    for (const { path, kind, external } of outputs[output]?.imports ?? []) {
      if (external || kind !== "import-statement" || found.has(basename(path))) continue;
      visit(path);
      found.add(basename(path));
    }
  };
  for (const source of sources) {
    const entry = Object.keys(outputs).find((output) => outputs[output]?.entryPoint === source);
    if (!entry) throw new Error(`${source} is no longer loaded on demand.`);
    visit(entry);
  }
  return [...found];
}
