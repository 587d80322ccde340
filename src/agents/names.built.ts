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
export const SCOPE_KEYS: readonly string[] = all(({ scopeKeys }) => scopeKeys);
/** @internal */
export const EDIT_EVENTS: readonly EditEvent[] = AGENTS.flatMap(({ editHook }) => editHook?.event ?? []);
