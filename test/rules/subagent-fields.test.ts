import { CODER, ruleCases, subagentFile } from "../support/rule-cases.ts";

const row = (fields, at, says) => ({ files: { [CODER]: subagentFile(fields) }, at: `${CODER}:${at}`, says });
const described = (text) => ({ [CODER]: subagentFile("", `name: coder\ndescription: ${text}\n`) });

ruleCases("subagent-fields", {
  silent: {
    "valid values": {
      [CODER]: subagentFile("color: blue\neffort: 3\nmaxTurns: 5\nmemory: project\nmodel: Sonnet[1m]\n"),
    },
    "a full model id, or a gateway's": {
      [CODER]: subagentFile("model: claude-sonnet-4-5\n"),
      ".claude/agents/b.md": subagentFile("model: gpt-5\n", "name: b\ndescription: B.\n"),
    },
    "unknown keys": { [CODER]: subagentFile("version: 2\nauthor: web\nmode: subagent\n") },
    "a # with no space before it": described("Writes C#."),
    "a comment on a line of its own": described("Writes code.\n  # tools: Bash"),
    "an anchor that is used": described("&text Writes code.\nsummary: *text"),
    "a comment after quotes": described('"Writes code." # short'),
  },
  reports: {
    "a description that is cut": {
      files: described("Fixes #12 and its kin."),
      at: `${CODER}:3:20`,
      says: /reads only "Fixes"/,
      fixed: described('"Fixes #12 and its kin."'),
    },
    "a description that starts with a tag": {
      files: described("!important reviewer"),
      at: `${CODER}:3:14`,
      says: /reads only "reviewer"/,
      fixed: described('"!important reviewer"'),
    },
    color: row("color: magenta\n", "4:8", /ignores.*color must be one of red/),
    maxTurns: row("maxTurns: many\n", "4:11", /whole number/),
    "a misspelt alias": row("model: sonet\n", "4:8", /Write sonnet/),
    "an alias with a version": row("model: opus-4.5\n", "4:8", /Write opus/),
    "a misspelt key": {
      ...row("max_turns: 5\n", "4:1", /max_turns to maxTurns/),
      unsafely: { [CODER]: subagentFile("maxTurns: 5\n") },
    },
    "allowed-tools beside tools": row("tools: Read\nallowed-tools: Bash\n", "5:1", /Remove allowed-tools/),
  },
});
