// Where a key can go instead, for the agent that reads its file.

import { hooksOf } from "../../loading/hooks/hooks.ts";
import type { Server } from "../../loading/servers/server.ts";
import { serversOf } from "../../loading/servers/servers.ts";
import { wayToPass } from "../../loading/servers/variables.ts";
import type { Project } from "../../model/project.ts";
import type { ServerPart } from "../../model/servers.ts";
import { childOf, nameOf, parentOf } from "../../snapshot/paths.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { type JsonPath, jsonPathFinder } from "../../text/json.ts";
import { tomlPathFinder } from "../../text/toml.ts";
import { isPersonal } from "./committed.ts";
import type { Secret } from "./formats.ts";

export type Remedy =
  /** The file is one person's, and should not be in git. */
  | { readonly kind: "untrack"; readonly path: string }
  /** What to write in its place, for this agent to take it from the environment. */
  | { readonly kind: "variable"; readonly agent: string; readonly written: string }
  | { readonly kind: "shell"; readonly variable: string }
  | { readonly kind: "personal-file"; readonly path: string }
  | { readonly kind: "environment"; readonly variable: string };

/** How Cursor and VS Code refer to an environment variable. This is from their docs, not from a recording. */
const EDITOR_FORM = (name: string): string => `\${env:${name}}`;

/** Returns a function that gives the remedy for each key in the file, so that the file is parsed only once. */
export function remediesIn(project: Project, { path, content: { text } }: TextFile): (secret: Secret) => Remedy {
  if (isPersonal(project, path)) return () => ({ kind: "untrack", path });
  const pathAt = pathFinderFor(path, text);
  // The agents in use come first.
  const servers = serversOf(project, [...project.agents, ...project.knownAgents]).filter(
    ({ file }) => file.path === path,
  );
  const personal = project.knownAgents
    .flatMap((agent) => agent.personal ?? [])
    .find((name) => name.endsWith(".json") && parentOf(name) === nameOf(parentOf(path)));
  const commands = hooksOf(project).flatMap(({ block, command }) =>
    block.file.path === path && command && !command.args ? [command.at] : [],
  );
  return (secret) => {
    const at = pathAt(secret.start);
    const isBelow = (above: JsonPath): boolean => above.every((step, index) => String(step) === String(at[index]));
    const server = servers.find(({ entry }) => isBelow(entry.at));
    const variable = variableFor(secret, at, server);
    if (server) {
      const part = partOf(server, at, text.slice(0, secret.start));
      const written = server.dialect.running ? wayToPass(server.dialect, part, variable) : EDITOR_FORM(variable);
      if (written) return { kind: "variable", agent: server.agent.name, written };
    }
    if (commands.some(isBelow)) return { kind: "shell", variable };
    if (personal && at.length) return { kind: "personal-file", path: childOf(parentOf(path), nameOf(personal)) };
    return { kind: "environment", variable };
  };
}

function pathFinderFor(path: string, text: string): (offset: number) => JsonPath {
  if (path.endsWith(".toml")) return tomlPathFinder(text);
  return /\.jsonc?$/.test(path) ? jsonPathFinder(text) : () => [];
}

function partOf({ entry, dialect: { keys } }: Server, at: JsonPath, textBefore: string): ServerPart {
  const key = String(at[entry.at.length]);
  if (key === keys.env) return "env";
  if (keys.urls.includes(key)) return "url";
  if (key !== keys.headers) return "args";
  return textBefore.endsWith("Bearer ") ? "token" : "headers";
}

/** The environment variable that the secret is assigned to, or else a suitable name for one. */
function variableFor({ name, issuer }: Secret, at: JsonPath, server: Server | undefined): string {
  const own = [name, String(at.at(-1))].find((each) => each && /^[A-Z][A-Z\d_]{2,60}$/.test(each));
  const owner = (issuer ?? server?.name ?? "").toUpperCase().match(/[A-Z][A-Z\d]*/g) ?? ["API"];
  return own ?? [...owner.slice(0, 3), "KEY"].join("_");
}
