// Types into a language server, as an editor would.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { createMessageConnection, type PublishDiagnosticsParams } from "vscode-languageserver/node";
import { type Measurement, median, nodeStart, time } from "./measure.ts";

/** Lets us ask the server how much processor time it has used, and what it still holds after a collection. */
const PROBE = `data:text/javascript,process.on("message",(collects)=>{if(collects)gc();process.send({...process.memoryUsage(),...process.resourceUsage()})})`;

export interface Typist {
  /** The milliseconds from sending each of so many edits to having its diagnostics. */
  type(edits: number): Promise<number[]>;
  probe(collects: boolean): Promise<NodeJS.MemoryUsage & NodeJS.ResourceUsage>;
  /** The milliseconds that `node -e 0` takes just now. */
  baseline(): number;
  stop(): void;
}

export async function startTyping(cli: string, directory: string, env: NodeJS.ProcessEnv): Promise<Typist> {
  const server = spawn(process.execPath, ["--expose-gc", "--import", PROBE, cli, "--lsp"], {
    env,
    stdio: ["pipe", "pipe", "inherit", "ipc"],
  });
  const connection = createMessageConnection(server.stdout as Readable, server.stdin as Writable);
  connection.listen();

  // Each is typed in by turns. Every other version has a fault, so a stale answer fails the benchmark.
  const files = [
    { path: ".claude/agents/agent-7.md", damage: (text: string) => text.replace("Read,", "read,") },
    { path: "packages/part-7/CLAUDE.md", damage: (text: string) => text.replace("Plan", "@docs/gone.md") },
  ].map(({ path, damage }) => {
    const file = join(directory, path);
    return { uri: pathToFileURL(file).href, text: readFileSync(file, "utf8"), damage };
  });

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

  return {
    async type(edits) {
      const delays: number[] = [];
      while (delays.length < edits) delays.push(await keystroke(++version));
      return delays;
    },
    async probe(collects) {
      server.send(collects);
      return (await once(server, "message"))[0];
    },
    baseline: () => median(Array.from({ length: 5 }, () => time(nodeStart({ directory, env })).milliseconds)),
    stop: () => void server.kill(),
  };
}

export async function measureKeystrokes(cli: string, directory: string, env: NodeJS.ProcessEnv): Promise<Measurement> {
  const typist = await startTyping(cli, directory, env);
  const [milliseconds, baseline] = [median(await typist.type(100)), typist.baseline()];
  const { maxRSS } = await typist.probe(false);
  typist.stop();
  return { ratio: milliseconds / baseline, milliseconds, baseline, peakMegabytes: maxRSS / 1024 };
}
