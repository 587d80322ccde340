// What a manifest, a marketplace or a hook file costs a plugin.

import { wrappedIn } from "../../../edits/config.ts";
import { replace } from "../../../edits/fixes.ts";
import { editing, MAX_REPORTED, placeOf, refusalsOf } from "../../../loading/config-file.ts";
import { holdsEvents } from "../../../loading/hooks/blocks.ts";
import { twinEntries } from "../../../loading/plugins/marketplaces.ts";
import { deadPath, type Lost, type ManifestLoss } from "../../../loading/plugins/paths.ts";
import type { ConfigFile } from "../../../model/config-file.ts";
import type { ManifestMistake } from "../../../model/losses/plugins.ts";
import type { Project } from "../../../model/project.ts";
import type { Edit } from "../../../snapshot/change.ts";
import { childOf, isWithin } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import type { JsonPath } from "../../../text/json.ts";
import { keyOf, type ValueMistake } from "../../../text/validator.ts";
import { valueAt } from "../../../text/values.ts";
import { HOOK_EVENTS } from "../vocabulary.ts";
import { COMPONENT_FIELDS, declaredPaths } from "./components.ts";
import { type Declaration, inlineHooksOf, valueMistakesOfEntry } from "./files.ts";
import { marketplacesIn } from "./marketplaces.ts";
import { hookFilesOfEntry, refusedPath, sourceLosses } from "./paths.ts";
import { type Plugin, pluginsOf } from "./plugins.ts";

export function* manifestLosses(project: Project): Generator<ManifestLoss> {
  const { snapshot, isPayload } = project;
  for (const { file, entries } of marketplacesIn(snapshot).filter(({ root }) => !isPayload(root))) {
    yield* refused(snapshot, file, file.valueMistakes, "marketplace");
    yield* twinEntries(file).slice(0, MAX_REPORTED);
    yield* entries
      .flatMap((entry) => [
        ...refused(snapshot, { ...file, syntaxMistakes: [] }, valueMistakesOfEntry(entry), "entry", entry.folder),
        ...sourceLosses(project, entry),
      ])
      .slice(0, MAX_REPORTED);
  }
  for (const plugin of pluginsOf(project)) {
    const { root, manifest, declarations, hookFiles } = plugin;
    if (manifest) {
      // A guard inside a wrapper too many is refused, and it is the wrapper that has to go.
      const valueMistakes = manifest.valueMistakes.filter(({ path }) => !(path[0] === "hooks" && path[1] === "hooks"));
      yield* refused(snapshot, manifest, valueMistakes, "plugin", root);
    }
    yield* declarations.flatMap((declaration) => [
      ...deadPaths(project, root, declaration),
      ...extraWrappers(declaration),
    ]);
    yield* hookFiles.flatMap((file) => hookFileLosses(snapshot, file));
    yield* unlisted(snapshot, plugin);
    yield* hookFilesOfEntry(plugin);
    yield* twoManifests(plugin);
  }
}

function lossAt(
  file: ConfigFile,
  at: JsonPath,
  lost: Lost,
  mistake: ManifestMistake,
  edits: Edit[] = [],
): ManifestLoss {
  return {
    at: placeOf(file, at, typeof at.at(-1) === "string" ? "key" : "value"),
    data: { lost, mistake, subject: keyOf(at) },
    fix: editing(file, edits, "same-meaning"),
  };
}

function refused(
  snapshot: Snapshot,
  file: ConfigFile,
  valueMistakes: readonly ValueMistake[],
  lost: Lost,
  root?: string,
): ManifestLoss[] {
  return refusalsOf(file, valueMistakes).map(({ data: { mistake }, ...refusal }) => {
    const at = mistake.kind === "value" ? mistake.badValue.path : [];
    const isBadText = mistake.kind === "value" && mistake.badValue.requirement.kind === "pattern";
    const field = at.slice(lost === "entry" ? 2 : 0)[0];
    const written = String(valueAt(file.meant, at));
    if (isBadText && field === "name") return lossAt(file, at, lost, { kind: "name", name: written });
    if (isBadText && at.at(-1) !== "url")
      return refusedPath(snapshot, root, { file, at, field: String(field), written }, lost);
    return { ...refusal, data: { lost, mistake: { kind: "refused", mistake }, subject: keyOf(at) || mistake.kind } };
  });
}

