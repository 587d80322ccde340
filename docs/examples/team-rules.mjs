import { defineRule, edit, replace, safe } from "lint-instructions";

export default [
  defineRule({
    name: "team/package-manager",
    severity: "error",
    fixable: "safe",
    docs: { summary: "Instructions tell agents to use the team's package manager." },
    // It looks only at the agents' own files, so nothing else needs to wake it.
    triggers: {},
    options: {
      schema: { use: { enum: ["pnpm", "yarn", "bun"] } },
      defaults: { use: "pnpm" },
    },
    messages: {
      npm: ({ use }) => ({
        message: `Agents will run npm, but this repository uses ${use}`,
        help: `Write ${use}.`,
        repair: `wrote ${use} for npm`,
      }),
    },
    *check({ project, options: { use } }) {
      for (const { path, content } of project.files) {
        for (const { index } of content.text.matchAll(/\bnpm(?= (?:install|run|test)\b)/g)) {
          const span = { start: index, end: index + "npm".length };
          yield { path, span, say: ["npm", { use }], fix: safe(edit(path, replace(span, use))) };
        }
      }
    },
  }),
];
