import { chainTo } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import type { Plugin } from "../plugins/plugins.ts";
import { aliasOf, isManual, refusalOf, skillScope } from "./fields.ts";
import { commandsIn, pluginSkills, skillsIn } from "./skills.ts";

interface Preload {
  readonly path: string;
  /** Why a subagent that lists it starts without it. */
  readonly obstacle?: "manual" | "scoped";
}

/** By each name that a subagent in `home` can write in `skills`, the repository's skill or command that it means. */
export function preloadsFor(snapshot: Snapshot, home: string, plugin?: Plugin): ReadonlyMap<string, Preload> {
  return snapshot.memo(`preloads:${home}:${plugin?.name}`, () => {
    const skills = plugin
      ? pluginSkills(snapshot, plugin)
      : [skillsIn, commandsIn].flatMap((find) =>
          chainTo(home)
            .reverse()
            .flatMap((step) => find(snapshot, step)),
        );
    const loaded = skills.filter((skill) => !refusalOf(skill)).reverse();
    // Later entries win: a name over an alias, and the nearer of two.
    const named = [
      ...loaded.map((skill) => [aliasOf(skill) ?? skill.name, skill] as const),
      ...loaded.map((skill) => [skill.name, skill] as const),
    ];
    return new Map(
      named.map(([name, skill]) => [
        name,
        { path: skill.path, obstacle: isManual(skill) ? "manual" : skillScope(skill) && "scoped" },
      ]),
    );
  });
}
