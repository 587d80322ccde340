// A loss that no rule asks for is never reported, and nothing else would say so.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RULES } from "../../rules/index.ts";
import { lintProject } from "../../src/engine/lint.ts";
import { projectOf } from "../../src/engine/project.ts";
import { planFor } from "../../src/session/core.ts";
import { snapshotOf } from "../../src/testing/memory.ts";

/** With every rule on, and only these agents in use. */
async function emptyProject(agents) {
  const rules = Object.fromEntries(RULES.map(({ name }) => [name, "warn"]));
  const plan = await planFor({ value: { agents, rules }, name: "config", file: "/repo/config" }, {});
  return { plan, project: projectOf(snapshotOf({}, {}), plan) };
}

const AGENTS = (await emptyProject(["codex"])).project.knownAgents;

async function causesAskedOf(id) {
  const { plan, project } = await emptyProject([id]);
  const asked = new Set();
  project.losses = (...causes) => {
    for (const cause of causes) asked.add(cause);
    return [];
  };
  lintProject(project, plan);
  return asked;
}

const DECLARED = readdirSync("src/model/losses").flatMap(
  (name) => readFileSync(`src/model/losses/${name}`, "utf8").match(/(?<=^ {2}")[a-z-]+(?=":)/gm) ?? [],
);

/** A loader that finds losses by prefix can give every declared cause that starts with it. */
const causesOf = ({ loader }) => [
  ...Object.keys(loader.losses ?? {}),
  ...DECLARED.filter((cause) => loader.lossesByPrefix?.[cause.split("-")[0]]),
];

test.for(AGENTS)("every cause that $id can give reaches a rule that runs for it", async (agent) => {
  const asked = await causesAskedOf(agent.id);
  expect(causesOf(agent).filter((cause) => !asked.has(cause))).toEqual([]);
});

test("every cause that a rule asks for is one that some agent can give", async () => {
  const given = new Set(AGENTS.flatMap(causesOf));
  const asked = await Promise.all(AGENTS.map(({ id }) => causesAskedOf(id)));
  expect([...new Set(asked.flatMap((causes) => [...causes]))].filter((cause) => !given.has(cause))).toEqual([]);
});
