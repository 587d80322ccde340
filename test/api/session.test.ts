import { expect, test } from "vitest";
import { lint, openSession } from "../../src/index.ts";
import { Repo } from "../support/repo.ts";
import { BRIDGED, CODER, subagentFile } from "../support/rule-cases.ts";

const rulesOf = ({ findings }) => findings.map(({ rule, path }) => `${rule} ${path}`);

async function open(files) {
  const repo = Repo.create({ committed: { ...BRIDGED, [CODER]: subagentFile(""), ...files } });
  return { repo, session: await openSession({ cwd: repo.directory }) };
}

test("unsaved text is linted, across files, until it is taken off", async () => {
  const { repo, session } = await open();
  session.overlay(".claude/agents/new.md", subagentFile(""));
  expect(rulesOf(await session.lint())).toEqual(["subagent-unique-name .claude/agents/new.md"]);
  expect(rulesOf(await session.lint({ since: "HEAD" }))).toEqual(["subagent-unique-name .claude/agents/new.md"]);
  session.overlay(".claude/agents/new.md");
  expect([rulesOf(await session.lint()), repo.status()]).toEqual([[], ""]);
});

test("loads and inspect see it too, and through a symlink it is the target's", async () => {
  const { session } = await open({ "CLAUDE.md": { symlink: "AGENTS.md" } });
  session.overlay("CLAUDE.md", "Twelve bytes");
  expect((await session.loads({ agents: ["codex"] })).agents[0].files).toMatchObject([
    { path: "AGENTS.md", bytes: 12 },
  ]);
  expect(await session.inspect((project) => project.inventory("codex").items[0].text)).toBe("Twelve bytes");
});

test("a fix of unsaved text gives a patch, and never replaces what is on disk", async () => {
  const { repo, session } = await open();
  session.overlay(CODER, subagentFile("tools: read\n"));
  expect((await session.fix({ dryRun: true })).patch).toContain("+tools: Read");
  await expect(session.fix()).rejects.toThrow(/left alone/);
  expect(repo.onDisk(CODER)).toBe(subagentFile(""));
});

test("no fix is written for a file that was never saved", async () => {
  const { repo, session } = await open({ "pkg/a.ts": "" });
  session.overlay("pkg/AGENTS.md", "Use litres.\n");
  await expect(session.fix()).rejects.toThrow("pkg/AGENTS.md has unsaved text");
  expect(repo.status()).toBe("");
});

test("the disk and the config are read again on refresh", async () => {
  const { repo, session } = await open();
  await session.lint();
  repo.write({ [CODER]: subagentFile("tools: read\n") });
  await session.refresh();
  expect(rulesOf(await session.lint())).toEqual([`subagent-tools ${CODER}`]);
  repo.write({ ".lint-instructionsrc": 'rules: { subagent-tools: "off" }\n' });
  await session.refresh();
  expect(rulesOf(await session.lint())).toEqual([]);
});

test("a result holds only its documented fields, and a finding its range and its edits", async () => {
  const { directory: cwd } = Repo.create({ staged: { [CODER]: subagentFile("tools: read\n") } });
  const range = { line: 4, column: 8, endLine: 4, endColumn: 12 };
  expect(await lint({ cwd })).toStrictEqual({
    findings: [
      {
        ...{ rule: "subagent-tools", severity: "error", path: CODER, ...range, related: [], fix: "safe" },
        ...{ message: expect.any(String), help: expect.any(String) },
        changes: [{ kind: "edit", path: CODER, edits: [{ start: 49, end: 53, text: "Read", ...range }] }],
      },
    ],
    fixed: [],
  });
});
