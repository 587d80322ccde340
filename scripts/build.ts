// Builds dist/, or the folder that is given: the bundle, its types, the config's schema and the licences of what is bundled.

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { RULES } from "../rules/index.ts";
import { configSchema } from "../src/config/schema.ts";
import { bundle } from "./bundle.ts";
import { checkTranslations } from "./translation-check.ts";
import { writeTypes } from "./types.ts";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
if (!checkTranslations()) process.exit(1);

const outdir = process.argv[2] ?? "dist";
rmSync(outdir, { recursive: true, force: true });

const inputs = await bundle(outdir);
writeFileSync(join(outdir, "config.schema.json"), `${JSON.stringify(configSchema(RULES), undefined, 2)}\n`);
writeFileSync(join(outdir, "THIRD-PARTY-LICENSES.txt"), licencesOf(inputs));

writeTypes(outdir);

function licencesOf(inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8").trim() : ""}\n`;
  });
  return notices.join(`\n${"-".repeat(80)}\n\n`);
}
