// Builds dist/, or the folder that is given: the bundle, its types, the config's schema and the licences of what is bundled.
import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type Metafile } from "esbuild";
import { RULES } from "../rules/index.ts";
import { configSchema } from "../src/config/schema.ts";
import { precompileValidators } from "./precompile-validators.ts";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const outdir = process.argv[2] ?? "dist";
rmSync(outdir, { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts" },
  outdir,
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  minify: true,
  legalComments: "none",
  metafile: true,
  // cosmiconfig's own loaders, which ours replace.
  external: ["typescript", "js-yaml", "parse-json", "import-fresh"],
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
  plugins: [precompileValidators],
});
chmodSync(join(outdir, "cli.js"), 0o755);

writeFileSync(join(outdir, "config.schema.json"), `${JSON.stringify(configSchema(RULES), undefined, 2)}\n`);
writeFileSync(join(outdir, "THIRD-PARTY-LICENSES.txt"), licencesOf(metafile));

const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");
execFileSync(process.execPath, [tsc, "--project", "scripts/tsconfig.types.json", "--outDir", join(outdir, "types")], {
  stdio: "inherit",
});

function licencesOf({ inputs }: Metafile): string {
  const folders = new Set(
    Object.keys(inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8").trim() : ""}\n`;
  });
  return notices.join(`\n${"-".repeat(80)}\n\n`);
}
