// The `@path` imports of a project, whichever agent's grammar they are read by.

import { oncePer } from "../collections.ts";
import type { TextFile } from "../snapshot/snapshot.ts";
import type { Span } from "../text/text.ts";
import type { Item } from "./item.ts";
import type { AgentModel, Project } from "./project.ts";

/** A file whose imports an agent follows. */
export interface Importer extends TextFile {
  /** Its path before symlinks are followed. */
  readonly seenAs: string;
  /** The directory from which its paths are read. */
  readonly base: string;
  /** The directory whose instructions it is a part of. */
  readonly home: string;
}

/** A word that an agent takes for an import, rightly or not. */
export interface Import {
  readonly file: Importer;
  /** From the "@" to the end of the path. */
  readonly span: Span;
  /** The path as the agent reads it. */
  readonly written: string;
  /** Where it leads, before symlinks are followed. It starts with ".." if that is outside the repository. */
  readonly target: string;
  /** "unknown" is what we cannot look at, or what is left out on purpose. */
  readonly outcome: "loaded" | "missing" | "directory" | "extension" | "too-deep" | "outside" | "unknown";
  /** The agent imports no file with this extension, whether or not there is one. */
  readonly isSkippedType?: boolean;
}

/** The imports in the files that the agents in use get. One that several agents read is there once for each. */
export const importsIn = oncePer((project: Project): readonly (Import & { readonly agent: AgentModel })[] =>
  project.agents.flatMap((agent) => (agent.loader.imports?.(project) ?? []).map((found) => ({ ...found, agent }))),
);

const importsByEnds = oncePer((project: Project): ReadonlyMap<string, Import> => {
  const loading = importsIn(project).filter(({ outcome }) => outcome === "loaded");
  const endsOf = ({ file, target }: Import): string => `${file.path}\0${project.snapshot.resolve(target).path}`;
  return new Map(loading.reverse().map((found) => [endsOf(found), found]));
});

/** The import that brings an item, if one does. */
export function importOf(project: Project, { path, via }: Item): Import | undefined {
  return via === undefined ? undefined : importsByEnds(project).get(`${via}\0${path}`);
}
