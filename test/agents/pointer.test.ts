import { expect, test } from "vitest";
import { onlyPointsTo } from "../../src/loading/guides/pointer.ts";

test.for([
  "@CLAUDE.md\n",
  "The instructions are in [CLAUDE.md](CLAUDE.md).\n",
  "# AGENTS.md\n\nEverything is in\nCLAUDE.md, the single\nsource of truth. Read it first.\n",
  "# Hinweise\r\n\r\nDiese Datei leitet Agenten an. Alles steht in [CLAUDE.md](./CLAUDE.md).\r\n",
  "请阅读 `CLAUDE.md`。所有规则都在那里。\n",
  "CLAUDE.md を参照してください。\n内容はそちらで一元管理しています。\n",
  "See [CLAUDE.md](CLAUDE.md) for project guidelines.\nIt applies to all agents.\n",
  "ルールは CLAUDE.md にあります。\n作業前に必ず読んでください。\n",
])("only points: %j", (text) => {
  expect(onlyPointsTo(text, "CLAUDE.md")).toBe(true);
});

test.for([
  "Never push to main, there are no exceptions.\n\nFollow the guidelines.\n\nDo not edit CLAUDE.md.\n",
  "Niemals auf main pushen.\n\nSiehe [CLAUDE.md](CLAUDE.md).\n",
  "See CLAUDE.md. Never push to main. Keep commits small.\n",
  "Read CLAUDE.md, and run `pnpm test`.\n",
  "Use pnpm. See CLAUDE.md for more.\n",
  "Use pnpm\nNever edit dist/\nClaude users: see CLAUDE.md\n",
  "- Agents must follow the guidelines in docs/.\n- Claude's notes are in CLAUDE.md.\n",
  "- 規約は docs を参照\n- Claude 用は CLAUDE.md を参照\n",
  "ルールは CLAUDE.md にあります。\n作業前に docs/api.md を読んでください。\n",
  "# Commands\n\n```sh\npnpm test\npnpm lint # see CLAUDE.md\n```\n",
])("says something of its own: %j", (text) => {
  expect(onlyPointsTo(text, "CLAUDE.md")).toBe(false);
});
