import type { PlannedRule } from "../engine/plan.ts";
import { paint, type Terminal, wrapped } from "../messages/display/terminal.ts";
import { TranslatableError } from "../messages/errors.ts";
import { EXPLAIN } from "../messages/explain.ts";
import { type Language, summaryOf } from "../messages/language.ts";
import { rulePage } from "../reporters/rule-page.ts";
import { openSessionAt } from "../session/session.ts";
import { nearest } from "../text/fuzzy.ts";
import type { Arguments } from "./arguments.ts";
import { languageOptions } from "./arguments.ts";
import { print, terminalFor } from "./output.ts";

export async function explainCommand(args: Arguments): Promise<number> {
  const [name] = args.operands;
  const { reader } = await openSessionAt({ config: args.values.config, ...languageOptions(args) });
  const { rules, language } = await reader.plan({});
  const terminal = terminalFor(args);
  const planned = rules.find(({ rule }) => rule.name === name);
  if (name !== undefined && !planned) {
    const meant = nearest(
      name,
      rules.map(({ rule }) => rule.name),
    );
    throw new TranslatableError((say) => say.unknownRule({ name, meant: String(meant) }));
  }
  print(planned ? forTerminal(rulePage(planned.rule, language), terminal) : ruleList(rules, language, terminal));
  return 0;
}

/** With the severities that hold in this repository. */
function ruleList(rules: readonly PlannedRule[], language: Language, terminal: Terminal): string {
  const width = Math.max(...rules.map(({ rule }) => rule.name.length)) + 2;
  const indent = width + "error  ".length;
  const lines = rules.map(({ rule, base }) => {
    const summary = wrapped(terminal, summaryOf(rule, language).replaceAll("`", ""), indent, indent);
    return `${paint(terminal, "bold", rule.name.padEnd(width))}${base.severity.padEnd(indent - width)}${summary}\n`;
  });
  return `${lines.join("")}\n${EXPLAIN.in(language).forOneRule()}\n`;
}

function forTerminal(page: string, terminal: Terminal): string {
  const parts = page.split(/(^```[\s\S]*?^```$)/m);
  return parts.map((part) => (part.startsWith("```") ? part : proseForTerminal(part, terminal))).join("");
}

/** The page is wrapped for its source, so each paragraph is joined before it is wrapped to the terminal's width. */
function proseForTerminal(prose: string, terminal: Terminal): string {
  const lines = prose.replace(/(?<=\S)\n *(?![\s|]|- |$)/g, " ").split("\n");
  return lines
    .map((line) => {
      if (line.startsWith("|")) return line;
      return line.startsWith("#") ? paint(terminal, "bold", line) : wrapped(terminal, line, 0, 0);
    })
    .join("\n");
}
