// A rule's page, in Markdown: what `explain` prints, and what stands in docs/rules.

import type { Example, Rule } from "../engine/rule.ts";
import { plain } from "../messages/display/plain-text.ts";
import { EXPLAIN } from "../messages/explain.ts";
import { ENGLISH, type Language, summaryOf } from "../messages/language.ts";
import type { Schema } from "../text/validator.ts";
import { docsWithProse } from "./rule-prose.ts";

export function rulePage(rule: Rule, language: Language = ENGLISH): string {
  const { name, severity, options, agents } = rule;
  const { why, fix, bad, good, config, isAboutChange, evidence = [] } = docsWithProse(rule);
  const differing =
    good &&
    Object.fromEntries(
      Object.entries(good).filter(([path, spec]) => JSON.stringify(bad?.[path]) !== JSON.stringify(spec)),
    );
  const gone = Object.keys(bad ?? {}).filter((path) => good && !(path in good));
  const optionRows = Object.entries((options?.schema ?? {}) as Record<string, Schema>).map(([key, schema]) => {
    const fallback = JSON.stringify((options?.defaults as Record<string, unknown> | undefined)?.[key]);
    return `| \`${key}\` | ${fallback === undefined ? "none" : `\`${fallback}\``} | ${schema.description ?? ""} |`;
  });
  const sections = [
    `# ${name}`,
    summaryOf(rule, language),
    EXPLAIN.in(language).whenOn({ severity, agents }),
    why && `## Why\n\n${why}`,
    bad && "## Bad",
    bad && isAboutChange && "A commit that turns the good files, below, into these.",
    bad && config && `With the config \`${JSON.stringify(config)}\`:`,
    bad && filesOf(bad),
    differing &&
      `## Good\n\n${[...gone.map((path) => `No \`${path}\`.`), filesOf(differing)].filter(Boolean).join("\n\n")}`,
    fix && `## Fix\n\n${fix}`,
    optionRows.length > 0 &&
      `## Options\n\n| Option | Default | Meaning |\n| --- | --- | --- |\n${optionRows.join("\n")}`,
    evidence.length > 0 &&
      `## Evidence\n\n${evidence.map((item) => (/^[\w-]+$/.test(item) ? `- Recorded case \`${item}\`` : `- ${item}`)).join("\n")}`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function filesOf(example: Example): string {
  return Object.entries(example)
    .map(([path, given]) => {
      const [spec, mode] =
        typeof given === "object" && "executable" in given ? [given.executable, ", executable"] : [given, ""];
      if (typeof spec !== "string")
        return "symlink" in spec
          ? `\`${path}\` is a symlink to \`${spec.symlink}\`.`
          : `\`${path}\` is saved in another encoding than UTF-8.`;
      if (!spec) return `\`${path}\` is empty.`;
      return `\`${path}\`${mode}:\n\n\`\`\`text\n${spec.replace(/\n$/, "").split("\n").map(plain).join("\n")}\n\`\`\``;
    })
    .join("\n\n");
}

/** The index of docs/rules. */
export function ruleIndex(groups: Readonly<Record<string, readonly Rule[]>>): string {
  const tables = Object.entries(groups).map(([title, rules]) => {
    const rows = rules.map(({ name, severity, fixable = "", docs }) => {
      return `| [\`${name}\`](${name}.md) | ${severity} | ${fixable} | ${docs.summary} |`;
    });
    return `## ${title}\n\n| Rule | Default | Fix | In a healthy repository |\n| --- | --- | --- | --- |\n${rows.join("\n")}\n`;
  });
  const lead =
    "An error blocks a commit. A warning does not, unless you set `--max-warnings`. The Fix column shows the\n[safest kind of fix](../fixes.md) that a rule has.\n\n`lint-instructions explain <rule>` prints the page of a rule. Under Good, a page shows only the files that differ from Bad.";
  return `# Rules\n\n${lead}\n\n${tables.join("\n")}`;
}
