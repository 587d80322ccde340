import { expect, test } from "vitest";
import { GUIDE, modelOf, rule } from "./others.ts";

const { loaded, later, skipped, reports, fixed } = modelOf("windsurf");
const [OLD, NEW] = [".windsurf/rules/a.md", ".devin/rules/a.md"];

test("both folders load, as their triggers say", () => {
  const files = {
    "AGENTS.md": GUIDE,
    "AGENTS.local.md": GUIDE,
    "db/AGENTS.md": GUIDE,
    [NEW]: rule("trigger: always_on"),
    [OLD]: rule("trigger: glob\nglobs: **/*.sql"),
  };
  expect(loaded(files)).toEqual(["AGENTS.md", "AGENTS.local.md", NEW]);
  expect(later(files, { read: "db/a.sql" })).toEqual([OLD, "db/AGENTS.md"]);
  expect(later(files, { read: "a.ts" })).toEqual([]);
});

test("the newer global rules hide the older", () => {
  expect(skipped({ ".devin/global_rules.md": GUIDE, ".windsurf/global_rules.md": GUIDE })).toEqual({
    ".windsurf/global_rules.md": "hidden by .devin/global_rules.md",
  });
});

test("scope: a glob trigger needs globs", () => {
  expect(reports("rule-scope", { [NEW]: rule("trigger: glob") })).toMatchObject([{ text: "trigger" }]);
  expect(fixed("rule-scope", { [NEW]: rule("trigger: glob\npaths: db/**") })).toEqual({
    [NEW]: rule("trigger: glob\nglobs: db/**"),
  });
});

test("scope: nothing is claimed of an unknown trigger", () => {
  expect(reports("rule-scope", { [NEW]: rule("trigger: sometimes"), [OLD]: GUIDE })).toEqual([]);
});

test("scope: renames a .mdc rule", () => {
  expect(fixed("rule-scope", { [`${NEW}c`]: GUIDE }, { safety: "unsafe" })).toEqual({
    [`${NEW}c`]: null,
    [NEW]: GUIDE,
  });
});

test("legacy-location", () => {
  const moved = fixed("no-legacy-location", { [OLD]: GUIDE, ".windsurfrules": "Old." }, { safety: "unsafe" });
  expect(moved).toEqual({ [OLD]: null, [NEW]: GUIDE, ".windsurfrules": null, "AGENTS.md": "Old." });
});
