// plugin-version with real git.
import { expect, test } from "vitest";
import { lint } from "../../src/index.ts";
import { Repo } from "../support/repo.ts";

const skill = (body) => ({ "kit/skills/prune/SKILL.md": `---\ndescription: Prunes.\n---\n${body}\n` });
const manifest = (version) => ({ "kit/.claude-plugin/plugin.json": JSON.stringify({ name: "kit", version }) });
const plugins = [{ name: "kit", source: "./kit" }];
const MARKETPLACE = {
  ".claude-plugin/marketplace.json": JSON.stringify({ name: "shop", owner: { name: "Us" }, plugins }),
};

test("history counts from the last new version, a branch counts as one change, and a commit is no release", async () => {
  const repo = Repo.create({ committed: { ...MARKETPLACE, ...manifest("1.0.0"), ...skill("A.") } });
  const commit = (files) => repo.stage(files).git("commit", "-qm", "change");
  const rulesOf = async (options) => (await lint({ cwd: repo.directory, ...options })).findings.map(({ rule }) => rule);

  commit({ ...manifest("1.0.1"), ...skill("B.") });
  expect(await rulesOf({ history: true })).toEqual([]);
  commit(skill("C."));
  commit({ "README.md": "Hi.\n" });
  expect(await rulesOf({ history: true })).toEqual(["plugin-version"]);
  expect(await rulesOf({ since: "HEAD~2" })).toEqual(["plugin-version"]);
  expect(await rulesOf({ since: "HEAD~3", history: true })).toEqual([]);
  commit(skill("B."));
  expect(await rulesOf({ history: true })).toEqual([]);
  repo.stage(skill("D."));
  expect(await rulesOf({ staged: true })).toEqual([]);
});
