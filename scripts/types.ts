// The types that we ship: only the files that a user can reach from an entry point.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, posix } from "node:path";
import { AGENT_IDS } from "../src/agents/names.built.ts";

const ENTRY_POINTS = ["src/index.d.ts", "src/testing/index.d.ts"];
const ANY_AGENT_ID = "type AgentId = string;";

export function writeTypes(outdir: string): void {
  const [all, shipped] = [join(outdir, "all-types"), join(outdir, "types")];
  const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");
  execFileSync(process.execPath, [tsc, "--project", "scripts/tsconfig.types.json", "--outDir", all], {
    stdio: "inherit",
  });
  const ids = AGENT_IDS.map((id) => JSON.stringify(id)).join(" | ");
  const descriptor = join(all, "src/model/descriptor.d.ts");
  const declared = readFileSync(descriptor, "utf8");
  if (!declared.includes(ANY_AGENT_ID)) throw new Error(`${descriptor} does not declare AgentId`);
  writeFileSync(descriptor, declared.replace(ANY_AGENT_ID, `type AgentId = ${ids};`));

  const reached = new Set(ENTRY_POINTS);
  for (const path of reached) {
    const text = readFileSync(join(all, path), "utf8");
    for (const [, stem = ""] of text.matchAll(/(?:from |import\()"(\.[^"]*)\.ts"/g))
      reached.add(posix.join(posix.dirname(path), `${stem}.d.ts`));
    mkdirSync(dirname(join(shipped, path)), { recursive: true });
    writeFileSync(join(shipped, path), text);
  }
  writeFileSync(join(shipped, "package.json"), '{ "type": "module" }\n');
  rmSync(all, { recursive: true });
}
