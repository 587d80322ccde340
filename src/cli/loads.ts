import { loadsResultOf } from "../loads/loads.ts";
import { comparisonMarkdown, comparisonTable } from "../loads/report/comparison-table.ts";
import { loadsMarkdown } from "../loads/report/markdown.ts";
import { loadsTree } from "../loads/report/tree.ts";
import { uncheckedNotes, untrustedNotes } from "../messages/notes.ts";
import { loadsJson } from "../reporters/json.ts";
import { openSessionAt } from "../session/session.ts";
import { type Arguments, languageOptions, namedAgents, oneOf, usageError } from "./arguments.ts";
import { print, printNotes, terminalFor } from "./output.ts";
import { withProgress } from "./progress.ts";

export async function loadsCommand(args: Arguments): Promise<number> {
  const { read, plugin: plugins, staged, since, untrusted, config, compare, all } = args.values;
  if (compare && (staged || since !== undefined))
    throw usageError((say) => say.cannotCombine({ option: "--compare", other: staged ? "--staged" : "--since" }));
  const format = oneOf("format", args.values.format ?? "pretty", ["pretty", "json", "markdown"]);
  const agents = namedAgents(args);
  const options = {
    dir: args.operands[0],
    agents,
    read,
    plugins,
    staged,
    since,
    untrusted,
    config,
    ...languageOptions(args),
  };
  const session = await openSessionAt(options, options.dir ?? ".");
  const findsLosses = format !== "json" && !compare;
  const view = { ...(await withProgress("loads", session, session.viewLoads(options, findsLosses))), showsAll: all };
  const reporters = {
    pretty: () => (compare ? comparisonTable : loadsTree)(view, terminalFor(args)),
    json: () => loadsJson(loadsResultOf(view)),
    markdown: () => (compare ? comparisonMarkdown : loadsMarkdown)(view),
  };
  print(reporters[format](), args.values["output-file"]);
  printNotes([
    ...untrustedNotes(args.values, view.skippedCode, view.language),
    ...uncheckedNotes(view.unchecked, view.language),
  ]);
  return 0;
}
