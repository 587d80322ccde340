// The losses that lie between the definitions of one directory or plugin, or in the folders that hold them.
import { cached, groupBy } from "../../collections.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { SkillMistake } from "../../model/losses/skills.ts";
import type { Project } from "../../model/project.ts";
import { joinPath, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { Span } from "../../text/text.ts";
import { locationIn } from "../opened.ts";
import { setName } from "./check-values.ts";
import { type Definition, type DefinitionLoss, fieldLossOf, lossIn, spanOf } from "./definition.ts";
import { SKILL_MD, skillFilesIn } from "./skill-files.ts";
import type { SkillTable } from "./table.ts";

/** Each finding names the others, so a great many namesakes would make a report of quadratic size. */
const MAX_NAMESAKES = 100;
const MAX_LINK_BYTES = 1024;

/** Tells whether a definition could take a name, since none of its neighbours has it. */
function freeNames(neighbours: readonly Definition[]): (definition: Definition, name: string) => boolean {
  const holders = new Map(groupBy(neighbours, ({ name }) => name).map((group) => [group[0].name, group]));
  return (definition, name) =>
    holders.get((definition.prefix ?? "") + name)?.every(({ path }) => path === definition.path) ?? true;
}

/** The losses within each file. None suggests a name that a neighbour has. */
export function ownLosses(neighbours: readonly Definition[]): DefinitionLoss[] {
  const isFree = freeNames(neighbours);
  return neighbours.flatMap((definition) =>
    definition.losses.map((loss) => {
      const mistake = fieldLossOf(loss)?.mistake;
      const suggestion = mistake && "suggestion" in mistake ? mistake.suggestion : undefined;
      if (!suggestion || isFree(definition, suggestion.name)) return loss;
      return {
        ...loss,
        fix: undefined,
        data: { ...loss.data, mistake: { ...mistake, suggestion: undefined } },
      } as DefinitionLoss;
    }),
  );
}

export function* subagentTwins(neighbours: readonly Definition[]): Generator<DefinitionLoss> {
  const isFree = freeNames(neighbours);
  const loading = neighbours.filter(({ skipped }) => !skipped);
  for (const group of groupBy(loading, ({ id, name }) => `${id}\0${name}`)) {
    if (group.length === 1) continue;
    // The one that is named after its file has the better claim.
    const first = group.find(({ name, stem, prefix = "" }) => prefix + stem === name) ?? group[0];
    const original = locationIn(first, spanOf(first.header, "name"));
    const named = [...new Set([first, ...group.slice(0, MAX_NAMESAKES)])];
    for (const copy of group.filter((subagent) => subagent !== first)) {
      const { name, stem, header } = copy;
      const others = named.filter((subagent) => subagent !== copy).map(({ seenAs }) => seenAs);
      const edits = isFree(copy, stem) ? setName(header, stem) : undefined;
      yield lossIn(
        copy,
        "subagent-twin",
        { name, stem, others, original },
        { span: spanOf(header, "name"), edits, isGuess: true },
      );
    }
  }
}

/** A well-formed skill that is of no use. `path` is the link to it, if that is the mistake. */
export function unusableSkill(
  skill: Definition,
  mistake: SkillMistake,
  at: { path?: string; span?: Span } = {},
): DefinitionLoss {
  return { cause: "skill-obstacle", at: { path: skill.path, ...at }, data: { ...mistake, item: skill.kind } };
}

export function* hiddenSkills(
  snapshot: Snapshot,
  neighbours: readonly Definition[],
  table: SkillTable,
): Generator<DefinitionLoss> {
  const { search, twins } = table;
  const firsts = new Map<string, Definition>();
  for (const skill of neighbours) {
    const { kind, name, folder, seenAs } = skill;
    const isAtTop = kind === "skill" && parentOf(seenAs) === folder && !search.entersSkills;
    const count = isAtTop ? skillFilesIn(snapshot, folder, { ...search, takesTop: false }).length : 0;
    if (count > 0) yield unusableSkill(skill, { kind: "hides-others", folder, count });
    if (skill.skipped || twins === "both") continue;
    // The same name in another of its folders is a copy for another agent.
    const first = cached(firsts, `${folder}\0${name}`, () => skill);
    if (!first.content.equals(skill.content))
      yield unusableSkill(skill, { kind: "twin", name, other: first.path, isRandom: twins === "either" });
  }
}

/** If a plain file holds only a path that leads somewhere, as a symlink does that git checked out as text: that path. */
export function targetAsText(snapshot: Snapshot, path: string): string | undefined {
  const content = snapshot.entry(path)?.kind === "file" ? snapshot.read(path)?.content : undefined;
  const target = content && content.size <= MAX_LINK_BYTES ? content.text.trim() : "";
  if (!/^[^\s/]+\/\S+$/.test(target)) return undefined;
  const { kind } = snapshot.resolve(joinPath(parentOf(path), target));
  return kind === (path.endsWith(".md") ? "file" : "directory") ? target : undefined;
}

/** A link may stand for a folder of skills, for one skill's folder, or for its SKILL.md. */
export function linksAsText({ snapshot, isPayload }: Project, folders: readonly string[]): FoundLoss<"link-as-text">[] {
  return folders
    .flatMap((folder) => [
      folder,
      ...snapshot.namesIn(folder).flatMap((name) => [`${folder}/${name}`, `${folder}/${name}/${SKILL_MD}`]),
    ])
    .flatMap((path) => {
      const target = targetAsText(snapshot, path);
      return target === undefined || isPayload(path) ? [] : [{ at: { path }, data: { target } }];
    });
}
