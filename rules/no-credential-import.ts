import { credentialRoutes, defineRule, excerpt, groupBy, listOf } from "../src/kit.ts";
import { placeOf } from "./support/agents.ts";

const HELP = "Remove the import. To mention the file, name it in backticks and without the @.";

type Words = { agents: readonly string[]; name: string };

const sends = ({ agents, name }: Words): string =>
  `${listOf(agents)} ${agents.length > 1 ? "send" : "sends"} ${excerpt(name)} to the model`;

export default defineRule({
  name: "no-credential-import",
  severity: "error",
  vetoesFixes: true,
  docs: {
    summary: "No instruction file imports `.env`, a key or the like.",
    bad: { "CLAUDE.md": "The settings are in @.env\n" },
    good: { "CLAUDE.md": "The settings are in `.env`.\n" },
    evidence: ["import-dotfiles"],
  },
  messages: {
    import: (data: Words) => ({ message: `${sends(data)}, even if it is gitignored`, help: HELP }),
    outside: (data: Words) => ({ message: `${sends(data)}, once the import is approved`, help: HELP }),
    "skipped-type": ({ agents, name }: Words) => ({
      message: `This imports ${excerpt(name)}, and only its extension keeps ${listOf(agents)} from sending it to the model`,
      help: HELP,
    }),
    named: (data: Words) => ({ message: sends(data), help: "Point it at another file." }),
  },
  *check({ project }) {
    for (const routes of groupBy(credentialRoutes(project), (route) => `${placeOf(route)}\0${route.target}`)) {
      const { at, kind, target, name } = routes.find((route) => route.kind !== "skipped-type") ?? routes[0];
      const agents = [...new Set(routes.flatMap((route) => (route.kind === kind ? route.agent : [])))];
      yield {
        ...at,
        subject: target,
        related: kind === "named" ? [{ path: target }] : [],
        say: [kind, { agents, name }],
      };
    }
  },
});
