import { ruleCases } from "../support/rule-cases.ts";

const RULE = ".claude/rules/sql.md";
const scoped = (fields) => ({ [RULE]: `---\n${fields}\n---\nName every constraint.\n` });
const row = (fields, at, says, fixed) => ({
  files: scoped(fields),
  at: `${RULE}:${at}`,
  says,
  fixed: fixed && scoped(fixed),
});

ruleCases("rule-scope", {
  silent: {
    "no frontmatter": { [RULE]: "Name every constraint.\n" },
    "forms that work": scoped('paths: ["db/**/*.{sql,ddl}", "!db/old.sql", "/docs/My Notes/**", "src/[ab].ts"]'),
    "everything, on purpose": scoped('paths: ["**"]'),
    "a Cursor rule that is always on": scoped('globs: "db/**"\nalwaysApply: true'),
  },
  reports: {
    globs: row('globs: "db/**"', "2:1", /every session.*key globs/, 'paths: "db/**"'),
    "an unquoted item": row("paths:\n  - **/*.sql", "2:1", /every session.*not valid YAML/, 'paths:\n  - "**/*.sql"'),
    "two quoted strings": row('paths: "a/**", "b/**"', "2:1", /every session/, 'paths: ["a/**", "b/**"]'),
    "a blank line above": {
      files: { [RULE]: `\n${scoped("paths: db/**")[RULE]}` },
      at: `${RULE}:1:1`,
      says: /blank line/,
      fixed: scoped("paths: db/**"),
    },
    empty: row("paths: []", "2:1", /holds no pattern/),
    "a leading dot": row('paths: ["./db/**"]', "2:10", /cannot match/, 'paths: ["db/**"]'),
    "an unquoted list": row("paths: [**/*.sql, db/**]", "2:8", /in quotes/, 'paths: ["**/*.sql", "db/**"]'),
    spaces: row("paths: a/** b/**", "2:8", /commas/),
    backslashes: row("paths: 'db\\*.sql'", "2:9", /with \//),
    "a route's brackets": row('paths: "app/[id]/**"', "2:9", /Brackets/),
    "only exclusions": row('paths: ["!db/**"]', "2:8", /only excludes/),
  },
});
