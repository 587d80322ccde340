import { type MissingReference, missingReferencesOf } from "../src/analyses/references/missing.ts";
import { defineRule, excerpt, MANIFESTS } from "../src/kit.ts";
import { taskOf } from "./no-stale-reference.ts";

type Data = Omit<MissingReference, "path" | "span" | "fix">;

const MAIN = "export {};\n";

const short = (text = ""): string => excerpt(text, 120);

export default defineRule({
  name: "reference-exists",
  severity: "off",
  fixable: "unsafe",
  triggers: { mentioned: true, paths: MANIFESTS.map((name) => `**/${name}`) },
  docs: {
    summary: "The paths and tasks in an instruction's code exist.",
    bad: { "CLAUDE.md": "Requests start in `src/server.ts`.\n", "src/main.ts": MAIN },
    good: { "CLAUDE.md": "Requests start in `src/main.ts`.\n", "src/main.ts": MAIN },
    config: { rules: { "reference-exists": "warn" } },
  },
  messages: {
    path: ({ target, written, proper }: Data) => ({
      message: `Agents are sent to ${short(target)}, which does not exist`,
      help: proper ? `Write ${short(proper)}, if that is the file.` : "Update the path, or remove it.",
      repair: `changed ${short(written)} to ${short(proper)}`,
    }),
    task: (data: Data) => ({
      message: `Agents are told to run the ${taskOf(data)}, which ${short(data.target)} does not have`,
      help: "Update the command, or remove it.",
    }),
  },
  *check({ project }) {
    for (const { path, span, fix, ...data } of missingReferencesOf(project)) {
      const place = { path, span, fix, subject: `${data.runner ?? "path"}:${data.written}` };
      yield { ...place, related: [{ path: data.target }], say: [data.runner ? "task" : "path", data] };
    }
  },
});
