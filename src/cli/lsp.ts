import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { createConnection } from "vscode-languageserver/node";
import { serve } from "../editor/server.ts";
import type { Arguments } from "./arguments.ts";
import { languageOptions } from "./arguments.ts";
import { takeStdout } from "./output.ts";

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
