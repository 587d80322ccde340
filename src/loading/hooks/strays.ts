// Hooks in a file that their agent never reads.

import type { HookDialect } from "../../model/hooks.ts";
import type { Project } from "../../model/project.ts";
import { childOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { isRecord } from "../../text/values.ts";
import type { Misplaced } from "../misplaced.ts";
import { directoriesHolding } from "../walk.ts";
import { holdsEvents } from "./blocks.ts";
import { LENIENT_JSON } from "./files.ts";

/** A file is not reported if the agent already reads hooks for the same events: it is then their source, or an example. */
export function strayHookFiles(project: Project, dialect: HookDialect): Misplaced[] {
  const { snapshot } = project;
  const { names, proper, movesAsItIs } = dialect.strayFiles ?? { names: [], proper: "" };
  const homes = names.length ? directoriesHolding(snapshot, names) : [];
  return homes.flatMap((home) => {
    const blocks = dialect.blocksIn(project);
    const isRunning = (event: string): boolean => blocks.some((block) => block.home === home && event in block.events);
    const file = childOf(home, proper);
    return names
      .map((name) => childOf(home, name))
      .filter((path) => !blocks.some((block) => block.file.path === snapshot.resolve(path).path))
      .filter((path) => !eventsWrittenIn(snapshot, path, Object.keys(dialect.events)).every(isRunning))
      .map((path): Misplaced => {
        const movesTo = movesAsItIs && home === ROOT ? file : undefined;
        return { path, mistake: { kind: "other-file", file }, proper: movesTo };
      });
  });
}

/** The events of a JSON file, under "hooks" or at its top, if it has hooks for one of the `known`. */
export function eventsWrittenIn(snapshot: Snapshot, path: string, known: readonly string[]): string[] {
  const meant = LENIENT_JSON.read(snapshot, path)?.meant;
  return Object.keys([meant?.hooks, meant].filter(isRecord).find((events) => holdsEvents(events, known)) ?? {});
}
