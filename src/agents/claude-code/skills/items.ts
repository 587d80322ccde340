// Which skills and commands people and the model are offered, and when.

import { cached } from "../../../collections.ts";
import { parentsOf } from "../../../loading/definitions/find.ts";
import { isManual, loadedItem, skippedItem, skippedLast } from "../../../loading/definitions/items.ts";
import { misplacedItem } from "../../../loading/misplaced.ts";
import { laterDirectories } from "../../../loading/walk.ts";
import type { Item } from "../../../model/item.ts";
import type { Launch } from "../../../model/project.ts";
import type { Reason } from "../../../model/reason.ts";
import { firstOfEachPath, relativePath } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { descriptor } from "../descriptor.ts";
import { misplacedPluginSkills } from "../misplaced.ts";
import { scopeMatches } from "../paths-field.ts";
import { launchedPlugins } from "../plugins/plugins.ts";
import { type ListingSettings, listingLine, listingSettings, withinBudget } from "./listing.ts";
import { pluginSkills, skillsAbove, skillsAt } from "./skills.ts";
import { aliasOf, type ClaudeDefinition, isForPeople, offeredText, skillScope } from "./table.ts";

const OVERRIDES = "skillOverrides";

export function skillItems(snapshot: Snapshot, launch: Launch): Item[] {
  const plugins = launchedPlugins(snapshot, launch);
  const found = firstOfEachPath([
    ...skillsAbove(snapshot, launch.start),
    ...plugins.flatMap((plugin) => pluginSkills(snapshot, plugin)),
  ]);
  const nested = laterDirectories(snapshot, launch, parentsOf(descriptor.skills?.folders ?? []))
    .flatMap((home) => skillsAt(snapshot, home))
    .filter(({ kind }) => kind === "skill");
  const misplaced = launch.arrivalsOnly
    ? []
    : plugins.flatMap((plugin) => misplacedPluginSkills(snapshot, plugin.root, [plugin]));
  const settings = listingSettings(snapshot, launch.start);
  const menu = new Menu(settings);

  const isWaiting = (skill: ClaudeDefinition): boolean => skillScope(skill) !== undefined && !skill.skipped;
  const items = [
    ...withinBudget(
      found.filter((skill) => !isWaiting(skill)).map((skill) => menu.offer(skill)),
      settings.room,
    ),
    ...found.filter(isWaiting).map((skill) => scopedItem(menu, skill, launch)),
    ...firstOfEachPath([...found, ...nested])
      .slice(found.length)
      .map((skill) => nestedItem(snapshot, menu, skill, launch)),
    ...misplaced.map((file) => misplacedItem(file, "skill")),
  ];
  return skippedLast(items);
}

/** People and the model each get the first skill of a name that is meant for them. */
class Menu {
  readonly #settings: ListingSettings;
  readonly #first = new Map<string, ClaudeDefinition>();
  readonly #firstForModel = new Map<string, ClaudeDefinition>();

  constructor(settings: ListingSettings) {
    this.#settings = settings;
  }

  has(name: string): boolean {
    return this.#first.has(name);
  }

  offer(skill: ClaudeDefinition, note = ""): Item {
    const { name } = skill;
    const override = this.#settings.overrides.get(name);
    const refusal: Reason | undefined =
      skill.plugin?.skipped ??
      skill.skipped ??
      (override === "off" ? { cause: "turned-off", setting: OVERRIDES } : undefined);
    if (refusal) return skippedItem(skill, refusal);

    const text = offeredText(skill);
    const isForModel = text !== undefined && !isManual(skill) && override !== "user-invocable-only";
    const first = cached(this.#first, name, () => skill);
    const isInMenu = first === skill && isForPeople(skill) && !/\s/.test(name);
    const item = { ...loadedItem(skill), isInMenu };
    if (isForModel && cached(this.#firstForModel, name, () => skill) === skill) {
      const description = override === "name-only" ? null : this.#cut(text) + note;
      const alias = aliasOf(skill) ?? name;
      const inMenuReason: Reason | undefined = isInMenu ? undefined : { cause: "model-only" };
      const reason: Reason | undefined =
        description === null ? { cause: "name-only", setting: OVERRIDES } : inMenuReason;
      return {
        ...item,
        description,
        reason,
        text: listingLine(alias === name ? name : `${name} (${alias})`, description),
      };
    }
    if (isInMenu) return { ...item, reason: { cause: text === undefined ? "no-description" : "people-only" } };
    return skippedItem(skill, first === skill ? { cause: "uncallable" } : { cause: "name-taken", by: first.seenAs });
  }

  #cut(text: string): string {
    const limit = this.#settings.maxTextLength;
    return text.length > limit ? `${text.slice(0, limit - 1)}…` : text;
  }
}

function scopedItem(menu: Menu, skill: ClaudeDefinition, { read }: Launch): Item {
  const scope = skillScope(skill) ?? [];
  if (read !== undefined && !scopeMatches(scope, relativePath(skill.home, read)))
    return skippedItem(skill, { cause: "not-brought", read });
  return later({ ...menu.offer(skill), scope }, { cause: "on-matching-file", patterns: scope });
}

/** Below the start, `paths` counts for nothing, and a note tells the model where the skill applies. */
function nestedItem(snapshot: Snapshot, menu: Menu, skill: ClaudeDefinition, { start }: Launch): Item {
  // The folder itself must be ignored, not just its .claude: then any name in it is.
  if (snapshot.isIgnored(`${skill.home}/-`)) return skippedItem(skill, { cause: "ignored-folder" });
  const home = relativePath(start, skill.home);
  const item = menu.has(skill.name)
    ? menu.offer(
        { ...skill, name: `${home}:${skill.name}` },
        ` (scoped to ${home}/ — use this instead of the unscoped "${skill.name}" skill when the files being changed are under ${home}/)`,
      )
    : menu.offer(skill, ` (from ${relativePath(start, skill.folder)} — applies when working on files under ${home}/)`);
  return later(item, { cause: "on-nearby-file" });
}

function later(item: Item, reason: Reason): Item {
  return item.status === "skipped" ? item : { ...item, status: "later", reason, isInMenu: false };
}
