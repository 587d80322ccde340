import { Buffer } from "node:buffer";
import { lineAt, locator } from "../../formats/text.ts";
import { directoriesHolding } from "../../loading/walk.ts";
import { countOf, listOf, numberOf } from "../../messages/wording.ts";
import type { Project } from "../../model/project.ts";
import type { Report } from "../../model/report.ts";
import { inspectedStarts } from "../../model/views.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { type Chain, chainAt, keptOf, type Link } from "./chain.ts";
import { BUDGET_KEY, CONFIG_FILE, configAt } from "./config.ts";

/** One report for each file in which the budget runs out. The files below it share its cause. */
export function* sizeLosses(project: Project): Generator<Report> {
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
    yield reportOf(cut, cut.file, chain, directory);
  }
}

/** Not if only a final line end falls off, or if the same file has come whole through another link. */
function losesText(link: Link, index: number, { links, config }: Chain): boolean {
  const { file } = link;
  if (!file || links.slice(0, index).some((earlier) => earlier.file?.path === file.path)) return false;
  return file.content.isTooLarge || file.content.bytes.subarray(keptOf(link, config)).some((byte) => byte > 0x20);
}

function reportOf(cut: Link, { path, content }: TextFile, { links, config }: Chain, start: string): Report {
  const kept = keptOf(cut, config);
  const above = links.slice(0, links.indexOf(cut)).flatMap(({ file, cost }) => (file && cost ? [file.path] : []));
  const offset = Buffer.from(content.bytes.subarray(0, kept)).toString().length;
  const line = lineAt(content.text, offset);
  const place = content.isTooLarge ? `after ${numberOf(kept)} bytes` : `at line ${locator(content.text)(offset).line}`;
  const loss = kept ? `stops reading this file ${place}` : "drops this file";
  const limit = `${numberOf(config.budget)} bytes`;
  const excess = countOf(cut.spent + cut.cost - config.budget, "byte");
  return {
    path,
    span: { start: line.start, end: line.end },
    subject: "codex:budget",
    message: above.length
      ? `Codex, started in ${start}, ${loss}: with ${listOf(above)} it passes ${limit}`
      : `Codex ${loss}: it takes only ${limit}`,
    help: `Take out ${excess}, or raise ${BUDGET_KEY} in ${CONFIG_FILE}.`,
    related: [...above, ...config.paths].map((other) => ({ path: other })),
  };
}
