// Hooks as items, and what they lose.

import { followRename } from "../../../edits/renames.ts";
import { nearMiss } from "../../../messages/wording.ts";
import type { Item } from "../../../model/item.ts";
import type { HookFault } from "../../../model/losses/guards.ts";
import type { Fact } from "../../../model/losses/index.ts";
import type { Launch, Project } from "../../../model/project.ts";
import type { Reason } from "../../../model/reason.ts";
import { childOf } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { keyOf } from "../../../text/validator.ts";
import { launchedPlugins } from "../plugins/plugins.ts";
import { cureOf, MAX_REPORTED, placeOf } from "../settings/json-file.ts";
import { settingsApplied } from "../settings/settings.ts";
import { HOOK_EVENTS } from "../vocabulary.ts";
import { hookFaults } from "./faults.ts";
import { naming, type Script } from "./scripts.ts";
import type { FoundFault } from "./tables.ts";
import { eventMeantBy, type HookTable, hookTablesOf, partsIn, pluginHooks, settingsHooks } from "./tables.ts";

export function hookItems(snapshot: Snapshot, launch: Launch): Item[] {
  const settings = settingsApplied(snapshot, launch.start, true);
  const isOff = settings.findLast(({ applied }) => "disableAllHooks" in applied)?.applied.disableAllHooks;
  const obstacle = isOff ? ({ cause: "turned-off", setting: "disableAllHooks" } as const) : undefined;
  return [
    ...settings.flatMap((file) => itemsIn(snapshot, settingsHooks(file), obstacle)),
    ...launchedPlugins(snapshot, launch).flatMap((plugin) =>
      pluginHooks(plugin).flatMap((table) => itemsIn(snapshot, table, plugin.obstacle ?? obstacle ?? formFault(table))),
    ),
  ];
}

/** In a hook file the events stand under "hooks", and in a manifest directly under its field of that name. */
function formFault({ file, at }: HookTable): Reason | undefined {
  if (file.faults.length) return { cause: "invalid-json" };
  return at.filter((step) => step === "hooks").length === 1 ? undefined : { cause: "invalid-setting" };
}

/** A hook is named after its place, which a repair does not change. */
function itemsIn(snapshot: Snapshot, table: HookTable, obstacle: Reason | undefined): Item[] {
  const faults = hookFaults(snapshot, table);
  return Object.keys(table.events).flatMap((key) =>
    partsIn({ at: table.at, fields: table.events }, key)
      .flatMap((group) => partsIn(group, "hooks"))
      .map(({ at }): Item => {
        const stop = faults.find(({ stops }) => stops?.every((step, index) => step === at[index]));
        const reason: Reason | undefined =
          obstacle ?? (stop && { cause: "never-runs" }) ?? (eventMeantBy(key) ? undefined : { cause: "unknown-event" });
        const name = keyOf(at.slice(table.at.length));
        return { kind: "hook", path: table.file.path, name, status: reason ? "skipped" : "loaded", reason, text: "" };
      }),
  );
}

export function* hookLosses(project: Project): Generator<Fact<"hook-fault">> {
  for (const table of hookTablesOf(project)) {
    for (const { at, event, fault, subject, cure, script } of hookFaults(project.snapshot, table)) {
      const moved = script && fault.kind === "missing-script" ? following(project, table, script, fault) : undefined;
      const isDeleted = script && project.diff?.paths.get(script.path) === "deleted";
      if (fault.kind === "missing-script" && script?.mayBeAbsent && !isDeleted) continue;
      yield { at, data: { event, subject, fault, cure, ...moved } };
    }
  }
}

function following(
  project: Project,
  table: HookTable,
  script: Script,
  fault: Extract<HookFault, { kind: "missing-script" }>,
): Pick<FoundFault, "fault" | "cure"> | undefined {
  const move = followRename(project, script.path);
  if (!move) return undefined;
  const text = naming(table, script, move.to);
  const cure = text ? cureOf(table.file, script.word.at, text, { isNarrow: move.safety === "safe" }) : undefined;
  return { fault: { ...fault, movedTo: move.to }, cure };
}

export function* unknownEvents(project: Project): Generator<Fact<"ignored-setting">> {
  for (const { file, at, events, home } of hookTablesOf(project)) {
    // Gemini CLI reads an extension's hooks from the same file, and has events of its own.
    if (project.snapshot.entry(childOf(home, "gemini-extension.json")) && file.path.endsWith("hooks.json")) continue;
    const unknown = Object.keys(events).filter(
      (key) => !eventMeantBy(key) && partsIn({ at, fields: events }, key).length,
    );
    for (const key of unknown.slice(0, MAX_REPORTED)) {
      const why = { kind: "unknown-event", nearest: nearMiss(key, HOOK_EVENTS) } as const;
      yield { at: placeOf(file, [...at, key], "key"), data: { key, why } };
    }
  }
}
