import { CODER, ruleCases, subagentFile } from "../support/rule-cases.ts";

const named = (name) => subagentFile("", `name: ${name}\ndescription: Writes code.\n`);

ruleCases("subagent-unique-name", {
  silent: {
    "names that differ in letter case": { [CODER]: named("coder"), ".claude/agents/other.md": named("Coder") },
    "a package that reuses a name": { [CODER]: named("coder"), [`pkg/${CODER}`]: named("coder") },
    "two links to one file": { [CODER]: named("coder"), ".claude/agents/alias.md": { symlink: "coder.md" } },
  },
  reports: {
    "each copy, but not the file of that name": {
      files: {
        ".claude/agents/a.md": named("coder"),
        [CODER]: named("coder"),
        ".claude/agents/team/z.md": named('"coder" # copied'),
      },
      at: [".claude/agents/a.md:2:7", ".claude/agents/team/z.md:2:7"],
      says: /agents\/coder.md and .claude\/agents\/team\/z.md/,
      unsafely: { ".claude/agents/a.md": named("a"), ".claude/agents/team/z.md": named("z # copied") },
    },
    "no fix if the files have one name too": {
      files: { [CODER]: named("coder"), ".claude/agents/old/coder.md": named("coder") },
      at: ".claude/agents/old/coder.md:2:7",
      says: /may differ by machine/,
    },
  },
});
