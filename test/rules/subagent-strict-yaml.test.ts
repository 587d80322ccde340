import { CODER, ruleCases, subagentFile } from "../support/rule-cases.ts";

const described = (text, rest = "") => ({ [CODER]: subagentFile(rest, `name: coder\ndescription: ${text}\n`) });

ruleCases("subagent-strict-yaml", {
  silent: {
    "a quoted colon": described('"Use when: due"'),
    "a full-width colon in the text": described("用途：レビュー"),
  },
  reports: {
    "a colon": {
      files: described("Use when: due"),
      at: `${CODER}:3:14`,
      says: /not valid YAML/,
      fixed: described('"Use when: due"'),
    },
    "examples on one line": {
      files: described('Use: <example>user: "it\'s due"\\n</example>'),
      at: `${CODER}:3:14`,
      says: /quotes/,
      fixed: described("'Use: <example>user: \"it''s due\"\\n</example>'"),
    },
    "a # that only the repair kept": {
      files: described("Fixes #12", "note: see: this\n"),
      at: `${CODER}:3:14`,
      says: /YAML/,
      fixed: described('"Fixes #12"', 'note: "see: this"\n'),
    },
    "a comment on tools, which becomes a comment again": {
      files: described("Use when: due", "tools: Read # not Bash\n"),
      at: `${CODER}:3:14`,
      says: /grants Bash/,
      fixed: described('"Use when: due"', "tools: Read # not Bash\n"),
    },
    tabs: {
      files: described("Writes code.", "tools:\n\t- Read\n"),
      at: `${CODER}:5:1`,
      says: /Indent with spaces/,
      fixed: described("Writes code.", "tools:\n  - Read\n"),
    },
  },
});
