import { expect, test } from "vitest";
import { fixFiles } from "../support/lint.ts";
import { ruleCases } from "../support/rule-cases.ts";

const skill = (name, more = "") =>
  `---\nname: ${name}\ndescription: Says how to ${name}.\n${more}---\n\nCut cleanly.\n`;
const MANUAL = "disable-model-invocation: true\n";
const PRUNE = ".claude/skills/prune/SKILL.md";
const CLAUDE = { [PRUNE]: skill("prune"), ".claude/skills/spray/SKILL.md": skill("spray") };
const WHOLE = { ".agents/skills": { symlink: "../.claude/skills" } };
const linked = (name) => ({ [`.agents/skills/${name}`]: { symlink: `../../.claude/skills/${name}` } });
const named = (files, ...agents) => ({
  files,
  config: { agents: agents.length ? agents : ["claude-code", "codex", "gemini"] },
});

ruleCases("skills-shared", {
  silent: {
    "an installer's links, beside a skill of one agent's own": {
      ".agents/skills/film/SKILL.md": "---\nname: film\ndescription: Films.\n---\nGo.\n",
      ".claude/skills/film": { symlink: "../../.agents/skills/film" },
      ".codex/skills/film": { symlink: "../../.agents/skills/film" },
      ".claude/skills/graft/SKILL.md": "---\nname: graft\ndescription: Grafts.\n---\nGo.\n",
    },
    "Claude Code alone": CLAUDE,
    "an agent that is in use, but not named": { ...CLAUDE, ".codex/config.toml": "" },
    "agents that look in .claude": named(CLAUDE, "claude-code", "copilot", "opencode"),
    "a linked folder": named({ ...CLAUDE, ...WHOLE }),
    "copies, of which one agent has more": named({ ...CLAUDE, ".agents/skills/prune/SKILL.md": skill("prune") }),
    "only a skill that cannot be shared": named({ [PRUNE]: skill("prune", MANUAL) }),
    "a folder that git ignores": named({ ...CLAUDE, ".gitignore": ".agents/\n" }),
  },
  reports: {
    "named agents, with one link": {
      ...named(CLAUDE),
      at: `${PRUNE}:1:1`,
      says: /^Codex and Gemini CLI are not offered 2 skills.*Windows/,
      unsafely: WHOLE,
    },
    "the other way round, in a package": {
      ...named({ "pkg/.agents/skills/prune/SKILL.md": skill("prune") }),
      at: "pkg/.agents/skills/prune/SKILL.md:1:1",
      says: /^Claude Code is not offered this skill/,
      unsafely: { "pkg/.claude/skills": { symlink: "../.agents/skills" } },
    },
    "skills on both sides": {
      ...named({ [PRUNE]: skill("prune"), ".agents/skills/graft/SKILL.md": skill("graft") }),
      at: [".agents/skills/graft/SKILL.md:1:1", `${PRUNE}:1:1`],
      says: /not offered/,
      unsafely: { ...linked("prune"), ".claude/skills/graft": { symlink: "../../.agents/skills/graft" } },
    },
    "the team's own skills, beside one that an installer has linked in": {
      ...named({
        [PRUNE]: skill("prune"),
        ".agents/skills/graft/SKILL.md": skill("graft"),
        ".claude/skills/graft": { symlink: "../../.agents/skills/graft" },
      }),
      at: `${PRUNE}:1:1`,
      says: /^Codex and Gemini CLI are not offered this skill/,
      unsafely: linked("prune"),
    },
    "all but a skill for people only": {
      ...named({ ...CLAUDE, ".claude/skills/spray/SKILL.md": skill("spray", MANUAL) }),
      at: `${PRUNE}:1:1`,
      says: /spray cannot be shared/,
      unsafely: linked("prune"),
    },
    "a linked SKILL.md, by its real folder": {
      ...named({ [PRUNE]: { symlink: "../../../kit/prune/SKILL.md" }, "kit/prune/SKILL.md": skill("prune") }),
      at: "kit/prune/SKILL.md:1:1",
      says: /not offered/,
      unsafely: { ".agents/skills/prune": { symlink: "../../kit/prune" } },
    },
    "a start directory, from which Gemini CLI does not look up": {
      files: { ...CLAUDE, ...WHOLE, "pkg/a.ts": "" },
      config: { agents: ["claude-code", "codex", "gemini"], startDirs: [".", "pkg"] },
      at: `${PRUNE}:1:1`,
      says: /^Gemini CLI is not offered 2 skills.*pkg\/\.agents\/skills/,
      unsafely: { "pkg/.agents/skills": { symlink: "../../.claude/skills" } },
    },
    "one that a team which links has missed": {
      files: { ...CLAUDE, ...linked("spray") },
      at: `${PRUNE}:1:1`,
      says: /^Codex is not offered this skill/,
      unsafely: linked("prune"),
    },
    "a skill for people only, behind a linked folder": {
      ...named({ [PRUNE]: skill("prune", MANUAL), ...WHOLE }),
      at: `${PRUNE}:1:1`,
      says: /^Codex and Gemini CLI may run this skill without being asked.*Replace \.agents\/skills/,
    },
    "a generator that leaves an agent out, with no fix": {
      ...named({ ...CLAUDE, ".ruler/ruler.toml": "" }),
      at: `${PRUNE}:1:1`,
      says: /Add Codex and Gemini CLI to the generator's targets/,
    },
  },
});

test("a skill that is linked gets the name that Gemini CLI needs", async () => {
  const { files, config } = named({ [PRUNE]: "---\ndescription: Says how to prune.\n---\nCut.\n" });
  const { changed, findings } = await fixFiles(files, { config, unsafe: true });
  expect(changed).toEqual({ ...WHOLE, [PRUNE]: expect.stringMatching(/^name: prune$/m) });
  expect(findings).toEqual([]);
});

test("no fix edits the copy of a skill that a generator wrote", async () => {
  const unnamed = "---\ndescription: Says how to prune.\n---\nCut.\n";
  const { files, config } = named(
    { ".ruler/skills/prune/SKILL.md": unnamed, ".agents/skills/prune/SKILL.md": unnamed },
    "gemini",
  );
  const { changed, findings } = await fixFiles(files, { config, unsafe: true });
  expect(changed).toEqual({});
  expect(findings.map(({ help }) => help)).toEqual([expect.stringContaining("its source in .ruler/")]);
});
