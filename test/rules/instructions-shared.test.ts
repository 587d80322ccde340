import { expect, test } from "vitest";
import { lintChange } from "../support/change.ts";
import { fixFiles, lintFiles } from "../support/lint.ts";
import { BRIDGED, GUIDE, NOTES, ruleCases } from "../support/rule-cases.ts";

const CLAUDE = "# CLAUDE.md\n\n@AGENTS.md\n";
const GEMINI = "# Gemini CLI\n\n@./AGENTS.md\n";
const CODEX = { ".codex/config.toml": "" };
const LINK = { symlink: "../AGENTS.md" };
const named = (files, ...agents) => ({
  files,
  config: { agents: agents.length ? agents : ["claude-code", "codex", "gemini"] },
});
const SHARED = { "AGENTS.md": GUIDE, "CLAUDE.md": CLAUDE, "GEMINI.md": GEMINI };
const editing = (base, path) => ({ base, files: { ...base, [path]: `${base[path]}Use pnpm.\n` } });

ruleCases("instructions-shared", {
  silent: {
    "a note in one of two equal bridges": editing({ ...SHARED, "CLAUDE.md": GEMINI }, "CLAUDE.md"),
    "an edit to one of two guides that differed": editing({ "CLAUDE.md": GUIDE, "GEMINI.md": NOTES }, "CLAUDE.md"),
    "Claude Code alone": { "CLAUDE.md": GUIDE, "pkg/CLAUDE.md": NOTES },
    "Claude Code alone, by name": named({ "CLAUDE.md": GUIDE, "GEMINI.md": NOTES }, "claude-code"),
    "agents that read CLAUDE.md": named({ "CLAUDE.md": GUIDE }, "claude-code", "copilot", "opencode"),
    "agents that are not named, and each have a guide": { "CLAUDE.md": GUIDE, "GEMINI.md": NOTES },
    "a package's notes, where nobody is named": { ...CODEX, ...BRIDGED, "pkg/CLAUDE.md": NOTES },
    "Codex, told of CLAUDE.md": {
      "CLAUDE.md": GUIDE,
      ".codex/config.toml": 'project_doc_fallback_filenames = ["CLAUDE.md"]\n',
    },
    "an import of the other's guide": named(
      { "CLAUDE.md": GUIDE, "GEMINI.md": "@./CLAUDE.md\n" },
      "claude-code",
      "gemini",
    ),
    "a generator that writes for each": named(
      { "CLAUDE.md": GUIDE, "GEMINI.md": GUIDE, ".ruler/a.md": GUIDE },
      "claude-code",
      "gemini",
    ),
    "an AGENTS.md that each clone generates": named({
      "CLAUDE.md": GUIDE,
      "rulesync.jsonc": "{}",
      ".gitignore": "AGENTS.md\n",
    }),
    "no instructions at all": named({ "CLAUDE.md": "<!-- to do -->\n" }),
  },
  reports: {
    "CLAUDE.md alone": {
      ...named({ "CLAUDE.md": GUIDE }),
      at: "CLAUDE.md:1:1",
      says: /^Codex and Gemini CLI get none/,
      unsafely: SHARED,
    },
    "an agent that has files of its own": {
      files: { ...CODEX, "CLAUDE.md": `\uFEFF${GUIDE.replaceAll("\n", "\r\n")}` },
      at: "CLAUDE.md:1:1",
      says: /^Codex gets none/,
      unsafely: { "AGENTS.md": `\uFEFF${GUIDE.replaceAll("\n", "\r\n")}`, "CLAUDE.md": CLAUDE },
    },
    "GEMINI.md alone": {
      ...named({ "GEMINI.md": GUIDE }),
      at: "GEMINI.md:1:1",
      says: /^Claude Code and Codex/,
      unsafely: SHARED,
    },
    "an agent that is not named keeps its guide": {
      ...named({ "GEMINI.md": GUIDE }, "codex"),
      at: "GEMINI.md:1:1",
      says: /^Codex/,
      unsafely: { "AGENTS.md": GUIDE, "GEMINI.md": GEMINI },
    },
    "a guide in .claude, with imports and links": {
      ...named(
        {
          ".claude/CLAUDE.md": "@../docs/a.md\n@b.md\n@../規約.md\n\nSee [a](../docs/a.md#top), and ask `@alice`.\n",
          ".claude/b.md": "B.\n",
          "docs/a.md": "# Top\n",
          "規約.md": "C.\n",
        },
        "claude-code",
        "gemini",
      ),
      at: ".claude/CLAUDE.md:1:1",
      says: /^Gemini CLI/,
      unsafely: {
        ...SHARED,
        ".claude/CLAUDE.md": null,
        "AGENTS.md": "@docs/a.md\n@.claude/b.md\n@./規約.md\n\nSee [a](docs/a.md#top), and ask `@alice`.\n",
      },
    },
    "a guide in .claude, with paths in code and a sample link": {
      ...named(
        { ".claude/CLAUDE.md": "`../docs/a.md`, `docs/a.md`\n\n```md\n[b](./b.md)\n```\n", "docs/a.md": "A.\n" },
        "claude-code",
        "gemini",
      ),
      at: ".claude/CLAUDE.md:1:1",
      says: /^Gemini CLI/,
      unsafely: {
        ...SHARED,
        ".claude/CLAUDE.md": null,
        "AGENTS.md": "`docs/a.md`, `docs/a.md`\n\n```md\n[b](./b.md)\n```\n",
      },
    },
    "one agent's two guides, with no fix": {
      ...named({ "CLAUDE.md": GUIDE, ".claude/CLAUDE.md": NOTES }),
      at: "CLAUDE.md:1:1",
      says: /CLAUDE.md differs from it/,
    },
    "a link to the guide, which follows its text": {
      ...named({ "CLAUDE.md": GUIDE, ".rules": { symlink: "CLAUDE.md" } }, "claude-code", "codex", "zed"),
      at: "CLAUDE.md:1:1",
      says: /^Codex/,
      unsafely: { "AGENTS.md": GUIDE, "CLAUDE.md": CLAUDE, ".rules": { symlink: "AGENTS.md" } },
    },
    "an agent that is told of the old path, and needs no bridge": {
      ...named({ "CLAUDE.md": GUIDE, ".gemini/settings.json": '{"context":{"fileName":"CLAUDE.md"}}' }),
      at: "CLAUDE.md:1:1",
      says: /^Codex/,
      unsafely: { "AGENTS.md": GUIDE, "CLAUDE.md": CLAUDE },
    },
    "a bridge that git would ignore, which is left out": {
      ...named({ "CLAUDE.md": GUIDE, ".gitignore": "GEMINI.md\n" }),
      at: "CLAUDE.md:1:1",
      says: /^Codex/,
      unsafely: { "AGENTS.md": GUIDE, "CLAUDE.md": CLAUDE },
    },
    "a guide that another file imports": {
      ...named({ ".claude/CLAUDE.md": GUIDE, "CLAUDE.md": "@.claude/CLAUDE.md\n" }, "claude-code", "codex"),
      at: ".claude/CLAUDE.md:1:1",
      says: /symlink/,
      unsafely: { "AGENTS.md": GUIDE, ".claude/CLAUDE.md": LINK },
    },
    "each package, with a link for a start there": {
      ...named({ "CLAUDE.md": GUIDE, "pkg/CLAUDE.md": NOTES }),
      at: ["CLAUDE.md:1:1", "pkg/CLAUDE.md:1:1"],
      says: /\.claude\/CLAUDE.md a symlink.*Windows/,
      unsafely: {
        ...SHARED,
        ".claude/CLAUDE.md": LINK,
        "pkg/AGENTS.md": NOTES,
        "pkg/CLAUDE.md": CLAUDE,
        "pkg/GEMINI.md": GEMINI,
      },
    },
    "equal copies": {
      ...named({ "CLAUDE.md": GUIDE, "GEMINI.md": GUIDE.replaceAll("\n", "\r\n") }, "claude-code", "gemini"),
      at: "CLAUDE.md:1:1",
      says: /^Gemini CLI gets only a copy/,
      unsafely: { ...SHARED, "GEMINI.md": GEMINI.replaceAll("\n", "\r\n") },
    },
    "an edit to one of two equal guides": {
      ...editing({ "CLAUDE.md": GUIDE, "GEMINI.md": GUIDE }, "CLAUDE.md"),
      at: "CLAUDE.md:1:1",
      says: /^Gemini CLI gets the old text from GEMINI.md/,
    },
    "an edit that the copy left by a conversion misses": {
      ...editing({ ...BRIDGED, "AGENTS.md": GUIDE, ".github/copilot-instructions.md": GUIDE }, "AGENTS.md"),
      at: "AGENTS.md:1:1",
      says: /^Copilot gets the old text from .github\/copilot-instructions.md/,
    },
    "copies that differ, with no fix": {
      ...named({ "CLAUDE.md": `${GUIDE}Use pnpm.\n`, "GEMINI.md": `Use npm.\nBe brief.\n${GUIDE}` }),
      at: "CLAUDE.md:1:1",
      says: /GEMINI.md differs from it: line 4 is only here; lines 1 and 2 are only there/,
    },
    "notes on top of the guide, which stay": {
      ...named({ "CLAUDE.md": GUIDE, ".github/copilot-instructions.md": NOTES }, "claude-code", "codex", "copilot"),
      at: "CLAUDE.md:1:1",
      says: /^Codex.*Copilot gets the text once this way/,
      unsafely: { "AGENTS.md": GUIDE, "CLAUDE.md": { symlink: "AGENTS.md" } },
    },
    "Copilot's guide, which stays a real file": {
      ...named({ ".github/copilot-instructions.md": GUIDE }, "codex", "copilot"),
      at: ".github/copilot-instructions.md:1:1",
      says: /symlink/,
      unsafely: { "AGENTS.md": { symlink: ".github/copilot-instructions.md" } },
    },
    "a guide that is a link": {
      ...named({ "CLAUDE.md": { symlink: "docs/guide.md" }, "docs/guide.md": GUIDE }),
      at: "CLAUDE.md:1:1",
      says: /symlink to the same file/,
      unsafely: { "AGENTS.md": { symlink: "docs/guide.md" }, "GEMINI.md": GEMINI },
    },
    "a generator that leaves an agent out, with no fix": {
      ...named({ "CLAUDE.md": GUIDE, ".rulesync/rules/a.md": GUIDE }, "claude-code", "gemini"),
      at: "CLAUDE.md:1:1",
      says: /Add Gemini CLI to the generator's targets/,
    },
  },
});

