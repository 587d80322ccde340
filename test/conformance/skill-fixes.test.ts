// Each kind of fix to a skill, recorded before and after with the real agent.
import { expect, test } from "vitest";
import { readCases } from "../../conformance/case.ts";
import { fixFiles } from "../support/lint.ts";

const cases = new Map(readCases().map((recorded) => [recorded.id, recorded]));
const pairs = [...cases.keys()].flatMap((id) => {
  const name = /^mend-skill-(.*)-before$/.exec(id)?.[1];
  return name ? [{ name, before: cases.get(id), after: cases.get(`mend-skill-${name}-after`) }] : [];
});

const offered = ({ observed }) => ({ ...observed.descriptions, ...observed.listing, ...observed.listingLater });

test.for(pairs)("$name: the fix gives what was recorded, and that works", async ({ before, after }) => {
  const { files, findings } = await fixFiles(before.files, { unsafe: true, config: { agents: [before.agent] } });
  expect(files).toEqual(after.files);
  expect(findings).toEqual([]);
  // Codex sent no descriptions, and a skill that is kept for people is not offered.
  const wanted = before.agent === "codex" ? { ship: "" } : (after.meant ?? {});
  expect(offered(before)).not.toEqual(wanted);
  expect(offered(after)).toEqual(wanted);
});
