// npm run bench:editor [-- --edits 1000]: whether the server stays quick and small over a long session. See docs/editors.md.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { startTyping } from "./keystrokes.ts";
import { median } from "./measure.ts";
import { bareEnvironment, createRepository, SHAPES } from "./repositories.ts";

const ROUNDS = 10;

const { values } = parseArgs({ options: { edits: { type: "string", default: "1000" } } });
const scratch = mkdtempSync(join(tmpdir(), "lint-instructions-bench-"));
const env = bareEnvironment(scratch);
const directory = createRepository(join(scratch, "large"), env, SHAPES.large);
const typist = await startTyping(resolve("dist/cli.js"), directory, env);

const perRound = Math.ceil(Number(values.edits) / ROUNDS);
const megabytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MB`;
const processorTime = (usage: NodeJS.ResourceUsage): number => (usage.userCPUTime + usage.systemCPUTime) / 1000;
console.log("| Edits | Median delay | 95th percentile | Node starts | Processor time | Heap | Resident |");
console.log("| --- | --- | --- | --- | --- | --- | --- |");
for (let round = 1; round <= ROUNDS; round++) {
  const baseline = typist.baseline();
  const before = await typist.probe(false);
  const delays = await typist.type(perRound);
  const [after, { heapUsed, rss }] = [await typist.probe(false), await typist.probe(true)];
  const slow = delays.toSorted((a, b) => a - b)[Math.floor(perRound * 0.95)] as number;
  const cells = [
    round * perRound,
    `${median(delays).toFixed(0)} ms`,
    `${slow.toFixed(0)} ms`,
    `${(median(delays) / baseline).toFixed(1)}×`,
    `${((processorTime(after) - processorTime(before)) / perRound).toFixed(0)} ms`,
    megabytes(heapUsed),
    megabytes(rss),
  ];
  console.log(`| ${cells.join(" | ")} |`);
}
typist.stop();
rmSync(scratch, { recursive: true, force: true });