test("the repair names an equal copy that stays", async () => {
  const { files, config } = named(
    { "CLAUDE.md": GUIDE, ".github/copilot-instructions.md": GUIDE },
    "codex",
    "copilot",
    "claude-code",
  );
  const { fixed } = await fixFiles(files, { config, unsafe: true });
  expect(fixed[0].repair).toMatch(/; .github\/copilot-instructions.md still holds a copy/);
});

test("a copy of AGENTS.md that misses an edit is one finding, whichever rule is on", async () => {
  const base = { ...CODEX, "AGENTS.md": GUIDE, "CLAUDE.md": GUIDE };
  const rulesWith = async (rules) =>
    (await lintChange(base, { "AGENTS.md": `${GUIDE}Use pnpm.\n` }, { rules })).map(({ rule }) => rule);
  expect(await rulesWith({})).toEqual(["no-agents-md-copy"]);
  expect(await rulesWith({ "no-agents-md-copy": "off" })).toEqual(["instructions-shared"]);
});

test("Gemini CLI's failed import of AGENTS.md is one finding, whichever rule is on", async () => {
  const files = { ...BRIDGED, "GEMINI.md": "@./agents.md\n" };
  const rulesWith = async (rules) => (await lintFiles(files, { config: { rules } })).map(({ rule }) => rule);
  expect(await rulesWith({})).toEqual(["import-resolves"]);
  expect(await rulesWith({ "agents-md-loaded": "off" })).toEqual(["import-resolves"]);
  expect(await rulesWith({ "import-resolves": "off" })).toEqual(["agents-md-loaded"]);
});

test("the report calls a package's bridge safe if --fix makes it after the root's", async () => {
  const files = { "AGENTS.md": GUIDE, "CLAUDE.md": "Use plan mode.\n", "pkg/AGENTS.md": NOTES };
  expect((await lintFiles(files)).map(({ fix }) => fix)).toEqual(["safe", "safe"]);
  expect((await fixFiles(files)).findings).toEqual([]);
  const [alone] = await lintFiles(files, { config: { rules: { "agents-md-imported": "off" } } });
  expect(alone.fix).toBe("unsafe");
});

test("a lone AGENTS.md is linked, not imported, for a team that names Copilot", async () => {
  const { files, config } = named({ "AGENTS.md": GUIDE }, "claude-code", "copilot");
  const result = await fixFiles(files, { config, unsafe: true });
  expect([result.files["CLAUDE.md"], result.findings]).toEqual([{ symlink: "AGENTS.md" }, []]);
});
