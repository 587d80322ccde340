import { beforeAll, expect, test } from "vitest";
import { Repo } from "../support/repo.ts";
import { CODER, cloneOf, expectRefusal, expectSuccess, FAULTY, README, SHADOWED } from "./fixtures.ts";

let origin: Repo;
beforeAll(() => {
  origin = Repo.create({ committed: SHADOWED });
  origin.git("branch", "-m", "trunk");
  origin.git("branch", "release/1");
  origin.git("tag", "-am", "One", "v1");
  origin.git("checkout", "-qb", "topic");
  origin.stage({ [CODER]: FAULTY }).commit();
  origin.stage(README).commit();
});

const SHALLOW = ["--depth=1"];

test.each([
  ["origin/trunk", SHALLOW, "origin/trunk"],
  ["origin/trunk", ["--single-branch"], "origin/trunk"],
  ["origin/trunk", [...SHALLOW, "--no-single-branch"], "origin/trunk"],
  ["refs/remotes/origin/release/1", SHALLOW, "refs/remotes/origin/release/1"],
  ["up/trunk", [...SHALLOW, "--origin=up"], "up/trunk"],
  ["HEAD~2", SHALLOW, "HEAD~2"],
  ["v1", SHALLOW, "v1"],
  ["release/1", SHALLOW, "origin/release/1"],
])("--since %s in a clone made with %j gives a fetch command that works", (ref, options, refAfter) => {
  const clone = cloneOf(origin, ...options);
  const refusal = clone.cli(["--since", ref]);
  expectRefusal(refusal, /git fetch/);
  expect(refusal.stderr).toContain(refAfter);
  expectSuccess(clone.run("sh", ["-c", /git fetch.*/.exec(refusal.stderr)[0]]));
  expect(clone.json(["--since", refAfter]).rules).toEqual(["subagent-tools-wildcard"]);
});

test("a branch that only the remote has is named", () => {
  expectRefusal(cloneOf(origin).cli(["--since", "trunk"]), /--since origin\/trunk/);
});

test.each(["nope", "--output=x", "", "HEAD:AGENTS.md"])(
  "%j, with no remote, is refused with no fetch command",
  (ref) => {
    const refusal = origin.cli([`--since=${ref}`]);
    expectRefusal(refusal, /no commit called/);
    expect(refusal.stderr).not.toContain("git fetch");
  },
);

test("unrelated histories are refused", () => {
  const clone = cloneOf(origin);
  clone.git("checkout", "-q", "--orphan", "fresh");
  expectRefusal(clone.cli(["--since", "origin/trunk"]), /no commit in common/);
});
