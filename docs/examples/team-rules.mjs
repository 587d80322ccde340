import { defineRule } from "lint-instructions";

export default [
  defineRule({
    name: "team/package-manager",
    severity: "error",
    docs: { summary: "Instructions tell agents to use the team's package manager." },
    options: {
      schema: { use: { enum: ["pnpm", "yarn", "bun"] } },
      defaults: { use: "pnpm" },
    },
    *check({ snapshot, project, options }) {
      // Ask the models which files the agents in use really get.
      const loads = project.agents.flatMap((agent) => agent.load(snapshot, { start: "." }));
      const paths = new Set(loads.filter(({ status }) => status !== "skipped").map(({ path }) => path));

      for (const path of paths) {
        const text = snapshot.read(path)?.content.text ?? "";
        for (const { index } of text.matchAll(/\bnpm(?= (?:install|run|test)\b)/g)) {
          const span = { start: index, end: index + "npm".length };
          yield {
            path,
            span,
            message: `Agents will run npm, but this repository uses ${options.use}`,
            help: `Write ${options.use}.`,
            fix: {
              safety: "safe",
              summary: `wrote ${options.use} for npm`,
              changes: [{ kind: "edit", path, edits: [{ ...span, text: options.use }] }],
            },
          };
        }
      }
    },
  }),
];
