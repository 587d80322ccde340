// Runs the shell steps of action.yml as GitHub's runner would, on shallow checkouts.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { AGENT_IDS } from "../../conformance/recorder/agents/index.ts";
import { PACKAGE, Repo } from "../support/repo.ts";

const read = (path) => parse(readFileSync(path, "utf8"));
const ACTION = read("action.yml");
const BROKEN = { "CLAUDE.md": "@AGENTS.md\n@gone.md\n" };

const actionPath = new Repo().write({ dist: { symlink: `${PACKAGE}/dist` } });
cpSync("scripts/action", actionPath.path("scripts/action"), { recursive: true });

/** Enough of GitHub's expressions for our steps: paths, `!= null` and `||`. */
function evaluate(text, context) {
  const source = /^\$\{\{ (.*) \}\}$/.exec(text)[1];
  const values = source.split(" || ").map((term) => {
    const [path, comparison] = term.split(" != ");
    const value = path.split(".").reduce((holder, key) => holder?.[key], context);
    return comparison ? value !== undefined : value;
  });
  return String(values.find(Boolean) ?? values.at(-1) ?? "");
}

function runAction(origin, { name, ref, event, inputs = {}, checkout = ref }) {
  const [workspace, temp] = [Repo.create(), new Repo()];
  workspace.git("remote", "add", "origin", pathToFileURL(origin.directory).href);
  workspace.git("fetch", "-q", "--depth=1", "origin", checkout);
  workspace.git("checkout", "-q", "FETCH_HEAD");
  const context = { inputs: { path: ".", ...inputs }, github: { event }, steps: {} };
  let last = {};
  for (const step of ACTION.runs.steps.filter(({ run }) => run)) {
    temp.write({ output: "", summary: "" });
    const env = {
      ...Object.fromEntries(Object.entries(step.env ?? {}).map(([key, text]) => [key, evaluate(text, context)])),
      GITHUB_ACTION_PATH: actionPath.directory,
      GITHUB_EVENT_NAME: name,
      GITHUB_OUTPUT: temp.path("output"),
      GITHUB_REF: ref,
      GITHUB_SERVER_URL: "https://example.com",
      GITHUB_SHA: shaOf(origin, ref),
      GITHUB_STEP_SUMMARY: temp.path("summary"),
    };
    last = workspace.run("bash", ["-eo", "pipefail", "-c", step.run], { env });
    if (last.status) break;
    const lines = temp.onDisk("output").split("\n");
    context.steps[step.id] = { outputs: Object.fromEntries(lines.map((line) => line.split("="))) };
  }
  return { ...last, summary: temp.onDisk("summary") };
}

const shaOf = (repo, ref) => repo.git("rev-parse", ref).trim();

/** main has an old error, and gets another after the pull request was opened. */
function withPullRequest(files) {
  const origin = Repo.create({ committed: { "AGENTS.md": "Use tabs.\n", "old/CLAUDE.md": "@old.md\n" } });
  origin.stage({ "CLAUDE.md": "@AGENTS.md\n" }).commit();
  const event = { pull_request: { base: { sha: shaOf(origin, "main") } } };
  origin.git("checkout", "-qb", "topic");
  origin.stage(files).commit();
  for (const text of ["1", "2"]) origin.stage({ "notes.txt": text }).commit();
  origin.git("checkout", "-q", "main");
  origin.stage({ "later/CLAUDE.md": "@later.md\n" }).commit();
  origin.git("checkout", "-q", "--detach");
  origin.git("merge", "-q", "--no-edit", "topic");
  origin.git("update-ref", "refs/pull/1/merge", "HEAD");
  return { origin, run: { name: "pull_request", ref: "refs/pull/1/merge", event } };
}

const filesIn = ({ stdout }) => [...new Set(stdout.match(/(?<=^::error file=)[^,]+/gm))].sort();

test("a pull request answers for its own errors alone, cannot turn a rule off, and gets a summary", () => {
  const config = { ".lint-instructionsrc.json": '{"rules":{"import-resolves":"off"}}' };
  const { origin, run } = withPullRequest({ ...BROKEN, ...config });
  for (const checkout of [run.ref, "topic"]) {
    const result = runAction(origin, { ...run, checkout });
    expect([result.status, filesIn(result)], result.output).toEqual([1, ["CLAUDE.md"]]);
    expect(result.summary).toMatch(/^\*\*lint-instructions\*\*: .*gone\.md.*\|\n\n.*Claude Code/s);
  }
});

test("a sound pull request passes, but not if its base is missing or it was never checked out", () => {
  const { origin, run } = withPullRequest({ "AGENTS.md": "Use spaces.\n" });
  expect(runAction(origin, run).status).toBe(0);
  const event = { pull_request: { base: { sha: "1".repeat(40) } } };
  expect(runAction(origin, { ...run, event, checkout: "topic" }).status).toBe(2);
  expect(runAction(origin, { ...run, name: "pull_request_target", ref: "refs/heads/main" }).status).toBe(2);
});

test("a push is compared with the commit before it, and a new branch is linted whole", () => {
  const { origin } = withPullRequest(BROKEN);
  const push = (before, inputs) =>
    runAction(origin, { name: "push", ref: "refs/heads/topic", event: { before }, inputs });
  expect(filesIn(push(shaOf(origin, "topic~3")))).toEqual(["CLAUDE.md"]);
  expect(filesIn(push("0".repeat(40)))).toEqual(["CLAUDE.md", "old/CLAUDE.md"]);
  expect(push("", { "max-warnings": "0 $(x)" }).stderr).toContain('not "0 $(x)"');
});

test("the GitLab recipe runs the target branch's copy, not the merge request's", () => {
  const [, recipe] = /## GitLab CI[\s\S]*?```yaml\n([\s\S]*?)```/.exec(readFileSync("docs/hooks-and-ci.md", "utf8"));
  const repo = Repo.create({ committed: { "AGENTS.md": "Use tabs.\n" } });
  repo.cli(["init"]);
  repo.git("add", "-A");
  repo.commit(["-n"]);
  const env = { CI_MERGE_REQUEST_DIFF_BASE_SHA: shaOf(repo, "HEAD"), TMPDIR: new Repo().directory };
  repo.git("rm", "-rq", ".lint-instructions");
  repo.stage(BROKEN).commit(["-n"]);
  const { status, stdout } = repo.run("bash", ["-ec", parse(recipe)["lint-instructions"].script.join("\n")], { env });
  expect([status, stdout]).toEqual([1, expect.stringContaining("gone.md")]);
});

test("actions are pinned, and no expression is pasted into a shell", () => {
  const workflows = readdirSync(".github/workflows").map((name) => read(`.github/workflows/${name}`));
  const steps = [ACTION.runs, ...workflows.flatMap(({ jobs }) => Object.values(jobs))].flatMap((job) => job.steps);
  expect(steps.filter(({ run, uses }) => (run ? run.includes("${{") : !/^\.\/$|@[0-9a-f]{40}$/.test(uses)))).toEqual(
    [],
  );
});

test("every agent that can be recorded is watched for drift", () => {
  expect(read(".github/workflows/drift.yml").jobs.record.strategy.matrix.agent).toEqual(AGENT_IDS.toSorted());
});
