import { oncePer } from "../collections.ts";
import { namesOf } from "../model/agent.ts";
import type { Project } from "../model/project.ts";
import { AGENTS_MD } from "./names.ts";

/** The files and symlinks in the places where an agent in use looks, including settings, but not templates and fixtures. */
export const agentPathsOf = oncePer(({ snapshot, agents, knownAgents, isPayload }: Project): ReadonlySet<string> => {
  const installed = knownAgents.flatMap((agent) => [...(agent.installed ?? []), ...(agent.nestedSigns ?? [])]);
  // Where we know which parts of a folder are read, the rest of it is the team's own.
  const partsOf = (name: string): string[] => {
    const parts = name.endsWith("/") ? installed.filter((part) => part.startsWith(name)) : [];
    const folders = [name, ...parts].map((part) => part.replace(/\/\*?$/, ""));
    return parts.length ? [...parts, ...folders, ...["md", "json", "toml"].map((type) => `${name}*.${type}`)] : [name];
  };
  const names = [AGENTS_MD, "AGENTS.*.md", ...agents.flatMap(namesOf)].flatMap(partsOf);
  return new Set(snapshot.matchingNames([...new Set(names)]).filter((path) => !isPayload(path)));
});
