// Generators of small repositories, made of the mistakes that people make.
import fc from "fast-check";

/** The seed is fixed, so that a failure is never a matter of luck. To search further, set both of these. */
export const runs = (count) => ({
  seed: Number(process.env.PROPERTY_SEED ?? 1),
  numRuns: count * Number(process.env.PROPERTY_SCALE ?? 1),
});

const oneOf = (...values) => fc.constantFrom(...values);
const linesOf = (line, maxLength) =>
  fc.array(line, { maxLength }).map((lines) => lines.map((text) => `${text}\n`).join(""));

export const markdown = linesOf(
  oneOf(
    ...[
      "",
      "",
      "# Title",
      "Prefer small changes.",
      "- Keep tests green",
      "計画を立てる。",
      "---",
      "```",
      "```sh",
      "> Quoted",
    ],
    ...[
      "@AGENTS.md",
      "@../AGENTS.md",
      "@./docs/git.md",
      "@docs/git.md",
      "See @docs/git.md, then go",
      "@Docs/git.md",
      "@notes.txt",
    ],
    ...[
      "手順は@docs/git.mdを参照。",
      "Use @types/node",
      "`@AGENTS.md`",
      "- @docs/gone.md",
      "See CLAUDE.md",
      "mail@example.md",
    ],
    ...["<!-- note -->", "<!-- open", "<rules>", "    @docs/git.md", "@pkg/AGENTS.md", "@link.md", "@./src"],
  ),
  6,
);

export const frontmatterLines = linesOf(
  oneOf(
    ...[
      "name: coder",
      "name: helper",
      "name: team:coder",
      "Name: upper",
      "name:",
      "name:tight",
      "# a remark",
      "# --- part ---",
    ],
    ...[
      "description: Writes code",
      "description: Use when: asked",
      "description: Fixes #12 soon",
      "description: Like this:",
    ],
    ...[
      'description: "Say "go" now"',
      "description: |",
      "description: Reads --- only",
      "description: 用途：実装",
      "  indented prose",
    ],
    ...[
      "tools: *",
      "tools: Read, Edit",
      "tools: read",
      "tools: [*]",
      "tools:",
      "  - Read",
      "\t- Bash",
      "  - *",
      "tools: Read # not Bash",
    ],
    ...[
      'tools: "Read", "Grep"',
      "allowed-tools: Read",
      "disallowedTools: write",
      "disallowed-tools: Bash",
      "tools: all",
    ],
    ...[
      "model: sonet",
      "color: teal",
      "stray words",
      "<example>",
      'user: "Add it"',
      "",
      "memory: project",
      "hooks: []",
    ],
    ...["担当: 山", "größe: klein", '"my key": stays', "владелец: Иван # и другие", "🙂: yes"],
  ),
  4,
);

const withFrontmatter = (head) =>
  fc
    .tuple(
      oneOf("", "", "", "\n", "<!-- above -->\n", "# Above\n"),
      head,
      frontmatterLines,
      oneOf("---\n", "---\n", "---\n", ""),
    )
    .map(([above, first, fields, closing]) => `${above}---\n${first}${fields}${closing}\nDo the work.\n`);

const subagent = withFrontmatter(
  oneOf("name: coder\ndescription: Writes code\n", "description: Helps out\n", "name: third\n", ""),
);
const rule = withFrontmatter(
  oneOf('globs: "src/**"\n', "paths:\n  - **/*.ts\n", 'paths: ["./src/**"]\n', "paths: src/**\n"),
);
const link = (...targets) => oneOf(...targets).map((symlink) => ({ symlink }));
const orLink = (text, ...targets) => fc.oneof({ arbitrary: text, weight: 4 }, link(...targets));

export const repository = fc
  .record(
    {
      "AGENTS.md": orLink(markdown, "CLAUDE.md", "docs/git.md"),
      "CLAUDE.md": orLink(markdown, "AGENTS.md", "AGENTS.md\n", "CLAUDE.md", "docs/git.md"),
      ".claude/CLAUDE.md": orLink(markdown, "../AGENTS.md", "AGENTS.md"),
      "CLAUDE.local.md": markdown,
      "GEMINI.md": markdown,
      "pkg/AGENTS.md": orLink(markdown, "../AGENTS.md"),
      "pkg/CLAUDE.md": orLink(markdown, "AGENTS.md"),
      "docs/git.md": markdown,
      "notes.txt": markdown,
      "pnpm-workspace.yaml": oneOf("packages: [pkg]\n"),
      "pkg/package.json": oneOf("{}\n"),
      ".cursor/rules/ts.mdc": link("../../.claude/rules/ts.md"),
      "link.md": link("docs/git.md", "notes.txt", "gone.md"),
      "src/a.ts": oneOf("export {};\n"),
      ".gitignore": oneOf("dist", "*.local.md\n", "pkg/CLAUDE.md\n", "gone.md\n"),
      ".claude/agents/coder.md": subagent,
      ".claude/agents/team/helper.md": subagent,
      ".claude/rules/ts.md": rule,
      ".claude/skills/ship/SKILL.md": withFrontmatter(oneOf("description: Ships it\n")),
      ".claude/settings.json": oneOf(
        "{}",
        '{ "model": "opus", }',
        '{ "claudeMdExcludes": ["pkg/AGENTS.md"] }',
        '{ "claudeMdExcludes": ["**/git.md"], }',
      ),
      ".aider.conf.yml": oneOf("", "auto-commits: false\n", "read: [docs/git.md]\n"),
    },
    { requiredKeys: [] },
  )
  .map((files) => ({ ...files }));

export const holds = (count, check, ...more) => fc.assert(fc.asyncProperty(repository, ...more, check), runs(count));

/** The same repository with each text file changed. */
export const withTexts = (files, change) =>
  Object.fromEntries(
    Object.entries(files).map(([path, spec]) => [path, typeof spec === "string" ? change(spec, path) : spec]),
  );
