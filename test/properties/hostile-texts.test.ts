// No input may make a model throw or hang. The limit on CPU time is generous: what it catches takes minutes.

import { expect, test } from "vitest";
import { RULES } from "../../rules/index.ts";
import { AGENTS } from "../../src/agents/index.ts";
import { lintSnapshot } from "../../src/engine/lint.ts";
import { rule } from "../agents/others.ts";
import { snapshotOf } from "../support/memory.ts";
import { PLAN, planned } from "../support/project.ts";

const MAX_CPU_SECONDS = 20;

const agents = AGENTS.filter(({ id }) => id !== "claude-code");
const TEXTS = ["AGENTS.md", "GEMINI.md", ".cursor/rules/a.mdc", ".github/instructions/a.instructions.md"];
const SETTINGS = [".codex/config.toml", ".gemini/settings.json", "opencode.json", ".aider.conf.yml"];
const LONG_NAME = `${"a".repeat(200)}/${"a".repeat(200)}.ts`;

const each = (paths, text) => Object.fromEntries(paths.map((path) => [path, text]));
const filled = (unit, head = "", length = 1_000_000) => head + unit.repeat(length / unit.length);
const fanOut = (hop) => Array.from({ length: 20 }, (_, index) => `@h${hop}-${index}.md`);
const withGlob = (glob) => ({
  ...each(TEXTS, `${rule(`globs: ${glob}\napplyTo: "${glob}"`)}@./${glob}`),
  "opencode.json": JSON.stringify({ instructions: [glob] }),
  ".gemini/settings.json": JSON.stringify({ context: { fileName: glob } }),
});

const repositories = {
  ...Object.fromEntries(
    [
      "a",
      " ",
      "\n",
      "`",
      "` @a ",
      "<!--",
      "<!-- system ",
      "@",
      "@a.md ",
      "@./a/",
      "cat ",
      "curl $",
      "never write ",
    ].map((unit) => [`text full of ${JSON.stringify(unit)}`, each(TEXTS, filled(unit))]),
  ),
  "one word, then spaces": each(TEXTS, filled(" ", "register cat translate <")),
  "a path of dots": each(TEXTS, `@a${".".repeat(1e6)}b`),
  "ever shorter runs of backticks": each(
    TEXTS,
    Array.from({ length: 1400 }, (_, n) => "`".repeat(1400 - n)).join(" @a "),
  ),
  "a header of spaces": each(TEXTS, rule(filled(" ", "globs: a\napplyTo: *a", 60_000).concat("b"))),
  "nested settings": each(SETTINGS, filled("[", "project_a = ", 100_000)),
  "imports that fan out": {
    ...each(TEXTS, fanOut(0).join(" ")),
    ...Object.assign(
      {},
      ...[...Array(9).keys()].map((hop) =>
        each(
          fanOut(hop).map((word) => word.slice(1)),
          fanOut(hop + 1).join(" "),
        ),
      ),
    ),
  },
  "imports through linked folders": {
    ...each(TEXTS, "@a/GEMINI.md @b/GEMINI.md"),
    ...each(["a", "b"], { symlink: "." }),
  },
  "a glob that backtracks": withGlob(`${"*a".repeat(30)}b`),
  "a glob that backtracks a little": withGlob("**/**/**/*a*a*ab"),
  "a brace bomb": withGlob(`${"{a,a}".repeat(50)}{1..999999999}`),
  "nested repeats": withGlob("**/+(+(a|a))b"),
  "symlink loops": Object.fromEntries(
    [...TEXTS, ...SETTINGS].map((path) => [path, { symlink: path.split("/").at(-1) }]),
  ),
  "files too large to read": each([...TEXTS, ...SETTINGS], { text: "", padTo: 5e6 }),
  "files not yet fetched": each([...TEXTS, ...SETTINGS], ""),
};

test.each(Object.keys(repositories))("%s", (name) => {
  const start = process.cpuUsage();
  const snapshot = snapshotOf({ ...repositories[name], [LONG_NAME]: "" });
  for (const agent of agents) agent.load(snapshot, { start: ".", read: LONG_NAME });
  const plan = { ...PLAN, agents: agents.map(({ id }) => id), rules: RULES.map(planned) };
  // No more than one finding for each import that fans out, however many routes lead to it.
  expect(lintSnapshot(snapshot, plan).drafts.length).toBeLessThan(9 * 20 * 20);
  const { user, system } = process.cpuUsage(start);
  expect((user + system) / 1e6).toBeLessThan(MAX_CPU_SECONDS);
});
