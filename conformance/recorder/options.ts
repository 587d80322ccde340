import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { caseFiles } from "../case.ts";
import { AGENT_IDS, toAgentId } from "./agents/index.ts";

export const USAGE = `Usage: npm run record -- [options] [case files]

  --agent <id>         only this agent; may be repeated (${AGENT_IDS.join(", ")})
  --only <regex>       only the cases whose id matches
  --release <version>  run this version, or "latest", instead of the one in each case
  --write              store the results
  --jobs <n>           cases run at once (default 2)
  --keep               keep each sandbox, with the agent's requests and output`;

export type Options = ReturnType<typeof parseOptions>;

export function parseOptions(args: string[]) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      agent: { type: "string", multiple: true },
      only: { type: "string", default: "" },
      release: { type: "string" },
      write: { type: "boolean", default: false },
      jobs: { type: "string", default: "2" },
      keep: { type: "boolean", default: false },
      help: { type: "boolean", default: false },
    },
  });
  const agents = values.agent?.map(toAgentId) ?? AGENT_IDS;
  const jobs = Number(values.jobs);
  if (!Number.isInteger(jobs) || jobs < 1) throw new Error("--jobs takes a whole number, 1 or more");
  if (values.release && values.release !== "latest" && agents.length > 1) {
    throw new Error("a version belongs to one agent: give --release one --agent");
  }
  // npm runs scripts from the project's root, and notes where it was called from.
  const named = positionals.map((file) => resolve(process.env.INIT_CWD ?? ".", file));
  return {
    agents,
    jobs,
    only: new RegExp(values.only),
    files: named.length > 0 ? [...new Set(named)] : caseFiles(),
    release: values.release,
    write: values.write,
    keep: values.keep,
    help: values.help,
  };
}
