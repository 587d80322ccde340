import type { Item } from "../../../model/item.ts";
import type { Launch } from "../../../model/project.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { skillsFrom } from "./skills.ts";

export function skillItems(snapshot: Snapshot, { start }: Launch): Item[] {
  return skillsFrom(snapshot, start).map(({ kind, name, path, seenAs, unlisted }) =>
    unlisted
      ? { kind, name, path: seenAs, status: "skipped", reason: { cause: "unworded", text: unlisted }, text: "" }
      : { kind, name, path, via: seenAs === path ? undefined : seenAs, status: "loaded", isInMenu: true, text: name },
  );
}
