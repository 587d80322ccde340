import { command, defineRule, excerpt, groupBy, keyOf, type Loss, listOf, wordRequirement } from "../src/kit.ts";
import type { ServerMistake } from "../src/model/losses/servers.ts";
import { CONFIG_MISTAKES, subjectOf } from "./support/config-mistakes.ts";
import { sayKind } from "./support/say.ts";

/** `readers` are the names of the agents that lose the server. */
export type LostServer = Pick<Loss<"dead-server">["data"], "server" | "stops" | "keptBy"> & {
  readers: readonly string[];
};
type Data<Kind extends ServerMistake["kind"]> = Extract<ServerMistake, { kind: Kind }> & LostServer;

const withServer = (fields: string): Record<string, string> => ({
  ".mcp.json": `{ "mcpServers": { "docs": { ${fields}"url": "https://example.com/mcp" } } }\n`,
});

function lossOf({ readers, server, stops, keptBy }: LostServer): string {
  const who = listOf(readers);
  const verbFor = (agents: readonly string[]): string => (agents.length > 1 ? "do" : "does");
  const does = verbFor(readers);
  const but = keptBy.length ? `, though ${listOf(keptBy)} ${verbFor(keptBy)}` : "";
  if (server === undefined) return `${who} ${does} not start these servers${but}`;
  if (stops) return `${who} ${does} not start at all, because of the server "${excerpt(server)}"`;
  return `${who} ${does} not start the server "${excerpt(server)}"${but}`;
}

function whoseForm(owners: readonly string[]): string {
  return owners.length ? ` That form is for ${listOf(owners, 6)}.` : "";
}

function rewrote({ server = "", readers }: LostServer): string {
  return `rewrote the server "${excerpt(server)}" in the form that ${readers[0]} takes`;
}