function deadPaths(project: Project, root: string, declaration: Declaration): ManifestLoss[] {
  const valueMistakes = declaration.at.length ? valueMistakesOfEntry(declaration) : declaration.file.valueMistakes;
  const keys = new Set(valueMistakes.map(({ path }) => keyOf(path)));
  return COMPONENT_FIELDS.flatMap((field) =>
    declaredPaths(root, declaration, field)
      .filter(({ at }) => !keys.has(keyOf(at)))
      .flatMap((path) => deadPath(project, root, { ...path, field })),
  ).slice(0, MAX_REPORTED);
}

function hookFileLosses(snapshot: Snapshot, file: ConfigFile): ManifestLoss[] {
  const lost = file.valueMistakes.length && !file.syntaxMistakes.length ? "plugin" : "hooks";
  if ("hooks" in file.meant || !holdsEvents(file.meant, HOOK_EVENTS))
    return refused(snapshot, file, file.valueMistakes, lost);
  // With a key such as "description" among the events, there is no telling where the wrapper should end.
  const edits = Object.values(file.meant).every(Array.isArray) ? wrappedIn(file, "hooks") : [];
  return [
    ...refused(snapshot, file, [], lost),
    lossAt(file, Object.keys(file.meant).slice(0, 1), lost, { kind: "no-wrapper" }, edits),
  ];
}

function extraWrappers(declaration: Declaration): ManifestLoss[] {
  return inlineHooksOf(declaration).flatMap(({ file, at, fields }) => {
    if (!holdsEvents(fields.hooks, HOOK_EVENTS)) return [];
    const outer = placeOf(file, at).span;
    const inner = placeOf(file, [...at, "hooks"]).span;
    const { text } = file.content;
    const step = /^\{\r?\n([ \t]+)/.exec(text.replace(/^\uFEFF/, ""))?.[1] ?? "";
    const isAlone = outer && inner && Object.keys(fields).length === 1;
    const edits = isAlone ? [replace(outer, text.slice(inner.start, inner.end).replaceAll(`\n${step}`, "\n"))] : [];
    const lost = file.valueMistakes.some(({ path }) => path[1] === "hooks") ? "plugin" : "hooks";
    return lossAt(file, [...at, "hooks"], lost, { kind: "extra-wrapper" }, edits);
  });
}

/** A list that names some of the default folder's files was meant to name them all. One that names none was not. */
function* unlisted(snapshot: Snapshot, plugin: Plugin): Generator<ManifestLoss> {
  const { root, manifest } = plugin;
  for (const field of ["agents", "commands"] as const) {
    const folder = childOf(root, field);
    const sources = plugin[field];
    if (
      !manifest ||
      manifest.valueMistakes.length ||
      !sources.some(({ path }) => path !== folder && isWithin(path, folder))
    )
      continue;
    const paths = snapshot
      .namesIn(folder)
      .map((name) => `${folder}/${name}`)
      .filter((path) => path.endsWith(".md") && !sources.some((source) => isWithin(path, source.path)))
      .filter((path) => /^description:/m.test(snapshot.read(path)?.content.text ?? ""));
    // While a listed path is missing, one of these is most likely that file under its new name.
    const declared = declaredPaths(root, { file: manifest, at: [], fields: manifest.meant }, field);
    if (paths.length && declared.every(({ path }) => snapshot.resolve(path).kind !== "missing"))
      yield lossAt(manifest, [field], "path", { kind: "unlisted", field, paths });
  }
}

/** With `strict: false` the entry is the whole manifest. */
function twoManifests({ entry, manifest }: Plugin): ManifestLoss[] {
  const field = COMPONENT_FIELDS.find((name) => entry?.fields[name] !== undefined);
  if (!entry || !manifest || !field || entry.fields.strict !== false) return [];
  return [
    lossAt(entry.file, [...entry.at, "strict"], "entry", { kind: "two-manifests", field, manifest: manifest.path }),
  ];
}
