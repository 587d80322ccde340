import { committedSecretsOf } from "../src/analyses/secrets/committed.ts";
import { type Remedy, remediesIn } from "../src/analyses/secrets/remedy.ts";
import { command, defineRule, groupBy } from "../src/kit.ts";

function helpFor(remedy: Remedy): string {
  return `${whereInstead(remedy)} If it was ever pushed, revoke it and get a new one: git's history keeps it.`;
}

function whereInstead(remedy: Remedy): string {
  switch (remedy.kind) {
    case "untrack":
      return `This file is personal: run ${command("git rm --cached", remedy.path)}, and add it to .gitignore.`;
    case "variable":
      return `Write ${remedy.written} instead, and ${remedy.agent} takes it from the environment.`;
    case "shell":
      return `Write $${remedy.variable} instead, and set that in the environment.`;
    case "personal-file":
      return `Move it to ${remedy.path}, and keep that file out of git.`;
    case "environment":
      return `Keep it in an environment variable such as ${remedy.variable}, and write only that name here.`;
  }
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code's way to name a variable
const VARIABLE = "${LEDGER_TOKEN}";
const serverWith = (token: string): Record<string, string> => ({
  ".mcp.json": `{ "mcpServers": { "ledger": { "command": "ledger", "env": { "LEDGER_TOKEN": "${token}" } } } }\n`,
});

export default defineRule({
  name: "no-secret",
  severity: "error",
  reportsPayload: true,
  docs: {
    summary: "No committed file that an agent reads holds a key or a password.",
    // This key has few distinct characters, so that other secret scanners do not report it.
    bad: serverWith("k7Zk47kZ4kk7Z74Z"),
    good: serverWith(VARIABLE),
    evidence: ["https://github.com/secretlint/secretlint"],
  },
  messages: {
    key: ({ issuer, remedy }: { issuer: string; remedy: Remedy }) => ({
      message: `Anyone who can read the repository gets this ${issuer === "PEM" ? "private" : issuer} key`,
      help: helpFor(remedy),
    }),
    credential: ({ name, remedy }: { name?: string; remedy: Remedy }) => ({
      message: `Anyone who can read the repository gets ${name ? `the credential in ${name}` : "this password"}`,
      help: helpFor(remedy),
    }),
  },
  *check({ project }) {
    for (const found of groupBy(committedSecretsOf(project), ({ file }) => file.path)) {
      const [{ file }] = found;
      const remedyFor = remediesIn(project, file);
      for (const { secret } of found) {
        const { start, end, issuer, name } = secret;
        const remedy = remedyFor(secret);
        yield {
          path: file.path,
          span: { start, end },
          subject: issuer ?? name,
          say: issuer ? ["key", { issuer, remedy }] : ["credential", { name, remedy }],
        };
      }
    }
  },
});
