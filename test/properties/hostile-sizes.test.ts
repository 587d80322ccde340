// Input that is meant to be slow or large. The caps are there to stop a hang or a blow-up, not to measure speed.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { CODER, subagentFile } from "../../rules/support/examples.ts";
import { CLI, Repo } from "../support/repo.ts";

const MAX_CPU_SECONDS = 30;
const MAX_MEGABYTES = 400;
const HANG_SECONDS = 180;
const REPORT_USAGE = `data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))`;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const aliasBomb = [
  "a0: &a0 [x, x]",
  ...times(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`),
  "tools: *a40\n",
].join("\n");
const claudeMd = (text) => ({ "CLAUDE.md": text });
const MEGA = 1 << 20;

// Each gives its files, and the rule that must report, if one must.
const CASES = {
  "a 100 MB CLAUDE.md": () => [claudeMd(Buffer.alloc(100 * MEGA, "Plan first.\n")), "size-limit"],
  "a YAML alias bomb": () => [{ [CODER]: subagentFile(aliasBomb) }, "size-limit"],
  "a YAML value that holds itself": () => [
    { [CODER]: subagentFile("tools: &a [*a, *a]\nhooks: &b { PreToolUse: [*b] }\ncolor: *a\n") },
    "subagent-frontmatter",
  ],
  "deeply nested YAML": () => [
    { [CODER]: subagentFile(`a: ${"[".repeat(100_000)}${"]".repeat(100_000)}\n`) },
    "size-limit",
  ],
  "a great many broken fields": () => [{ [CODER]: subagentFile(times(15_000, (n) => `k${n}: a:\n`).join("")) }],
  "a great many tools": () => [
    { [CODER]: subagentFile(`tools: Read, ${times(20_000, (n) => `tool${n}`).join(", ")}\n`) },
    "subagent-unknown-tool",
  ],
  "deeply nested JSON": () => [{ ".claude/settings.json": "[".repeat(MEGA) }, "claude-settings"],
  "deeply nested quotes": () => [claudeMd(`${"> ".repeat(100_000)}@a.md\n`), "size-limit"],
  "deeply nested lists": () => [claudeMd(times(1500, (n) => `${"  ".repeat(n)}- @a\n`).join(""))],
  "unclosed emphasis": () => [claudeMd(`${"*a ".repeat(300_000)}@a.md\n`)],
  "unclosed links": () => [claudeMd(`${"[a](".repeat(200_000)} @a.md\n`)],
  "unclosed comments": () => [claudeMd(`${"<!--".repeat(500_000)} lint-instructions-disable @a.md\n`)],
  "one line of blanks": () => [
    {
      ...claudeMd(`a${" ".repeat(3 * MEGA)}b @a\n`),
      "AGENTS.md": `${"\n".repeat(3 * MEGA)}x`,
      [CODER]: `${" ".repeat(MEGA - 99)}x`,
    },
    "subagent-frontmatter",
  ],
  "a million at signs": () => [claudeMd(" @a.md".repeat(600_000)), "size-limit"],
  "thousands of broken imports": () => [claudeMd(times(9000, (n) => `@gone-${n}.md `).join("")), "import-resolves"],
  "an import graph that doubles at each hop": () => {
    const next = (n) => `@./a${n}.md @./b${n}.md\n`.repeat(50);
    const hops = times(30, (n) => [
      [`a${n}.md`, next(n + 1)],
      [`b${n}.md`, next(n + 1)],
    ]).flat();
    return [{ ...Object.fromEntries(hops), ...claudeMd(next(0)), "GEMINI.md": next(0) }, "import-resolves"];
  },
  "symlinks that double at each level": () => {
    const links = times(25, (n) => ["a", "b"].map((name) => [`d${n}/${name}`, { symlink: `../d${n + 1}` }])).flat();
    return [
      {
        ...Object.fromEntries(links),
        "d25/r.md": "Rule.\n",
        ".claude/rules": { symlink: "../d0" },
        ".claude/agents/loop": { symlink: ".." },
      },
    ];
  },
  "a .gitignore that backtracks": () => [
    {
      ".gitignore": `${"*a".repeat(25)}b\n`,
      [`${"a".repeat(60)}/${"a/".repeat(25)}CLAUDE.local.md`]: "Mine.\n",
    },
    "override-files-gitignored",
  ],
  "an import of a very deep path": () => [
    { ".gitignore": "**/d/**/d/**/b\n", "d/k": "", ...claudeMd(`@${"d/".repeat(2000)}x.md\n`) },
    "import-resolves",
  ],
  "a config whose globs backtrack": () => [
    {
      ".lint-instructionsrc": JSON.stringify({ ignore: [`${"*a".repeat(25)}b`] }),
      [`${"a".repeat(60)}/CLAUDE.md`]: "Plan.\n",
    },
  ],
};

test.for(Object.entries(CASES))("%s ends with a report, and hides no other finding", ([, make]) => {
  const [files, rule] = make();
  const repo = Repo.create({ staged: { ...files, ".mcp.json": "{,}" } });
  for (const args of [["--staged", "--diff"], [], ["loads"]]) {
    const options = {
      cwd: repo.directory,
      encoding: "utf8",
      timeout: HANG_SECONDS * 1000,
      killSignal: "SIGKILL",
      maxBuffer: 1 << 28,
    };
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      ["--import", REPORT_USAGE, CLI, ...args, "--format=json"],
      options,
    );
    expect(status, `${args}: ${stderr}`).not.toBeNull();
    const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.split("\n").at(-2));
    expect(maxRSS / 1024, `${args}`).toBeLessThan(MAX_MEGABYTES);
    expect((userCPUTime + systemCPUTime) / 1e6, `${args}`).toBeLessThan(MAX_CPU_SECONDS);
    if (args[0] === "loads") expect(JSON.parse(stdout).agents[0].agent).toBe("claude-code");
    else
      expect(JSON.parse(stdout).findings.map((finding) => finding.rule)).toEqual(
        expect.arrayContaining(["claude-settings", ...(rule ? [rule] : [])]),
      );
  }
});
