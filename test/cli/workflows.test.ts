// Runs the shell steps of the example workflows as GitHub's runner would, but for the install.
import { readFileSync } from "node:fs";
import { delimiter } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { consumer } from "../install/consumer.ts";

const stepsOf = (name) =>
  parse(readFileSync(`docs/examples/${name}.yml`, "utf8")).jobs["pull-request"].steps.filter(
    (step) => step.run && step.name !== "Install",
  );

test("a pull request with too many errors fails, says what is hidden, and still gets its summary", () => {
  const steps = stepsOf("github-actions");
  expect(stepsOf("github-actions-no-package-json")).toEqual(steps);
  const repo = consumer({ packages: ["lint-instructions"] });
  repo.stage({ "CLAUDE.md": Array.from({ length: 11 }, (_, index) => `@docs/${index}.md\n`).join("") }).commit();
  const env = {
    BASE: "HEAD~",
    GITHUB_STEP_SUMMARY: repo.path(".git/summary"),
    PATH: repo.path("node_modules/.bin") + delimiter + process.env.PATH,
  };
  const [lint, summary] = steps.map(({ run }) => repo.run("bash", ["-ec", run], { env }));
  expect([lint.status, summary.status, steps[1].if]).toEqual([1, 0, expect.stringContaining("!cancelled()")]);
  expect(lint.stdout.match(/^::error /gm)).toHaveLength(12);
  expect(lint.stdout).toMatch(/\n::notice title=lint-instructions::GitHub shows only 10 .* 2 more errors\.\n$/);
  expect(repo.onDisk(".git/summary")).toMatch(/^\*\*lint-instructions\*\*: 12 errors\..*\|\n\n.*Claude Code/s);
});
