import { CODER, GUIDE, ruleCases, subagentFile } from "../support/rule-cases.ts";

const utf16 = (text) => ({ base64: Buffer.from(`\uFEFF${text}`, "utf16le").toString("base64") });
const SHIFT_JIS = { base64: Buffer.from([0x61, 0x0a, 0x8b, 0x4b, 0x96, 0xf1, 0x0a]).toString("base64") };

ruleCases("file-encoding", {
  silent: {
    "UTF-8 with a BOM": { "CLAUDE.md": "\uFEFF規約\r\n" },
    "settings in UTF-16, which Claude Code reads": { ".claude/settings.json": utf16("{}") },
    "imported data": { "CLAUDE.md": "@prices.csv\n", "prices.csv": SHIFT_JIS },
  },
  reports: {
    "an import in UTF-16, as one fault": {
      files: { "AGENTS.md": GUIDE, "CLAUDE.md": utf16("@AGENTS.md\r\n") },
      at: "CLAUDE.md:1:1",
      says: /it is UTF-16/,
    },
    "a subagent in UTF-16, as one fault": {
      files: { [CODER]: utf16(subagentFile("")) },
      at: `${CODER}:1:1`,
      says: /UTF-16/,
    },
    "Shift-JIS, which no other fix then touches": {
      files: { "AGENTS.md": GUIDE, "CLAUDE.md": SHIFT_JIS },
      at: "CLAUDE.md:2:1",
      says: /not UTF-8/,
      also: ["agents-md-imported"],
    },
    "a binary file": { files: { "CLAUDE.md": "PK\0\0" }, at: "CLAUDE.md:1:1", says: /NUL/ },
  },
});
