// Hover, go to definition and completion.
import { expect, test } from "vitest";
import { Repo } from "../support/repo.ts";
import { Editor } from "./client.ts";
import { BRIDGED, CODER, subagent } from "./files.ts";

const start = (files = {}) => Editor.start(Repo.create({ committed: { ...BRIDGED, ...files } }));

test("hover says who gets a file, when, and the tokens that loads gives", async () => {
  const rule = "---\npaths: src/**\n---\nBe brief.\n";
  const editor = await start({
    ".claude/rules/src.md": rule,
    "src/a.ts": "",
    [CODER]: subagent(),
    "README.md": "Hi\n",
  });
  const hover = async (name, marked) => (await editor.at("hover", name, marked))?.contents.value;
  const [claude] = editor.repo.json(["loads"]).agents;
  const { tokens } = claude.files.find(({ path }) => path === "AGENTS.md");

  expect(await hover("CLAUDE.md", "# Notes\n\n@AGE‸NTS.md\n")).toMatch(
    new RegExp(
      `^\`AGENTS.md\`\n\n- \\*\\*Claude Code\\*\\*: at start-up, about ${tokens} tokens \\(imported.*\n- \\*\\*Codex`,
    ),
  );
  expect(await hover("CLAUDE.md", "# No‸tes\n\n@AGENTS.md\n")).toContain("**Codex**: not sent");
  expect(await hover("AGENTS.md", "‸# Guide\n")).toContain("Codex");
  expect(await hover(".claude/rules/src.md", `‸${rule}`)).toMatch(/Claude Code\*\*: later.*matches src/);
  expect(await hover(CODER, `‸${subagent("tools: Read\n")}`)).toMatch(/Claude Code\*\*: listed at start-up.*\(Read\)$/);
  expect(await hover("CLAUDE.md", "@AGENTS.md\n\nPl‸ain.\n")).toBeUndefined();
  expect(await hover("README.md", "‸Hi\n")).toBeUndefined();
});

test("go to definition follows an import, a link, a path and a task", async () => {
  const editor = await start({
    "docs/設計.md": "設計。\n",
    "package.json": '{\n  "lint": {},\n  "scripts": {\n    "test": "vitest",\n    "lint": "biome"\n  }\n}\n',
    Makefile: "all: build\n\nbuild:\n\tcc a.c\n",
  });
  const target = async (marked) => {
    const found = await editor.at("definition", "AGENTS.md", `# 案内\r\n\r\n${marked}\r\n`);
    return found && [found.uri, found.range.start.line];
  };
  for (const marked of ["😀 @docs/設‸計.md", "[設計](docs/‸設計.md#a)", "`docs/設計.md‸`"])
    expect(await target(marked)).toEqual([editor.uri("docs/設計.md"), 0]);
  expect(await target("`npm run li‸nt`")).toEqual([editor.uri("package.json"), 4]);
  expect(await target("`make bu‸ild`")).toEqual([editor.uri("Makefile"), 2]);
  for (const marked of ["@docs/go‸ne.md", "`npm run go‸ne`", "pl‸ain"]) expect(await target(marked)).toBeNull();
});

test("completion offers each agent's keys and tools, and the paths of imports", async () => {
  const editor = await start({ "docs/a b.md": "A.\n", "docs/sub/c.md": "C.\n", ".env": "KEY=1\n" });
  const offered = async (name, marked) => (await editor.at("completion", name, marked)).map(({ label }) => label);
  const completed = async (name, marked, label) =>
    editor.after(name, [(await editor.at("completion", name, marked)).find((item) => item.label === label).textEdit]);

  expect(await completed(CODER, subagent("to‸\n"), "tools")).toBe(subagent("tools: \n"));
  expect(await offered(CODER, subagent("‸\n"))).not.toContain("name");
  expect(await offered(CODER, "---\n‸")).toContain("name");
  expect(await completed(CODER, subagent("tools: Read, Gr‸\n"), "Grep")).toBe(subagent("tools: Read, Grep\n"));
  const tools = await offered(CODER, subagent("tools:\n  - Read\n  - ‸\n"));
  expect(["Bash", "Read", "AskUserQuestion"].map((tool) => tools.includes(tool))).toEqual([true, false, false]);
  expect(await offered(CODER, subagent("model: ‸\n"))).toContain("inherit");
  for (const marked of [`${subagent()}‸`, subagent("constructor: ‸\n")])
    expect(await offered(CODER, marked)).toEqual([]);

  expect(await offered(".gemini/agents/a.md", subagent("tools: [‸]\n"))).toContain("read_file");
  expect(await completed(".codex/agents/a.toml", 'name = "a"\ndev‸', "developer_instructions")).toMatch(/ = $/);
  expect(await offered(".codex/agents/a.toml", 'name = """\n‸\n"""')).toEqual([]);
  expect(await offered(".claude/skills/a/SKILL.md", "---\nname: a\n‸\n---\n")).toEqual(
    expect.arrayContaining(["description", "allowed-tools", "disable-model-invocation"]),
  );
  expect(await offered(".agents/skills/b/SKILL.md", "---\n‸\n---\n")).toEqual(["name", "description", "metadata"]);

  const atRoot = await offered("CLAUDE.md", "See @‸");
  expect(["AGENTS.md", "docs/", "CLAUDE.md", ".env"].filter((name) => atRoot.includes(name))).toEqual([
    "AGENTS.md",
    "docs/",
  ]);
  expect(await completed("CLAUDE.md", "@docs/a‸\n", "a b.md")).toBe("@docs/a\\ b.md\n");
  for (const marked of ["me@‸", "```\n@‸\n```\n", "@../‸"]) expect(await offered("CLAUDE.md", marked)).toEqual([]);
});
