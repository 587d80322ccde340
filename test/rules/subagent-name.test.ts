import { CODER, ruleCases, subagentFile } from "../support/rule-cases.ts";

const headed = (head) => subagentFile("", `${head}description: Writes code.\n`);
const GOOD = { [CODER]: subagentFile("") };

ruleCases("subagent-name", {
  silent: {
    "a name that differs from the file's": { [CODER]: headed("name: Code Writer\n") },
    "a Japanese name": { [CODER]: headed("name: 実装者\n") },
  },
  reports: {
    missing: { files: { [CODER]: headed("") }, at: `${CODER}:1:1`, says: /has no name/, fixed: GOOD },
    blank: {
      files: { [CODER]: headed("name: # to do\n") },
      at: `${CODER}:2:7`,
      says: /is empty/,
      fixed: { [CODER]: headed("name: coder # to do\n") },
    },
    "a key with a capital": {
      files: { [CODER]: headed("Name: writer\n") },
      at: `${CODER}:2:1`,
      says: /Name to name/,
      fixed: { [CODER]: headed("name: writer\n") },
    },
    "a file's name that YAML would take for a number": {
      files: { ".claude/agents/007.md": headed("") },
      at: ".claude/agents/007.md:1:1",
      says: /"007"/,
      fixed: { ".claude/agents/007.md": headed('name: "007"\n') },
    },
    "no fix without a description": {
      files: { [CODER]: "---\nmodel: opus\n---\n" },
      at: `${CODER}:1:1`,
      says: /no name/,
      also: ["subagent-description"],
    },
    "no fix that takes another's name": {
      files: { [CODER]: headed(""), ".claude/agents/other.md": subagentFile("") },
      at: `${CODER}:1:1`,
      says: /no other here has/,
    },
    "a colon": {
      files: { [CODER]: headed("name: team:coder\n") },
      at: `${CODER}:2:7`,
      says: /colon/,
      unsafely: { [CODER]: headed("name: team-coder\n") },
    },
    "a full-width colon": {
      files: { [CODER]: headed("name: team：coder\n") },
      at: `${CODER}:2:7`,
      says: /colon/,
      unsafely: { [CODER]: headed("name: team-coder\n") },
    },
    "a leading dash": {
      files: { [CODER]: headed("name: -coder\n") },
      at: `${CODER}:2:7`,
      says: /dash/,
      unsafely: GOOD,
    },
    "a number": {
      files: { [CODER]: headed("name: 1.50\n") },
      at: `${CODER}:2:7`,
      says: /as a number/,
      unsafely: { [CODER]: headed('name: "1.50"\n') },
    },
    "too long": {
      files: { [CODER]: headed(`name: ${"a".repeat(257)}\n`) },
      at: `${CODER}:2:7`,
      says: /256/,
      unsafely: GOOD,
    },
  },
});
