// What the marketplaces of all agents have in common: a list of entries, each installed by its name.
import { isDeepStrictEqual } from "node:util";
import { cached } from "../../collections.ts";
import type { ConfigFile, ConfigObject, ParsedConfig } from "../../model/config-file.ts";
import { ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { isRecord } from "../../text/values.ts";
import { placeOf } from "../config-file.ts";
import type { ManifestLoss } from "./paths.ts";

/** The folders that hold a file such as `.claude-plugin/plugin.json`. */
export function foldersHolding(snapshot: Snapshot, name: string): string[] {
  return snapshot.matchingNames([name]).map((path) => path.slice(0, -name.length - 1) || ROOT);
}

export function entriesIn({ meant: { plugins } }: ParsedConfig): ConfigObject[] {
  return (Array.isArray(plugins) ? plugins : []).flatMap((fields: unknown, index) =>
    isRecord(fields) ? [{ at: ["plugins", index], fields }] : [],
  );
}

/** A name installs its first entry. One that is merely written twice loses nothing. */
export function twinEntries(file: ConfigFile): ManifestLoss[] {
  const firsts = new Map<string, ConfigObject>();
  return entriesIn(file).flatMap((entry) => {
    const { name, source, skills } = entry.fields;
    if (typeof name !== "string") return [];
    const first = cached(firsts, name, () => entry).fields;
    if (isDeepStrictEqual([first.source, first.skills], [source, skills])) return [];
    const data = { lost: "entry", mistake: { kind: "twin", name }, subject: name } as const;
    return [{ at: placeOf(file, [...entry.at, "name"]), data }];
  });
}
