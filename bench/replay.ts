// Replays the hook over the last commits of repositories, and prints what no-stale-reference says and mends, to be read.
//
//   npm run replay -- [--commits 500] REPOSITORY...
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { RULES } from "../rules/index.ts";
import { MANIFESTS } from "../src/analyses/references/tasks.ts";
import { fix } from "../src/index.ts";

const OTHER_RULES = RULES.filter(({ name }) => name !== "no-stale-reference");
const config = { rules: Object.fromEntries(OTHER_RULES.map(({ name }) => [name, "off" as const])) };

const anywhere = (...names: string[]): string[] => ["--", ...names.map((name) => `:(glob)**/${name}`)];

/** As options of `git log`: the commits that delete a file, or touch a relative link, a script or a recipe. */
const SUSPECTS = [
  ["--diff-filter=D"],
  [String.raw`-G\]\([^:#)][^:)]*\)|^\[.*\]: `, ...anywhere("*.md", "*.mdc")],
  ['-G": *"[^~^0-9]', ...anywhere("package.json")],
  anywhere(...MANIFESTS.filter((name) => name !== "package.json")),
];

/** In a clone that has an index and no files, so the repository itself is left alone. */
async function replay(source: string, count: number, clone: string): Promise<void> {
  const git = (...args: string[]): string[] =>
    execFileSync("git", args, { cwd: clone, encoding: "utf8" }).split("\n").filter(Boolean);
  git("clone", "--quiet", "--shared", "--no-checkout", source, ".");
  const [base, ...commits] = git("rev-list", "--first-parent", "--reverse", `--max-count=${count + 1}`, "HEAD");
  const log = ["log", "--first-parent", "-m", "--no-renames", "--no-patch", "--format=%H", `${base}..HEAD`];
  const suspects = new Set(SUSPECTS.flatMap((options) => git(...log, ...options)));
  // A dead link is reported by each commit that edits its file, but is one finding.
  const seen = new Set<string>();
  for (const id of commits.filter((each) => suspects.has(each))) {
    git("update-ref", "--no-deref", "HEAD", `${id}^`);
    git("read-tree", id);
    const { findings, patch = "" } = await fix({ cwd: clone, config, staged: true, dryRun: true });
    for (const { path, line, message } of findings.filter((finding) => !seen.has(finding.path + finding.message))) {
      seen.add(path + message);
      console.log([basename(source), id.slice(0, 10), `${path}:${line}`, message].join("\t"));
    }
    for (const line of patch.match(/^[-+].*/gm) ?? []) console.log(`\t${line}`);
  }
  console.log(`${basename(source)}: ${commits.length} commits, ${suspects.size} of them suspect`);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: "string", default: "500" } },
});
for (const source of positionals) {
  const clone = mkdtempSync(join(tmpdir(), "lint-instructions-replay-"));
  await replay(resolve(source), Number(values.commits), clone).finally(() => rmSync(clone, { recursive: true }));
}
