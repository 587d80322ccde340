// What is reported for the agents that are a table and little else. What they load is in their recordings.
import { expect, test } from "vitest";
import { GUIDE, modelOf } from "./others.ts";

const link = (symlink) => ({ symlink });
const NAMES_QWEN_MD = '{ "context": { "fileName": "QWEN.md" } }';
const SKILL = ".agents/skills/tidy/SKILL.md";
const skill = (name) => `---\nname: ${name}\ndescription: Tidies.\n---\nTidy.\n`;
const LONG = "Keep functions short.\n".repeat(4000);

test.for([
  ["qwen", "agents-md-loaded", { "AGENTS.md": GUIDE, ".qwen/settings.json": NAMES_QWEN_MD }, [".qwen/settings.json"]],
  [
    "qwen",
    "agents-md-loaded",
    { "AGENTS.md": GUIDE, "QWEN.md": "@AGENTS.md\n", ".qwen/settings.json": NAMES_QWEN_MD },
    [],
  ],
  ["qwen", "agents-md-loaded", { "AGENTS.md": GUIDE, "QWEN.md": "Be brief.\n", "pkg/AGENTS.md": "Be kind.\n" }, []],
  ["qwen", "import-resolves", { "QWEN.md": "See @docs/style.md.\n", "docs/style.md": GUIDE }, ["QWEN.md"]],
  ["qwen", "import-resolves", { "QWEN.md": "Install @types/node first.\n" }, []],
  ["qwen", "rule-scope", { ".qwen/rules/sql.mdc": "---\npaths: db/**\n---\nName it.\n" }, [".qwen/rules/sql.mdc"]],
  ["qwen", "no-ignored-setting", { ".qwen/settings.json": '{ "ui": {}, }' }, [".qwen/settings.json"]],
  [
    "kilo",
    "no-ignored-setting",
    { ".kilo/kilo.json": "{ [", "kilo.jsonc": '{ "instructions": [], }' },
    [".kilo/kilo.json"],
  ],
  ["qwen", "skill-frontmatter", { [SKILL]: skill("My Skill") }, [SKILL]],
  ["qwen", "skill-frontmatter", { [SKILL]: skill("整理") }, []],
  ["droid", "skill-frontmatter", { [SKILL]: skill("my_skill") }, [SKILL]],
  ["droid", "skill-frontmatter", { [SKILL]: skill("my--skill") }, []],
  ["cline", "skill-frontmatter", { [SKILL]: "No frontmatter.\n" }, []],
  ["kilo", "file-name", { "agents.md": GUIDE }, ["agents.md"]],
  [
    "cline",
    "rule-scope",
    { ".clinerules/a.md": "---\ndescription: Use when: asked\n---\nGo.\n" },
    [".clinerules/a.md"],
  ],
  [
    "cline",
    "rule-scope",
    { ".clinerules/a.md": "---\npaths: [src/**]\n---\nGo.\n", ".clinerules/workflows/b.mdc": GUIDE },
    [],
  ],
  ["droid", "file-name", { "agents.md": GUIDE }, []],
  ["droid", "agents-md-loaded", { "AGENTS.md": link("docs/guide.md"), "docs/guide.md": GUIDE }, ["AGENTS.md"]],
  ["droid", "agents-md-loaded", { "AGENTS.md": link("CLAUDE.md"), "CLAUDE.md": GUIDE }, []],
  ["droid", "size-limit", { "CLAUDE.md": LONG, "AGENTS.md": GUIDE }, ["AGENTS.md", "CLAUDE.md"]],
  ["droid", "size-limit", { "AGENTS.md": LONG.slice(0, 79_000), "DESIGN.md": LONG.slice(0, 9000) }, []],
])("%s, %s: %#", ([id, rule, files, paths]) => {
  expect(
    modelOf(id)
      .reports(rule, files)
      .map(({ path }) => path)
      .sort(),
  ).toEqual(paths);
});
