// Which skills and commands people and the model are offered, and when.
import { misplacedItem } from "../../../loading/misplaced.ts";
import { arrivingSkill, skippedSkill } from "../../../loading/skills/items.ts";
import { laterDirectories } from "../../../loading/walk.ts";
import type { Item } from "../../../model/item.ts";
import type { Launch } from "../../../model/project.ts";
import type { Reason } from "../../../model/reason.ts";
import { cached } from "../../../snapshot/memo.ts";
import { chainTo, firstOfEachPath, relativePath } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { scopeMatches } from "../paths-field.ts";
import { launchedPlugins } from "../plugins/plugins.ts";
import { aliasOf, isForPeople, isManual, offeredText, refusalOf, skillScope } from "./fields.ts";
import { type ListingSettings, listingLine, listingSettings, withinBudget } from "./listing.ts";
import { misplacedPluginSkills } from "./misplaced.ts";
import { commandsIn, pluginSkills, type Skill, skillsIn } from "./skills.ts";

const OVERRIDES = "skillOverrides";

export function skillItems(snapshot: Snapshot, launch: Launch): Item[] {
  const homes = chainTo(launch.start).reverse();
  const plugins = launchedPlugins(snapshot, launch);
  // A file counts once. Of two with one name the nearer wins, and a skill over a command.
  const found = firstOfEachPath([
    ...[skillsIn, commandsIn].flatMap((find) => homes.flatMap((home) => find(snapshot, home))),
    ...plugins.flatMap((plugin) => pluginSkills(snapshot, plugin)),
  ]);
  const nested = laterDirectories(snapshot, launch, [".claude/"]).flatMap((home) => skillsIn(snapshot, home));
  const misplaced = launch.arrivalsOnly
    ? []
    : plugins.flatMap((plugin) => misplacedPluginSkills(snapshot, plugin.root, [plugin]));
  const settings = listingSettings(snapshot, launch.start);
  const menu = new Menu(settings);

  const isWaiting = (skill: Skill): boolean => skillScope(skill) !== undefined && !refusalOf(skill);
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
  return [...items.filter(({ status }) => status !== "skipped"), ...items.filter(({ status }) => status === "skipped")];
}

/** People and the model each get the first skill of a name that is meant for them. */
class Menu {
  readonly #settings: ListingSettings;
  readonly #first = new Map<string, Skill>();
  readonly #firstForModel = new Map<string, Skill>();

  constructor(settings: ListingSettings) {
    this.#settings = settings;
  }

  has(name: string): boolean {
    return this.#first.has(name);
  }

  offer(skill: Skill, note = ""): Item {
    const { name } = skill;
    const override = this.#settings.overrides.get(name);
    const refusal: Reason | undefined =
      skill.plugin?.obstacle ??
      refusalOf(skill) ??
      (override === "off" ? { cause: "turned-off", setting: OVERRIDES } : undefined);
    if (refusal) return skippedSkill(skill, name, refusal);

    const text = offeredText(skill);
    const isForModel = text !== undefined && !isManual(skill) && override !== "user-invocable-only";
    const first = cached(this.#first, name, () => skill);
    const isInMenu = first === skill && isForPeople(skill) && !/\s/.test(name);
    const item = { ...arrivingSkill(skill, name), isInMenu, isManual: isManual(skill) };
    if (isForModel && cached(this.#firstForModel, name, () => skill) === skill) {
      const description = override === "name-only" ? null : this.#cut(text) + note;
      const alias = aliasOf(skill) ?? name;
      const reason: Reason | undefined =
        description === null
          ? { cause: "name-only", setting: OVERRIDES }
          : isInMenu
            ? undefined
            : { cause: "model-only" };
      return {
        ...item,
        description,
        reason,
        text: listingLine(alias === name ? name : `${name} (${alias})`, description),
      };
    }
    if (isInMenu) return { ...item, reason: { cause: text === undefined ? "no-description" : "people-only" } };
    return skippedSkill(
      skill,
      name,
      first === skill ? { cause: "uncallable" } : { cause: "name-taken", by: first.seenAs },
    );
  }

  #cut(text: string): string {
    const limit = this.#settings.maxTextLength;
    return text.length > limit ? `${text.slice(0, limit - 1)}…` : text;
  }
}

function scopedItem(menu: Menu, skill: Skill, { read }: Launch): Item {
  const scope = skillScope(skill) ?? [];
  if (read !== undefined && !scopeMatches(scope, relativePath(skill.home, read)))
    return skippedSkill(skill, skill.name, { cause: "not-brought", read });
  return later({ ...menu.offer(skill), scope }, { cause: "on-matching-file", patterns: scope });
}

/** Below the start, `paths` counts for nothing, and a note tells the model where the skill applies. */
function nestedItem(snapshot: Snapshot, menu: Menu, skill: Skill, { start }: Launch): Item {
  // The folder itself must be ignored, not just its .claude: then any name in it is.
  if (snapshot.isIgnored(`${skill.home}/-`)) return skippedSkill(skill, skill.name, { cause: "ignored-folder" });
  const home = relativePath(start, skill.home);
  const item = menu.has(skill.name)
    ? menu.offer(
        { ...skill, name: `${home}:${skill.name}` },
        ` (scoped to ${home}/ — use this instead of the unscoped "${skill.name}" skill when the files being changed are under ${home}/)`,
      )
    : menu.offer(skill, ` (from ${home}/.claude/skills — applies when working on files under ${home}/)`);
  return later(item, { cause: "on-nearby-file" });
}

function later(item: Item, reason: Reason): Item {
  return item.status === "skipped" ? item : { ...item, status: "later", reason, isInMenu: false };
}
