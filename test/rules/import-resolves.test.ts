import { ruleCases } from "../support/rule-cases.ts";

const GIT = { "docs/git.md": "Rebase.\n" };
const row = (text, at, says, fixed, more = GIT) => ({
  files: { ...more, "CLAUDE.md": text },
  at: `CLAUDE.md:${at}`,
  says,
  fixed: fixed && { "CLAUDE.md": fixed },
});
const chain = Object.fromEntries(
  [1, 2, 3, 4, 5].map((hop) => [`d${hop}.md`, hop < 5 ? `@d${hop + 1}.md\n` : "End.\n"]),
);

ruleCases("import-resolves", {
  silent: {
    "a path from the root to a rule, which arrives by itself and would lose its scope": {
      ".claude/CLAUDE.md": "Queries: @.claude/rules/sql.md\n",
      ".claude/rules/sql.md": "---\npaths: db/**\n---\nName the columns.\n",
    },
    "words that are no imports": {
      "CLAUDE.md": "Use @types/node, @/lib/db.md and @deprecated; ask @license or dev@example.md.\n",
      LICENSE: "MIT\n",
    },
    "aliases beside pages of that name": {
      "CLAUDE.md": "Import from @components/Button, and see @TODO.\n",
      "components/Button.md": "A page.\n",
      "TODO.md": "Later.\n",
    },
    "the home directory": { "CLAUDE.md": "@~/.claude/mine.md\n" },
    "a gitignored target": { "CLAUDE.md": "@docs/mine.md\n", ".gitignore": "mine.md\n" },
    code: { "CLAUDE.md": "- Type `see @gone.md` there.\n\n```\n@gone.md\n```\n" },
    placeholders: { "CLAUDE.md": "Write @path/to/file.md or @docs/{name}.md here\n" },
    "a touching mention of a file that is imported": {
      ...GIT,
      "CLAUDE.md": "@docs/git.md\n\n手順は@docs/git.mdを参照。\n",
    },
    "full-width spaces, for Claude Code": { ...GIT, "CLAUDE.md": "手順は\u3000@docs/git.md\u3000を参照\n" },
    "a full-width at sign in code, in an address or before a name": {
      ...GIT,
      "CLAUDE.md": "`＠docs/git.md`, dev＠docs/git.md, 担当＠山田\n",
    },
    "imported code": { "CLAUDE.md": "@a.ts\n", "a.ts": "// @./gone.md\n" },
  },
  reports: {
    "a misspelt import of AGENTS.md, while the rule that would speak for it is off": {
      files: { "AGENTS.md": "Use grams.\n", "CLAUDE.md": "@agents.md\n" },
      config: { rules: { "agents-md-imported": "off" } },
      at: "CLAUDE.md:1:1",
      says: /AGENTS.md/,
      fixed: { "CLAUDE.md": "@AGENTS.md\n" },
    },
    missing: row("@docs/gone.md\n", "1:1", /there is no docs\/gone.md/),
    "in an imported file, even in payload": {
      files: { "CLAUDE.md": "@templates/a.md\n", "templates/a.md": "@./gone\n" },
      at: "templates/a.md:1:1",
      says: /templates\/gone/,
    },
    "from the root": {
      files: { ...GIT, ".claude/rules/a.md": "@docs/git.md\n" },
      at: ".claude/rules/a.md:1:1",
      says: /relative to their own file/,
      fixed: { ".claude/rules/a.md": "@../../docs/git.md\n" },
    },
    "only unsafely from the root, if the package has that folder too": {
      files: { ...GIT, "pkg/CLAUDE.md": "@docs/git.md\n", "pkg/docs/other.md": "Other.\n" },
      at: "pkg/CLAUDE.md:1:1",
      says: /relative/,
      unsafely: { "pkg/CLAUDE.md": "@../docs/git.md\n" },
    },
    "a path with no extension, on a line of its own": row("@handbook/git\n", "1:1", /extension/, "@handbook/git.md\n", {
      "handbook/git.md": "Rebase.\n",
    }),
    "after a parenthesis": row("Rules (@./docs/git.md)\n", "1:8", /touches/, "Rules ( @./docs/git.md )\n"),
    "in an HTML block": row("<rules>\n@docs/git.md\n</rules>\n", "2:1", /HTML block/),
    "a path that Markdown takes for bold": row("@src/__tests__/a.md\n", "1:1", /bold/, undefined, {
      "src/__tests__/a.md": "A.\n",
    }),
    "missing, against Japanese text": row("@docs/gone.mdを参照\n", "1:1", /there is no docs\/gone.md \|/),
    "letter case": row("@Docs/Git.md\n", "1:1", /spelt differently/, "@docs/git.md\n"),
    "a decomposed accent": row("@caf\u00e9.md\n", "1:1", /spelt differently/, "@cafe\u0301.md\n", {
      "cafe\u0301.md": "Menu.\n",
    }),
    "a space": row("@my docs/a.md now\n", "1:1", /first space/, "@my\\ docs/a.md now\n", { "my docs/a.md": "A.\n" }),
    backslashes: row("@docs\\git.md\n", "1:1", /backslashes/, "@docs/git.md\n"),
    "no extension": row("See @README first\n", "1:5", /extension is missing/, "See @README.md first\n", {
      "README.md": "Hello.\n",
    }),
    "Japanese text on both sides, in CRLF": row(
      "# 規約\r\n\r\n手順は@docs/git.mdを参照。\r\n",
      "3:4",
      /touches/,
      "# 規約\r\n\r\n手順は @docs/git.md を参照。\r\n",
    ),
    "a Japanese name": row("@規約.md\n", "1:1", /must start with/, "@./規約.md\n", { "規約.md": "規約。\n" }),
    "a comma after a file that is not Markdown": row(
      "See @tsconfig.json, then build.\n",
      "1:5",
      /touches/,
      "See @tsconfig.json , then build.\n",
      { "tsconfig.json": "{}" },
    ),
    "a skipped extension": row("@db/schema.prisma\n", "1:1", /does not import \.prisma/, undefined, {
      "db/schema.prisma": "model A {}\n",
    }),
    "a folder": row("@./docs\n", "1:1", /is a folder/),
    "a fifth hop": { files: { ...chain, "CLAUDE.md": "@d1.md\n" }, at: "d4.md:1:1", says: /4 hops/ },
    "a file that has moved": {
      ...row("@handbook/git.md\n", "1:1", /If it is now docs\/git.md/),
      unsafely: { "CLAUDE.md": "@docs/git.md\n" },
    },
    "a full-width at sign": row(
      "手順は＠docs/git.mdを参照\n",
      "1:4",
      /＠ \(U\+FF20\) is not @/,
      "手順は @docs/git.md を参照\n",
    ),
    "a full-width slash": row("@docs／git.md\n", "1:1", /U\+FF0F/, "@docs/git.md\n"),
    "a full-width space after the sign": row("@\u3000docs/git.md\n", "1:1", /U\+3000/, "@docs/git.md\n"),
    "full-width spaces, which are none to Gemini CLI": {
      files: { ...GIT, "GEMINI.md": "手順は\u3000@docs/git.md\u3000を参照\n" },
      at: "GEMINI.md:1:5",
      says: /full-width space \(U\+3000\)/,
      fixed: { "GEMINI.md": "手順は @docs/git.md を参照\n" },
    },
    "a no-break space, for Gemini CLI": {
      files: { ...GIT, "GEMINI.md": "@docs/git.md\u00A0now\n" },
      at: "GEMINI.md:1:1",
      says: /no-break space \(U\+00A0\)/,
      fixed: { "GEMINI.md": "@docs/git.md now\n" },
    },
    "a full-width at sign, for Copilot": {
      files: { ...GIT, ".github/copilot-instructions.md": "＠../docs/git.md\n" },
      at: ".github/copilot-instructions.md:1:1",
      says: /U\+FF20/,
      fixed: { ".github/copilot-instructions.md": "@../docs/git.md\n" },
    },
    "a space that Gemini CLI cannot take": {
      files: { "GEMINI.md": "@my docs/a.md\n", "my docs/a.md": "A.\n" },
      at: "GEMINI.md:1:1",
      says: /Rename the file/,
    },
    "as unsafely for one agent as for another": {
      files: { ...GIT, "GEMINI.md": "Be brief.\n", "pkg/GEMINI.md": "@docs/git.md\n", "pkg/docs/other.md": "Other.\n" },
      at: "pkg/GEMINI.md:1:1",
      says: /relative/,
      unsafely: { "pkg/GEMINI.md": "@../docs/git.md\n" },
    },
    "with the fix that serves both agents": {
      files: { ...GIT, "CLAUDE.md": "See @Docs/git.md.\n", "GEMINI.md": { symlink: "CLAUDE.md" } },
      at: "CLAUDE.md:1:5",
      says: /Gemini CLI and Claude Code do not load/,
      fixed: { "CLAUDE.md": "See @docs/git.md .\n" },
    },
    "a path that is wrong only from a symlink": {
      files: {
        ...GIT,
        "CLAUDE.md": "@docs/git.md\n",
        "GEMINI.md": "Be brief.\n",
        "pkg/GEMINI.md": { symlink: "../CLAUDE.md" },
      },
      at: "CLAUDE.md:1:1",
      says: /Gemini CLI does not load docs\/git.md.*Replace pkg\/GEMINI.md with a file/,
    },
    "a dead mention, for Amp": {
      files: { "AGENT.md": "See @docs/gone.md and @docs/*.md.\n" },
      config: { agents: ["amp"] },
      at: "AGENT.md:1:5",
      says: /Amp loads nothing/,
    },
    "once, for two agents": {
      files: { "CLAUDE.md": "@./gone.md\n", "GEMINI.md": { symlink: "CLAUDE.md" } },
      at: "CLAUDE.md:1:1",
      says: /gone.md/,
    },
  },
});
