// A guide in a descriptor that the loader does not read would be a claim with nothing behind it.
// definitions.test.ts does the same for the folders of skills, commands and subagents.
import { describe, expect, test } from "vitest";
import { AGENTS } from "../../src/agents/index.ts";
import { snapshotOf } from "../support/memory.ts";

describe.each(AGENTS.filter(({ guides }) => guides.length > 0))("$name", ({ load, guides, personal = [] }) => {
  test.each([...guides, ...personal.filter((name) => name.endsWith(".md"))])("reads %s", (path) => {
    expect(load(snapshotOf({ [path]: "Be brief.\n" }), { start: "." })).toMatchObject([{ path, status: "loaded" }]);
  });
});
