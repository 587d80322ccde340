// What a manifest, a marketplace or a hook file costs a plugin.

import { insert, replace } from "../../../edits/fixes.ts";
import type { ManifestFault } from "../../../model/losses/plugins.ts";
import type { Project } from "../../../model/project.ts";
import type { Edit } from "../../../snapshot/change.ts";
import { childOf, isWithin } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import type { JsonPath } from "../../../text/json.ts";
import { lineEndOf, type Span } from "../../../text/text.ts";
import { keyOf, type Violation } from "../../../text/validator.ts";
import { valueAt } from "../../../text/values.ts";
import { holdsEvents } from "../hooks/tables.ts";
import { cureBy, flawsOf, type JsonFile, MAX_REPORTED, placeOf } from "../settings/json-file.ts";
import { COMPONENT_FIELDS, declaredPaths } from "./components.ts";
import { type Declaration, entryViolations, inlineHooksOf } from "./files.ts";
import { marketplacesIn } from "./marketplaces.ts";
import { hookFilesOfEntry, idlePath, type Lost, type ManifestFact, refusedPath, sourceFault } from "./paths.ts";
import { type Plugin, pluginsOf } from "./plugins.ts";

export function* manifestLosses(project: Project): Generator<ManifestFact> {
  const { snapshot, isPayload } = project;
  for (const { file, entries } of marketplacesIn(snapshot).filter(({ root }) => !isPayload(root))) {
    yield* flawed(snapshot, file, file.violations, "marketplace");
    yield* entries
      .flatMap((entry) => [
        ...flawed(snapshot, { ...file, faults: [] }, entryViolations(entry), "entry", entry.folder),
        ...sourceFault(project, entry),
      ])
      .slice(0, MAX_REPORTED);
  }
  for (const plugin of pluginsOf(project)) {
    const { root, manifest, declarations, hookFiles } = plugin;
    if (manifest) {
      // A guard inside a wrapper too many is refused, and it is the wrapper that has to go.
      const violations = manifest.violations.filter(({ path }) => !(path[0] === "hooks" && path[1] === "hooks"));
      yield* flawed(snapshot, manifest, violations, "plugin", root);
    }
    yield* declarations.flatMap((declaration) => [
      ...idlePaths(project, root, declaration),
      ...extraWrappers(declaration),
    ]);
    yield* hookFiles.flatMap((file) => hookFileFaults(snapshot, file));
    yield* unlisted(snapshot, plugin);
    yield* hookFilesOfEntry(plugin);
    yield* twoManifests(plugin);
  }
}

function factAt(file: JsonFile, at: JsonPath, lost: Lost, fault: ManifestFault, edits: Edit[] = []): ManifestFact {
  const cure = cureBy(file, edits, true);
  return {
    at: placeOf(file, at, typeof at.at(-1) === "string" ? "key" : "value"),
    data: { lost, fault, subject: keyOf(at), cure },
  };
}

function flawed(
  snapshot: Snapshot,
  file: JsonFile,
  violations: readonly Violation[],
  lost: Lost,
  root?: string,
): ManifestFact[] {
  return flawsOf(file, violations).map(({ flaw, span }) => {
    const { path: at = [], requirement } = flaw.kind === "value" ? flaw.violation : ({} as Partial<Violation>);
    const field = at.slice(lost === "entry" ? 2 : 0)[0];
    const written = String(valueAt(file.meant, at));
    if (requirement?.kind === "pattern" && field === "name")
      return factAt(file, at, lost, { kind: "name", name: written });
    if (requirement?.kind === "pattern" && at.at(-1) !== "url")
      return refusedPath(snapshot, root, { file, at, field: String(field), written }, lost);
    const cure = "edits" in flaw ? cureBy(file, flaw.edits, true) : undefined;
    return {
      at: { path: file.path, span },
      data: { lost, fault: { kind: "flaw", flaw }, subject: keyOf(at) || flaw.kind, cure },
    };
  });
}

function idlePaths(project: Project, root: string, declaration: Declaration): ManifestFact[] {
  const refused = declaration.at.length ? entryViolations(declaration) : declaration.file.violations;
  const keys = new Set(refused.map(({ path }) => keyOf(path)));
  return COMPONENT_FIELDS.flatMap((field) =>
    declaredPaths(root, declaration, field)
      .filter(({ at }) => !keys.has(keyOf(at)))
      .flatMap((path) => idlePath(project, root, { ...path, field })),
  ).slice(0, MAX_REPORTED);
}

function hookFileFaults(snapshot: Snapshot, file: JsonFile): ManifestFact[] {
  const lost = file.violations.length && !file.faults.length ? "plugin" : "hooks";
  if ("hooks" in file.meant || !holdsEvents(file.meant)) return flawed(snapshot, file, file.violations, lost);
  const top = placeOf(file, []).span;
  // With a key such as "description" among the events, there is no telling where the wrapper should end.
  const edits = top && Object.values(file.meant).every(Array.isArray) ? underHooksKey(file.content.text, top) : [];
  return [
    ...flawed(snapshot, file, [], lost),
    factAt(file, Object.keys(file.meant).slice(0, 1), lost, { kind: "no-wrapper" }, edits),
  ];
}

/** The object at `span`, put under "hooks" and indented one step more. */
function underHooksKey(text: string, { start, end }: Span): Edit[] {
  const inner = text.slice(start, end);
  const [eol, step] = [lineEndOf(text), /^\{\r?\n([ \t]+)/.exec(inner)?.[1]];
  if (step === undefined) return [insert(start, '{ "hooks": '), insert(end, " }")];
  return [replace({ start, end }, `{${eol}${step}"hooks": ${inner.replace(/\n(?=.)/g, `\n${step}`)}${eol}}`)];
}

function extraWrappers(declaration: Declaration): ManifestFact[] {
  return inlineHooksOf(declaration).flatMap(({ file, at, fields }) => {
    if (!holdsEvents(fields.hooks)) return [];
    const [outer, inner] = [placeOf(file, at).span, placeOf(file, [...at, "hooks"]).span];
    const { text } = file.content;
    const step = /^\{\r?\n([ \t]+)/.exec(text.replace(/^\uFEFF/, ""))?.[1] ?? "";
    const isAlone = outer && inner && Object.keys(fields).length === 1;
    const edits = isAlone ? [replace(outer, text.slice(inner.start, inner.end).replaceAll(`\n${step}`, "\n"))] : [];
    const lost = file.violations.some(({ path }) => path[1] === "hooks") ? "plugin" : "hooks";
    return factAt(file, [...at, "hooks"], lost, { kind: "extra-wrapper" }, edits);
  });
}

/** A list that names some of the default folder's files was meant to name them all. One that names none was not. */
function* unlisted(snapshot: Snapshot, plugin: Plugin): Generator<ManifestFact> {
  const { root, manifest } = plugin;
  for (const field of ["agents", "commands"] as const) {
    const [folder, sources] = [childOf(root, field), plugin[field]];
    if (
      !manifest ||
      manifest.violations.length ||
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
      yield factAt(manifest, [field], "path", { kind: "unlisted", field, paths });
  }
}

/** With `strict: false` the entry is the whole manifest. */
function twoManifests({ entry, manifest }: Plugin): ManifestFact[] {
  const field = COMPONENT_FIELDS.find((name) => entry?.fields[name] !== undefined);
  if (!entry || !manifest || !field || entry.fields.strict !== false) return [];
  return [
    factAt(entry.file, [...entry.at, "strict"], "entry", { kind: "two-manifests", field, manifest: manifest.path }),
  ];
}
