// npm run bench:editor [-- --edits 1000] [--keep <folder>]. See docs/editors.md.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Readable, Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { createMessageConnection, type PublishDiagnosticsParams } from "vscode-languageserver/node";
import { median, time } from "./measure.ts";
import { createRepository, LARGE } from "./repositories.ts";

const { values } = parseArgs({ options: { edits: { type: "string", default: "1000" }, keep: { type: "string" } } });
const scratch = values.keep ?? mkdtempSync(join(tmpdir(), "lint-instructions-bench-"));
const directory = join(scratch, "large");
const env = { PATH: process.env.PATH, HOME: scratch };
if (!existsSync(directory)) createRepository(directory, env, LARGE);

const ROUNDS = 10;
/** Lets us ask the server how much processor time it has used, and what it still holds after a collection. */
const PROBE = `data:text/javascript,process.on("message",(collects)=>{if(collects)gc();process.send({...process.memoryUsage(),...process.cpuUsage()})})`;

const server = spawn(process.execPath, ["--expose-gc", "--import", PROBE, resolve("dist/cli.js"), "--lsp"], {
  env,
  stdio: ["pipe", "pipe", "inherit", "ipc"],
});
const connection = createMessageConnection(server.stdout as Readable, server.stdin as Writable);
connection.listen();

async function probe(collects: boolean): Promise<NodeJS.MemoryUsage & NodeJS.CpuUsage> {
  server.send(collects);
  return (await once(server, "message"))[0];
}

/** Each is typed in by turns. Every other version has a fault, so a stale answer fails the benchmark. */
const files = [
  { path: ".claude/agents/agent-7.md", damage: (text: string) => text.replace("Read,", "read,") },
  { path: "packages/part-7/CLAUDE.md", damage: (text: string) => text.replace("Plan", "@docs/gone.md") },
].map(({ path, damage }) => {
  const file = join(directory, path);
  return { uri: pathToFileURL(file).href, text: readFileSync(file, "utf8"), damage };
});

/** The milliseconds from sending one edit to having its diagnostics. */
async function keystroke(version: number): Promise<number> {
  const { uri, text, damage } = files[(version >> 1) % files.length] as (typeof files)[number];
  const isFaulty = version % 2 === 0;
  const answer = new Promise<PublishDiagnosticsParams>((settle) =>
    connection.onNotification("textDocument/publishDiagnostics", (file: PublishDiagnosticsParams) => {
      if (file.uri === uri && file.version === version) settle(file);
    }),
  );
  const contentChanges = [{ text: `${isFaulty ? damage(text) : text}\nEdit ${version}.\n` }];
  const start = performance.now();
  await connection.sendNotification("textDocument/didChange", { textDocument: { uri, version }, contentChanges });
  assert.equal((await answer).diagnostics.length, isFaulty ? 1 : 0);
  return performance.now() - start;
}

await connection.sendRequest("initialize", { rootUri: pathToFileURL(directory).href, capabilities: {} });
await connection.sendNotification("initialized", {});
for (const { uri, text } of files)
  await connection.sendNotification("textDocument/didOpen", { textDocument: { uri, version: 0, text } });
let version = 1;
await keystroke(version);

const perRound = Math.ceil(Number(values.edits) / ROUNDS);
const megabytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MB`;
console.log("| Edits | Median delay | 95th percentile | Node starts | Processor time | Heap | Resident |");
console.log("| --- | --- | --- | --- | --- | --- | --- |");
for (let round = 1; round <= ROUNDS; round++) {
  const nodeStart = median(Array.from({ length: 5 }, () => time({ directory, env, args: ["-e", "0"] }).milliseconds));
  const before = await probe(false);
  const delays: number[] = [];
  while (delays.length < perRound) delays.push(await keystroke(++version));
  const [after, { heapUsed, rss }] = [await probe(false), await probe(true)];
  const processor = (after.user + after.system - before.user - before.system) / 1000 / perRound;
  const slow = delays.toSorted((a, b) => a - b)[Math.floor(perRound * 0.95)] as number;
  const cells = [
    round * perRound,
    `${median(delays).toFixed(0)} ms`,
    `${slow.toFixed(0)} ms`,
    `${(median(delays) / nodeStart).toFixed(1)}×`,
    `${processor.toFixed(0)} ms`,
    megabytes(heapUsed),
    megabytes(rss),
  ];
  console.log(`| ${cells.join(" | ")} |`);
}
server.kill();
if (!values.keep) rmSync(scratch, { recursive: true, force: true });
