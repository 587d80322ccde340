import { ruleCases } from "../support/rule-cases.ts";

const SKILL = ".claude/skills/ship/SKILL.md";
const COMMAND = ".claude/commands/ship.md";
const GOOD = "---\ndisable-model-invocation: true\ndescription: Ships it\n---\nShip.\n";

ruleCases("skill-frontmatter", {
  silent: {
    "a command without frontmatter": { [COMMAND]: "Ship it.\n" },
    "hints in brackets": { [COMMAND]: "---\nargument-hint: [branch] [message]\n---\nShip.\n" },
    "a template in a command": { [COMMAND]: "Write this:\n\n---\nname: x\n---\n" },
  },
  reports: {
    missing: { files: { [SKILL]: "# Ship\n" }, at: `${SKILL}:1:1`, says: /by its first line/ },
    "a blank line above": {
      files: { [SKILL]: `\n${GOOD}` },
      at: `${SKILL}:1:1`,
      says: /ignores disable-model-invocation/,
      fixed: { [SKILL]: GOOD },
    },
    "broken YAML in a command": {
      files: { [COMMAND]: "---\ndescription: Ships it\nand tags it\n---\nShip.\n" },
      at: `${COMMAND}:2:1`,
      says: /this command/,
      fixed: { [COMMAND]: "---\ndescription: |-\n  Ships it\n  and tags it\n---\nShip.\n" },
    },
  },
});
