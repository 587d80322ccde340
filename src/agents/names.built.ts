// What the descriptors say, as plain data. The build puts the values in place of this file, so that the hook can tell
// whether a commit matters without loading a model.
import { namesOf } from "../model/agent.ts";
import type { Descriptor, EditEvent } from "../model/descriptor.ts";
import { AGENTS } from "./index.ts";

const all = (names: (agent: Descriptor) => readonly string[] | undefined): string[] => [
  ...new Set(AGENTS.flatMap((agent) => names(agent) ?? [])),
];

export const AGENT_IDS: readonly string[] = AGENTS.map(({ id }) => id);
export const AGENT_FILES: readonly string[] = all(namesOf);
export const PERSONAL_FILES: readonly string[] = all(({ personal }) => personal).sort(
  (a, b) => Number(a.includes("/")) - Number(b.includes("/")) || (a < b ? -1 : 1),
);
export const IMPORT_FREE: readonly string[] = all(({ importFree = [], skills }) => [
  ...importFree,
  ...(skills?.folders ?? []).map((folder) => `${folder}/`),
]);
export const POINTERS: readonly NonNullable<Descriptor["pointers"]>[] = AGENTS.flatMap(
  ({ pointers }) => pointers ?? [],
);
export const BUNDLES: readonly NonNullable<Descriptor["bundles"]>[] = AGENTS.flatMap(({ bundles }) => bundles ?? []);
export const SHIPPING_MANIFESTS: readonly string[] = all(({ shipsGuideWith }) => shipsGuideWith);
export const SCOPE_KEYS: readonly string[] = all(({ scopeKeys }) => scopeKeys);
/** @internal */
export const EDIT_EVENTS: readonly EditEvent[] = AGENTS.flatMap(({ editHook }) => editHook?.event ?? []);
