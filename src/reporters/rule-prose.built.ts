// Read from docs/rules when the package is built.

import { readdirSync, readFileSync } from "node:fs";
import type { RuleDocs } from "../engine/rule.ts";

const FOLDER = new URL("../../docs/rules/", import.meta.url);

function sectionOf(page: string, title: string): string | undefined {
  const section = page.split(/^## /m).find((part) => part.startsWith(`${title}\n`));
  return section?.slice(title.length).trim();
}

export const PROSE_BY_RULE: Readonly<Record<string, Pick<RuleDocs, "why" | "fix">>> = Object.fromEntries(
  readdirSync(FOLDER).map((file) => {
    const page = readFileSync(new URL(file, FOLDER), "utf8");
    return [file.replace(/\.md$/, ""), { why: sectionOf(page, "Why"), fix: sectionOf(page, "Fix") }];
  }),
);
