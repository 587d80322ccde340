// Whatever `loads` marks as a loss, a rule reports.
import { expect, test } from "vitest";
import { readCases } from "../../conformance/case.ts";
import { groupBy } from "../../src/collections.ts";
import { lintSnapshot } from "../../src/engine/lint.ts";
import { viewLoads } from "../../src/loads/view.ts";
import { planFor } from "../../src/session/core.ts";
import { isWithin } from "../../src/snapshot/paths.ts";
import { snapshotOf } from "../support/memory.ts";

const defaults = await planFor(undefined);

function unreported({ id, agent, files, cwd = ".", pluginDirs: plugins }) {
  const snapshot = snapshotOf(files);
  const plan = { ...defaults, agents: [agent], startDirs: [cwd] };
  const [{ losses }] = viewLoads(snapshot, plan, { start: cwd, plugins, findsLosses: true }).agents;
  const { drafts } = losses.size ? lintSnapshot(snapshot, plan) : { drafts: [] };
  const named = drafts.flatMap(({ path, link = path, related = [] }) => [path, link, ...related.map((at) => at.path)]);
  // The finding may stand on the cause: the importer, the link, or the settings that stop the agent.
  const isReported = ({ path, via, reason }) =>
    [path, snapshot.resolve(path).path, via, reason?.config, reason?.at].some(
      (cause) => cause && named.some((other) => isWithin(other, cause)),
    );
  return [...losses].filter((item) => !isReported(item)).map(({ path, reason }) => `${id}: ${path}: ${reason?.cause}`);
}

const cases = readCases().filter(({ files }) => !Object.keys(files).some((path) => path.startsWith("../")));

test.for(groupBy(cases, ({ agent, topic }) => agent + topic).map((group) => ({ ...group[0], group })))(
  "$agent, $topic",
  ({ group }) => expect(group.flatMap(unreported)).toEqual([]),
);
