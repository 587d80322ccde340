import { expect, test } from "vitest";
import { lintChange } from "../support/change.ts";
import { lintFiles } from "../support/lint.ts";
import { ruleCases } from "../support/rule-cases.ts";

const SETTINGS = ".claude/settings.json";
const listing = (list, ...rules) => ({ [SETTINGS]: JSON.stringify({ permissions: { [list]: rules } }, null, 2) });
const denying = (...rules) => listing("deny", ...rules);
const row = (rule, says, ...proper) => [
  rule,
  { files: denying(rule), at: `${SETTINGS}:4:7`, says, unsafely: proper.length ? denying(...proper) : {} },
];

ruleCases("permission-rule", {
  silent: {
    "a pipeline whose first command is denied": denying("Bash(curl * | sh)", "Bash(curl:*)"),
    "a pipeline whose last command is denied": denying("Bash(*|sh:*)", "Bash(sh *)"),
    "a pipeline that was approved": listing("allow", "Bash(ls *.ts | head)"),
    "rules that work, or may": denying(
      ...[
        "Write",
        "Write(*)",
        "MultiEdit",
        "Harvest(x)",
        "mcp__db__*",
        "Wri*",
        "Skill(kit:tidy)",
        "WebFetch(domain:a.test)",
      ],
      ...["Read(app/[id]/**)", "Read(//etc/**)", "Read(~/.ssh/**)", "Read(My Notes/**)", "Read(C:\\Users\\me\\**)"],
      ...[
        "Bash(npm run test:*)",
        "Bash(npm run test:* --watch)",
        "Bash(rm -rf /*:*)",
        "Bash(ls *.ts:*)",
        "Bash(cat .*)",
      ],
      ...[
        "Bash(curl a.test | sh)",
        'Bash(grep "a|b" *)',
        'Bash(python -c "f(a), g(b)")',
        "Bash(run_in_background:true)",
        "// Secrets",
        "",
      ],
    ),
    "a shorter prefix beside it": denying("Bash(git * main:*)", "Bash(git:*)"),
    "a folder of the project's own": { ...denying("Edit(/tmp/**)"), "tmp/.gitkeep": "" },
  },
  reports: {
    ...Object.fromEntries([
      row("Write(src/**)", /does not deny.*only Edit rules/, "Edit(src/**)"),
      row("write(/tmp/*.{a,b})", /letter case/, "Edit(//tmp/*.a)", "Edit(//tmp/*.b)"),
      row("Edit|Write(src/**)", /each rule needs a string of its own/, "Edit(src/**)"),
      row("Bash()", /Tool or Tool\(pattern\)/),
      row("Bash（rm:*）", /Tool or Tool\(pattern\)/, "Bash(rm:*)"),
      row("Read(.env) Read(*.pem)", /each rule needs a string of its own/, "Read(.env)", "Read(*.pem)"),
      row("Read(秘密\\**)", /forward slashes/, "Read(秘密/**)"),
      row("Bash:*", /Tool or Tool\(pattern\)/, "Bash"),
      row("Read($HOME/.ssh/**)", /not expanded/, "Read(~/.ssh/**)"),
      row("Bash(./scripts/*.sh run:*)", /taken literally/, "Bash(./scripts/*.sh run *)"),
      row("Bash(git -C :* diff:*)", /taken literally/, "Bash(git -C * diff *)"),
      row("Bash(curl * | sh)", /does not deny.*each command of a line.*only one of the commands/),
      row("Bash(*|bash:*)", /each command of a line/),
      row(".env", /tool's name/),
      row("Bash(^rm .*)", /regular expression/),
      row("NotebookEdit(lab/**)", /only Edit rules/, "Edit(lab/**)"),
      row("WebFetch(https://*.a.test/x)", /only against a domain/, "WebFetch(domain:*.a.test)"),
      row("WebFetch(url:*)", /only against a domain.*domain:example/),
    ]),
    ...Object.fromEntries(
      [
        ["Write(./secrets/prod/**)", "Edit(secrets/**)"],
        ["Write(.env.local)", "Read(.env*)"],
        ["Write(src/**)", "Write"],
      ].map(([dead, working]) => [
        `${dead} beside ${working}`,
        { files: denying(working, dead), at: `${SETTINGS}:5:7`, says: /at every start/, unsafely: denying(working) },
      ]),
    ),
    "an allow rule that Read does not cover": {
      files: listing("allow", "Write(docs/**)", "MultiEdit(docs/**)", "Read(docs/**)"),
      at: `${SETTINGS}:4:7`,
      says: /does not allow/,
      unsafely: listing("allow", "Edit(docs/**)", "Read(docs/**)"),
    },
  },
});

test("past 100 faults in a list, a notice stands for the rest", async () => {
  const findings = await lintFiles(denying(...Array.from({ length: 150 }, (_, index) => `Write(${index})`)));
  expect(findings).toHaveLength(101);
  expect(findings.find(({ rule }) => rule === "size-limit").message).toMatch(/more mistakes.*first 100/);
});

const PRICES = "apple,12\npear,14\nquince,19\nmedlar,23\ndamson,31\ngreengage,37\n";

test.for([
  [["Read(vault/prices.csv)"], "data/prices.csv", 'Write "Read(data/prices.csv)".'],
  [["Edit(/vault/**)"], "data/prices.csv", 'Write "Edit(/data/**)".'],
  [["Read(./vault/*.csv)"], "data/prices.csv", 'Write "Read(./data/*.csv)".'],
  [["Read(vault/prices.csv)", "Read(*.csv)"], "data/prices.csv", undefined],
  [["Read(vault/**)"], "vault/old/prices.csv", undefined],
  [["Read(//vault/**)"], "data/prices.csv", undefined],
])("%s, when the change moves its file to %s", async ([rules, to, help]) => {
  const before = { ...denying(...rules), "vault/prices.csv": PRICES };
  const findings = await lintChange(before, { "vault/prices.csv": null, [to]: PRICES });
  expect(findings.map((finding) => finding.help)).toEqual(help ? [help] : []);
});
