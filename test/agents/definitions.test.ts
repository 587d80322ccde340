// What must hold for every agent's skills, commands and subagents, so that nothing added to a descriptor is forgotten.
import { describe, expect, test } from "vitest";
import { GEMINI_SKILLS } from "../../src/agents/gemini/skills.ts";
import { GEMINI_SUBAGENTS } from "../../src/agents/gemini/subagents.ts";
import { AGENTS } from "../../src/agents/index.ts";
import { projectOf } from "../../src/engine/project.ts";
import { lossIn } from "../../src/loading/definitions/definition.ts";
import { skillLoader, subagentLoader } from "../../src/loading/definitions/loader.ts";
import { namesOf } from "../../src/model/agent.ts";
import { planFor } from "../../src/session/core.ts";
import { lintFiles } from "../support/lint.ts";
import { snapshotOf } from "../support/memory.ts";

const MARKDOWN = "---\nname: ship\ndescription: Ships it.\n---\nShip.\n";
const TOML = 'name = "ship"\ndescription = "Ships it."\ndeveloper_instructions = "Ship."\n';

const KINDS = [
  { key: "skills", finder: "skills", files: { "ship/SKILL.md": MARKDOWN } },
  { key: "commands", finder: "skills", files: { "ship.md": MARKDOWN, "ship.toml": 'prompt = "Ship."\n' } },
  { key: "subagents", finder: "subagents", files: { "ship.md": MARKDOWN, "ship.toml": TOML } },
];

const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const arriving = (items = []) => items.filter(({ status }) => status !== "skipped");

async function withFolder(folders, folder, run) {
  folders.push(folder);
  try {
    await run();
  } finally {
    folders.pop();
  }
}

describe.each(AGENTS)("$name", (agent) => {
  const own = KINDS.filter(({ key }) => agent[key]);
  const found = ({ finder, files }, folder) =>
    arriving(agent.loader[finder]?.(snapshotOf(inFolder(folder, files)), { start: "." }));

  test("has a table only for what its descriptor has folders for", () => {
    expect([Boolean(agent.loader.skills), Boolean(agent.loader.subagents)]).toEqual([
      Boolean(agent.skills),
      Boolean(agent.subagents),
    ]);
  });

  for (const kind of own) {
    const { folders, borrowed = [] } = agent[kind.key];

    test.each([...folders, ...borrowed])(`reads ${kind.key} from %s`, (folder) => {
      expect(found(kind, folder).map(({ name }) => name)).toEqual(["ship"]);
    });

    test(`reads, watches and lints a folder of ${kind.key} that is added to its descriptor`, () =>
      withFolder(folders, ".added/things", async () => {
        expect(found(kind, ".added/things")).toHaveLength(1);
        expect(namesOf(agent)).toContain(".added/things/");
        // Only a file that is taken for the agent's is searched for conflict markers.
        const conflict = "<<<<<<< ours\nShip.\n=======\nSail.\n>>>>>>> theirs\n";
        const files = Object.fromEntries(Object.entries(kind.files).map(([name, text]) => [name, text + conflict]));
        const findings = await lintFiles(inFolder("pkg/.added/things", files), { config: { agents: [agent.id] } });
        expect(findings.map(({ rule }) => rule)).toContain("no-conflict-markers");
      }));
  }
});

test("a fork reads its own folders with its parent's tables", () => {
  const parent = AGENTS.find(({ id }) => id === "gemini");
  const fork = {
    ...parent,
    id: "fork",
    skills: { ...parent.skills, folders: [".fork/skills"] },
    subagents: { folders: [".fork/agents"] },
  };
  const snapshot = snapshotOf({
    ".fork/skills/ship/SKILL.md": MARKDOWN,
    ".fork/agents/ship.md": MARKDOWN,
    ".gemini/skills/sail/SKILL.md": MARKDOWN.replace("ship", "sail"),
  });
  const paths = (items) => items.map(({ path }) => path);
  expect(paths(parent.loader.skills(snapshot, { start: "." }))).toEqual([".gemini/skills/sail/SKILL.md"]);
  expect(paths(skillLoader(fork, GEMINI_SKILLS).skills(snapshot, { start: "." }))).toEqual([
    ".fork/skills/ship/SKILL.md",
  ]);
  expect(paths(subagentLoader(fork, GEMINI_SUBAGENTS).subagents(snapshot, { start: "." }))).toEqual([
    ".fork/agents/ship.md",
  ]);
});

test("a skill is refused a subagent's cause, under which no rule would find it", () => {
  expect(() => lossIn({ kind: "skill", path: "SKILL.md" }, "subagent-all-denied", {})).toThrow("subagent-all-denied");
});

test("an inventory has the losses of its own agent, of every kind", async () => {
  const plan = await planFor(
    { value: { agents: ["claude-code", "gemini"] }, name: "config", file: "/repo/config" },
    {},
  );
  const files = {
    "CLAUDE.md": "@docs/gone.md\n",
    ".claude/agents/ship.md": MARKDOWN.replace("description", "Description"),
    ".gemini/agents/sail.md": `\n${MARKDOWN}`,
  };
  const project = projectOf(snapshotOf(files), plan);
  const causesOf = (id) => project.inventory(id).losses.map(({ cause }) => cause);
  expect(causesOf("claude-code").sort()).toEqual(["broken-import", "subagent-description"]);
  expect(causesOf("gemini")).toContain("subagent-block");
});

test("Codex is sent the descriptions of skills only where a config asks for them", () => {
  const { loader } = AGENTS.find(({ id }) => id === "codex");
  const files = {
    ".agents/skills/ship/SKILL.md": MARKDOWN,
    "pkg/.codex/config.toml": "features.omit_skill_descriptions = false\n",
  };
  const described = (start) => loader.skills(snapshotOf(files), { start }).map(({ description }) => description);
  expect([described("."), described("pkg")]).toEqual([[null], ["Ships it."]]);
});
