// Replays the hook over the last commits of repositories, and prints what no-stale-reference says and mends, to be read.
//
//   npm run replay -- [--commits 500] REPOSITORY...
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { RULES } from "../rules/index.ts";
import type { PastCommit } from "../src/git/history.ts";
import { readMainLine } from "../src/git/history.ts";
import { Repository } from "../src/git/repository.ts";
import { fix } from "../src/index.ts";
import { isProse, namePattern } from "../src/loading/names.ts";
import { MANIFESTS } from "../src/references/tasks.ts";

const RULE = "no-stale-reference";
const MANIFEST_PATH = namePattern(MANIFESTS);
const config = {
  rules: Object.fromEntries(RULES.flatMap(({ name }) => (name === RULE ? [] : [[name, "off" as const]]))),
};

/** A commit that only adds or edits code can break no reference. */
function mayBreakReference({ changes }: PastCommit): boolean {
  return [...changes].some(([path, { status }]) => status === "D" || isProse({ path }) || MANIFEST_PATH.test(path));
}

/** In a clone that has an index and no files, so the repository itself is left alone. */
async function replay(source: string, count: number, clone: string): Promise<void> {
  const git = (...args: string[]): unknown => execFileSync("git", args, { cwd: clone });
  execFileSync("git", ["clone", "--quiet", "--shared", "--no-checkout", source, clone]);
  const commits = (await readMainLine(await Repository.open(clone))).slice(0, -1).slice(0, count);
  // A dead link is reported by each commit that edits its file, but is one finding.
  const seen = new Set<string>();
  for (const { id } of commits.filter(mayBreakReference).reverse()) {
    git("update-ref", "--no-deref", "HEAD", `${id}^`);
    git("read-tree", id);
    const { findings, patch = "" } = await fix({
      cwd: clone,
      config,
      staged: true,
      dryRun: true,
    });
    const fresh = findings.filter(({ path, message }) => !seen.has(path + message));
    for (const { path, line, message, fix: repair } of fresh) {
      seen.add(path + message);
      console.log([basename(source), id.slice(0, 10), `${path}:${line}`, repair ?? "no fix", message].join("\t"));
    }
    for (const line of patch.match(/^[-+].*/gm) ?? []) console.log(`\t${line}`);
  }
  console.log(`${basename(source)}: ${commits.length} commits`);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: "string", default: "500" } },
});
for (const source of positionals) {
  const clone = mkdtempSync(join(tmpdir(), "lint-instructions-replay-"));
  await replay(source, Number(values.commits), clone).finally(() => rmSync(clone, { recursive: true }));
}
