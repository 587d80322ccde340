// A name in a descriptor that the loader does not read would be a claim with nothing behind it.
import { describe, expect, test } from "vitest";
import { AGENTS } from "../../src/agents/index.ts";
import { itemsOf } from "../../src/model/agent.ts";
import { snapshotOf } from "../support/memory.ts";

const HEADER = "---\nname: probe\ndescription: Probes.\n---\nProbe.\n";
const TOML = 'name = "probe"\ndescription = "Probes."\ndeveloper_instructions = "Probe."\n';

describe.each(AGENTS)("$name reads", ({ loader, guides, personal = [], skills, commands, subagents }) => {
  const arrivals = (files) =>
    itemsOf(loader, snapshotOf(files), { start: "." }).filter(({ status }) => status === "loaded");
  const pathsOf = (files) => arrivals(files).map(({ path }) => path);

  test.each([...guides, ...personal.filter((name) => name.endsWith(".md"))])("the guide %s", (path) => {
    expect(pathsOf({ [path]: "Be brief.\n" })).toEqual([path]);
  });

  test.each(skills?.folders ?? [])("skills in %s", (folder) => {
    const path = `${folder}/probe/SKILL.md`;
    expect(pathsOf({ [path]: HEADER })).toEqual([path]);
  });

  test.each([...(commands?.folders ?? []), ...(subagents?.folders ?? []), ...(subagents?.borrowed ?? [])])(
    "%s",
    (folder) => {
      expect(pathsOf({ [`${folder}/probe.md`]: HEADER, [`${folder}/probe.toml`]: TOML })).toHaveLength(1);
    },
  );

  test("skills only if its descriptor says where", () => {
    expect(loader.skills !== undefined).toBe(skills !== undefined);
  });
});