export default defineRule({
  name: "mcp-server",
  severity: "error",
  fixable: "safe",
  supersedes: ["claude-settings", "no-stale-reference", "reference-exists"],
  docs: {
    summary: "Each MCP server can start.",
    bad: withServer(""),
    good: withServer('"type": "http", '),
    evidence: [
      "mcp-claude-key-servers",
      "mcp-claude-wrong-type",
      "mcp-claude-project-dir-variable",
      "mcp-codex-args-string",
      "mcp-copilot-scripts",
      "mcp-gemini-env-number",
      "mcp-opencode-claude-shape",
    ],
  },
  messages: {
    "dropped-file": (data: Data<"dropped-file">) => {
      const { why, ...rest } = CONFIG_MISTAKES.english.describe(data.mistake);
      return { message: `${lossOf(data)}: ${why}`, ...rest };
    },
    "stray-file": (data: Data<"stray-file">) => ({
      message: `${lossOf(data)}: this file is not read`,
      help: `Move them to ${data.proper}.`,
    }),
    "hidden-file": (data: Data<"hidden-file">) => ({
      message: `${lossOf(data)}: ${data.by} is read instead of this file`,
      help: `Move them to ${data.by}.`,
    }),
    "other-key": (data: Data<"other-key">) => ({
      message: `${lossOf(data)}: they must be under "${data.proper}"${data.written ? `, not "${data.written}"` : ""}`,
      help: `Put them under "${data.proper}".${whoseForm(data.owners)}`,
      repair: data.written
        ? `changed the key "${data.written}" to "${data.proper}"`
        : `put the servers under "${data.proper}"`,
    }),
    type: (data: Data<"type">) => ({
      message: `${lossOf(data)}: ${data.written === undefined ? 'it has no "type"' : `its type cannot be "${excerpt(data.written)}"`}`,
      help: `Write "type": "${data.proper}".${whoseForm(data.owners)}`,
      repair:
        data.written === undefined
          ? `added "type": "${data.proper}" to the server "${excerpt(data.server ?? "")}"`
          : `changed the type of the server "${excerpt(data.server ?? "")}" from "${excerpt(data.written)}" to "${data.proper}"`,
    }),
    "url-key": (data: Data<"url-key">) => ({
      message: `${lossOf(data)}: its URL must be under "${data.proper}", not "${data.written}"`,
      help: `Rename the key.${whoseForm(data.owners)}`,
      repair: `${rewrote(data)}, with "${data.proper}" instead of "${data.written}"`,
    }),
    value: (data: Data<"value">) => ({
      message: `${lossOf(data)}: ${excerpt(keyOf(data.badValue.path))} ${wordRequirement(data.badValue.requirement)}`,
      help: `Correct it.${whoseForm(data.owners)}`,
      repair: rewrote(data),
    }),
    "no-command": (data: Data<"no-command">) => ({
      message: `${lossOf(data)}: it has no command and no URL`,
      help: 'Add "command" or "url", or remove the server.',
    }),
    "words-in-command": (data: Data<"words-in-command">) => ({
      message: `${lossOf(data)}: the whole of this line is taken for the name of a program`,
      help: data.isList ? "Make each word an item of the list." : 'Move the arguments to the list "args".',
      repair: `split the command of the server "${excerpt(data.server ?? "")}" into words`,
    }),
    name: (data: Data<"name">) => ({
      message: `${lossOf(data)}: its name has a space`,
      help: "Write a dash instead.",
    }),
    "unexpanded-path": (data: Data<"unexpanded-path">) => ({
      message: `${lossOf(data)}: ${excerpt(data.lead)} is not filled in, so this path leads nowhere`,
      help: "Write the path from the directory in which the agent starts, or name a program on the PATH.",
    }),
    "home-folder": (data: Data<"home-folder">) => ({
      message: `The server "${excerpt(data.server ?? "")}" starts for only one person: this path is in their home folder`,
      help: "Name a file of the repository or a program on the PATH, or move the server to your own config.",
    }),
    "missing-script": (data: Data<"missing-script">) => {
      const { script, isUntracked, movedTo } = data;
      const why = isUntracked ? "is not in the commit" : "does not exist";
      const help = isUntracked ? `Add it: ${command("git add", script)}.` : "Correct the path, or remove the server.";
      return {
        message: `${lossOf(data)}: ${script} ${movedTo ? `has moved to ${movedTo}` : why}`,
        help: movedTo ? "Write the new path." : help,
        repair: `changed the path "${script}" to "${movedTo}"`,
      };
    },
    "script-mode": (data: Data<"script-mode">) => ({
      message: `${lossOf(data)}: ${data.script} is not executable`,
      help: `Run ${command("chmod +x", data.script)} and commit that. On Windows: ${command("git add --chmod=+x", data.script)}.`,
      repair: `made ${data.script} executable`,
    }),
    "script-crlf": (data: Data<"script-crlf">) => ({
      message: `${lossOf(data)}: the #! line of ${data.script} ends in CRLF`,
      help: "Save it with LF line ends. In .gitattributes, `text eol=lf` keeps it so.",
    }),
    "relative-script": (data: Data<"relative-script">) => ({
      message: `${lossOf(data)}: once the plugin is installed, ${excerpt(data.written)} is looked for in the user's project`,
      help: `Start the path with \${${data.variable}}.`,
      repair: `put \${${data.variable}} in front of ${excerpt(data.written)}`,
    }),
  },
  *check({ project }) {
    // Two agents that fail on the same mistake in one file get one finding.
    const losses = project.losses("dead-server");
    for (const alike of groupBy(losses, ({ at, data }) => [at.path, at.span?.start, data.mistake.kind].join())) {
      const [{ at, data, fix }] = alike;
      const { server, entry, mistake, stops, keptBy } = data;
      const readers = alike.map((loss) => loss.data.reader);
      const script = "script" in mistake ? [{ path: mistake.script }] : [];
      yield {
        ...at,
        subject: subjectFor(mistake, server),
        // A repair may rewrite any key of the server.
        related: [...script, ...(entry && fix && !script.length ? [entry] : [])],
        say: sayKind(mistake, { server, stops, keptBy, readers }),
        fix,
      };
    }
  },
});

function subjectFor(mistake: ServerMistake, server: string | undefined): string {
  if (mistake.kind === "dropped-file") return subjectOf(mistake.mistake);
  if (mistake.kind === "other-key") return mistake.proper;
  return server === undefined ? mistake.kind : `${server}:${mistake.kind}`;
}
