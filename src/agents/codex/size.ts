import { Buffer } from "node:buffer";
import { directoriesHolding } from "../../loading/walk.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import { inspectedStarts } from "../../model/views.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { lineSpanAt, locator } from "../../text/text.ts";
import { type Chain, chainAt, keptOf, type Link } from "./chain.ts";
import { BUDGET_KEY, CONFIG_FILE, configAt } from "./config.ts";

/** One loss for each file in which the budget runs out. The files below it share its cause. */
export function* pastBudget(project: Project): Generator<FoundLoss<"past-budget">> {
  const { snapshot, startDirs, isPayload } = project;
  const reported = new Set<string>();
  const names = new Set(inspectedStarts(project).flatMap((start) => configAt(snapshot, start).names));
  for (const directory of new Set([...directoriesHolding(snapshot, [...names]), ...startDirs])) {
    const chain = chainAt(snapshot, directory);
    const { config, links, loop } = chain;
    // A budget of 0 is the documented way to turn the files off.
    if (loop || config.broken || config.isUncertain || config.budget === 0) continue;
    const cut = links.find((link, index) => keptOf(link, config) < link.cost && losesText(link, index, chain));
    if (!cut?.file || reported.has(cut.file.path) || isPayload(cut.path)) continue;
    reported.add(cut.file.path);
    yield lossOfCut(cut, cut.file, chain, directory);
  }
}

/** Not if only a final line end falls off, or if the same file has come whole through another link. */
function losesText(link: Link, index: number, { links, config }: Chain): boolean {
  const { file } = link;
  if (!file || links.slice(0, index).some((earlier) => earlier.file?.path === file.path)) return false;
  return file.content.isTooLarge || file.content.bytes.subarray(keptOf(link, config)).some((byte) => byte > 0x20);
}

function lossOfCut(
  cut: Link,
  { path, content }: TextFile,
  { links, config }: Chain,
  start: string,
): FoundLoss<"past-budget"> {
  const keptBytes = keptOf(cut, config);
  const offset = Buffer.from(content.bytes.subarray(0, keptBytes)).toString().length;
  return {
    at: { path, span: lineSpanAt(content.text, offset) },
    data: {
      start,
      limit: config.budget,
      keptBytes,
      excessBytes: cut.spent + cut.cost - config.budget,
      line: content.isTooLarge ? undefined : locator(content.text)(offset).line,
      above: links.slice(0, links.indexOf(cut)).flatMap(({ file, cost }) => (file && cost ? [file.path] : [])),
      setting: BUDGET_KEY,
      config: CONFIG_FILE,
      configsRead: config.paths,
    },
  };
}
