import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { expect, test } from "vitest";
import { Repo } from "../support/repo.ts";
import { FAULTY, GUIDE, NOTES, RESTAGE, SHADOWED } from "./fixtures.ts";

/** The git commands of one run, in a repository with so many faulty packages and an old fault. */
function commandsOf(args, packageCount) {
  const packages = Array.from({ length: packageCount }, (_, n) => [
    [`p${n}/AGENTS.md`, `${GUIDE}${n}\n`],
    [`p${n}/CLAUDE.md`, `@./notes.md\n\n${n}\n`],
    [`p${n}/notes.md`, `${NOTES}${n}\n`],
    [`p${n}/.claude/agents/coder.md`, `${FAULTY}${n}\n`],
  ]);
  const repo = Repo.create({ committed: SHADOWED, staged: Object.fromEntries(packages.flat()) });
  const git = repo.run("sh", ["-c", "command -v git"]).stdout.trim();
  const bin = new Repo().write({ git: `#!/bin/sh\necho "$1" >> "{{REPO}}/log"\nexec "${git}" "$@"\n` });
  chmodSync(bin.path("git"), 0o755);
  const { fixed } = repo.json(args, { env: { PATH: bin.directory + delimiter + process.env.PATH } });
  expect(fixed.length).toBeGreaterThanOrEqual(2 * packageCount);
  return bin.onDisk("log").trim().split("\n").sort();
}

test.each([[["--fix"]], [["--since", "HEAD", "--fix"]], [RESTAGE]])(
  "%j runs the same git commands for 30 packages as for 2",
  (args) => {
    expect(commandsOf(args, 30)).toEqual(commandsOf(args, 2));
  },
);
