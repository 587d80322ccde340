// The bundle. Start-up is most of a run, so each command loads only the chunks that it needs.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { IMPORTER } from "../src/cli/code-cache.ts";
import type { Libraries } from "../src/text/libraries.ts";
import { inlineConstants } from "./inline-constants.ts";
import { joinChunks } from "./join-chunks.ts";
import { precompileValidators } from "./precompile-validators.ts";

const LIBRARIES: Record<keyof Libraries, true> = {
  "@secretlint/secretlint-rule-preset-recommend": true,
  "@lezer/python": true,
  acorn: true,
  "jsonc-parser": true,
  marked: true,
  picomatch: true,
  "smol-toml": true,
  "toml-eslint-parser": true,
  unbash: true,
  yaml: true,
};

const COMMON = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  minify: true,
  legalComments: "none",
  metafile: true,
} satisfies BuildOptions;

function replacing(filter: RegExp, contents: string): Plugin {
  return { name: `replace ${filter}`, setup: (hooks) => hooks.onLoad({ filter }, () => ({ contents })) };
}

const REPLACEMENTS = [
  replacing(
    /src[\\/]text[\\/]libraries\.ts$/,
    'const loaded = {}; export function library(name) { const file = "./library-" + name.split("/").pop() + ".js"; return (loaded[name] ??= require(file)); }',
  ),
  // simple-git's logger, which probes the terminal as it loads. Git's own GIT_TRACE shows the same commands.
  replacing(
    /node_modules[\\/]debug[\\/]src[\\/]index\.js$/,
    "const debug = (namespace) => Object.assign(() => {}, { namespace, extend: debug }); module.exports = Object.assign(debug, { formatters: {} });",
  ),
];

/** The entry loads the rest through the code cache. Only a run that has linted has compiled what the next will need. */
const CACHED_MAIN = replacing(
  /src[\\/]cli[\\/]main\.ts$/,
  `import { cachingLoader } from "./code-cache.ts";
  const loader = cachingLoader(__dirname, require);
  export const main = (argv, found) => loader.require("./main.js").main(argv, { ...found, afterLint: loader.save });`,
);

/** Writes the bundle, and gives the paths of all that went into it. */
export async function bundle(outdir: string): Promise<string[]> {
  mkdirSync(outdir, { recursive: true });
  const [own, libraries] = await Promise.all([
    build({
      ...COMMON,
      entryPoints: { main: "src/cli/main.ts", api: "src/index.ts", testing: "src/testing/index.ts" },
      outdir,
      splitting: true,
      format: "esm",
      write: false,
      // cosmiconfig's own loaders, which ours replace.
      external: ["typescript", "js-yaml", "parse-json", "import-fresh"],
      plugins: [precompileValidators(outdir), inlineConstants, ...REPLACEMENTS],
    }),
    build({
      ...COMMON,
      entryPoints: Object.fromEntries(Object.keys(LIBRARIES).map((name) => [`library-${name.split("/").pop()}`, name])),
      outdir,
      format: "cjs",
      supported: { "dynamic-import": false },
    }),
    build({
      ...COMMON,
      entryPoints: { cli: "src/cli/entry.ts" },
      outdir,
      format: "cjs",
      plugins: [CACHED_MAIN, inlineConstants],
    }),
  ]);

  for (const [name, text] of joinChunks(own.outputFiles, own.metafile)) writeFileSync(join(outdir, name), text);
  writeFileSync(join(outdir, IMPORTER), "module.exports = (specifier) => import(specifier);\n");
  writeFileSync(join(outdir, "package.json"), '{ "type": "commonjs" }\n');
  for (const [file, chunk] of [
    ["index.mjs", "api.js"],
    ["testing.mjs", "testing.js"],
  ] as const) {
    const [, output] = Object.entries(own.metafile.outputs).find(([path]) => path.endsWith(`/${chunk}`)) ?? [];
    writeFileSync(
      join(outdir, file),
      `import api from "./${chunk}";\nexport const { ${output?.exports.join(", ")} } = api;\n`,
    );
  }
  return [...Object.keys(own.metafile.inputs), ...Object.keys(libraries.metafile.inputs)];
}
