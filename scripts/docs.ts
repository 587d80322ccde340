// Writes the pages that come from the code. With --check it writes nothing, and fails if one is stale.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { RULE_GROUPS, RULES } from "../rules/index.ts";
import { AGENTS } from "../src/agents/index.ts";
import { ruleIndex, rulePage } from "../src/reporters/rule-page.ts";

const RULES_FOLDER = "docs/rules";
const AGENTS_PAGE = "docs/agents.md";

function table(head: readonly string[], rows: readonly string[][]): string {
  const cell = (text: string): string => text.replace(/[|*<]/g, "\\$&");
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`).join("\n");
}

function supportTables(): string {
  const behaviour = AGENTS.map(({ id, name, support }) => [
    `${name} (\`${id}\`)`,
    support.reads,
    support.imports,
    support.limit,
  ]);
  const basis = AGENTS.map(({ name, isDefault, signs, evidence: { level, source, version, date } }) => [
    name,
    isDefault ? "always" : signs.map((file) => `\`${file}\``).join(", "),
    level,
    version ? `${source} ${version}` : source,
    date,
  ]);
  return [
    table(["Agent", "Reads", "Imports", "Size limit"], behaviour),
    table(["Agent", "In use with", "Evidence", "Source", "Checked"], basis),
  ].join("\n\n");
}

const read = (path: string): string | undefined => (existsSync(path) ? readFileSync(path, "utf8") : undefined);

mkdirSync(RULES_FOLDER, { recursive: true });
const pages = new Map<string, string | undefined>([
  ...readdirSync(RULES_FOLDER).map((name) => [`${RULES_FOLDER}/${name}`, undefined] as const),
  ...RULES.map((rule) => [`${RULES_FOLDER}/${rule.name}.md`, rulePage(rule)] as const),
  [`${RULES_FOLDER}/README.md`, ruleIndex(RULE_GROUPS)],
  [
    AGENTS_PAGE,
    read(AGENTS_PAGE)?.replace(
      /(?<=<!-- support tables.*-->\n)[\s\S]*(?=<!-- end -->)/,
      () => `\n${supportTables()}\n\n`,
    ),
  ],
]);

for (const [path, text] of pages) {
  if (read(path) === text) continue;
  if (process.argv.includes("--check")) {
    console.error(`${path} is stale. Run: npm run docs`);
    process.exitCode = 1;
  } else if (text === undefined) rmSync(path);
  else writeFileSync(path, text);
}
