import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { Writable } from "node:stream";
import { createConnection } from "vscode-languageserver/node";
import { serve } from "../editor/server.ts";
import type { Arguments } from "./arguments.ts";
import { languageOptions } from "./language.ts";

/** The connection keeps the process alive, and ends it when the editor says so or is gone. */
export function lspCommand(args: Arguments): number {
  const { config } = args.values;
  const program = realpathSync(process.argv[1] as string);
  serve(createConnection(process.stdin, takeStdout()), {
    session: { config: config && resolve(config), lang: languageOptions(args).lang },
    rulePages: join(program, "../../docs/rules"),
  });
  // A plugin's timer or promise may fail long after its rule has run.
  process.on("uncaughtException", (thrown) => console.error(thrown));
  return 0;
}

/** From here on, whatever a config or a plugin prints goes to stderr, which editors keep as a log. */
function takeStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ write });
}
