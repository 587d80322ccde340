// Writes the pages, tables and counts that come from the code. With --check it writes nothing, and fails if one is stale.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { RULE_GROUPS, RULES } from "../rules/index.ts";
import { AGENTS } from "../src/agents/index.ts";
import { ruleIndex, rulePage } from "../src/reporters/rule-page.ts";

const RULES_FOLDER = "docs/rules";

/** Where a page that is written by hand takes one of the `PARTS`. */
const SLOT = /(<!-- npm run docs: (.+?) -->)[\s\S]*?(?=<!-- end -->)/g;

const codes = (names: readonly string[]): string => names.map((name) => `\`${name}\``).join(", ");

function table(head: readonly string[], rows: readonly string[][]): string {
  const cell = (text: string): string => text.replace(/[|*<]/g, "\\$&");
  const lines = [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`);
  return `\n\n${lines.join("\n")}\n\n`;
}

const PARTS: Readonly<Record<string, string>> = {
  rules: String(RULES.length),
  agents: String(AGENTS.length),
  instructions: table(
    ["Agent", "Reads", "Imports", "Size limit"],
    AGENTS.map(({ id, name, support }) => [`${name} (\`${id}\`)`, support.reads, support.imports, support.limit]),
  ),
  evidence: table(
    ["Agent", "In use with", "Evidence", "Source", "Checked"],
    AGENTS.map(({ name, isDefault, signs, evidence: { level, source, version, date } }) => [
      name,
      isDefault ? "always" : codes(signs),
      level,
      version ? `${source} ${version}` : source,
      date,
    ]),
  ),
  skills: table(
    ["Agent", "Folders", "In", "Heeds `disable-model-invocation`", "Evidence"],
    AGENTS.flatMap(({ name, skills, support }) =>
      skills
        ? [[name, codes(skills.folders), support.skills ?? "", skills.heedsManual ? "yes" : "no", skills.evidence]]
        : [],
    ),
  ),
  "agent hooks": table(
    ["Agent", "`init` adds to", "After these tools"],
    AGENTS.flatMap(({ name, editHook }) => {
      if (!editHook) return [];
      const { matcher } = editHook.entry("") as { matcher: string };
      return [[name, codes([editHook.file]), codes(matcher.split("|"))]];
    }),
  ),
};

const read = (path: string): string | undefined => (existsSync(path) ? readFileSync(path, "utf8") : undefined);

function filled(path: string): string {
  return readFileSync(path, "utf8").replace(SLOT, (_, opening: string, name: string) => {
    if (!(name in PARTS)) throw new Error(`${path} asks for "${name}", which scripts/docs.ts does not have.`);
    return opening + PARTS[name];
  });
}

mkdirSync(RULES_FOLDER, { recursive: true });
const byHand = [".", "docs"].flatMap((folder) =>
  readdirSync(folder).flatMap((name) => (name.endsWith(".md") ? `${folder}/${name}` : [])),
);
const pages = new Map<string, string | undefined>([
  ...readdirSync(RULES_FOLDER).map((name) => [`${RULES_FOLDER}/${name}`, undefined] as const),
  ...RULES.map((rule) => [`${RULES_FOLDER}/${rule.name}.md`, rulePage(rule)] as const),
  [`${RULES_FOLDER}/README.md`, ruleIndex(RULE_GROUPS)],
  ...byHand.map((path) => [path, filled(path)] as const),
]);

for (const [path, text] of pages) {
  if (read(path) === text) continue;
  if (process.argv.includes("--check")) {
    console.error(`${path} is stale. Run: npm run docs`);
    process.exitCode = 1;
  } else if (text === undefined) rmSync(path);
  else writeFileSync(path, text);
}
