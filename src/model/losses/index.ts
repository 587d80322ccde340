import type { AgentId } from "../descriptor.ts";
import type { Fix, Location } from "../report.ts";
import type { AgentsMdLosses } from "./agents-md.ts";
import type { GuardLosses } from "./guards.ts";
import type { ImportLosses } from "./imports.ts";
import type { PluginLosses } from "./plugins.ts";
import type { ScopeLosses } from "./scope.ts";
import type { ServerLosses } from "./servers.ts";
import type { SettingLosses } from "./settings.ts";
import type { SharingLosses } from "./sharing.ts";
import type { SizeLosses } from "./size.ts";
import type { SkillLosses } from "./skills.ts";
import type { SubagentLosses } from "./subagents.ts";

/** The data of each cause. A cause belongs to one rule, so that one mistake is one finding. */
export interface LossData
  extends AgentsMdLosses,
    ImportLosses,
    ScopeLosses,
    GuardLosses,
    PluginLosses,
    ServerLosses,
    SettingLosses,
    SizeLosses,
    SharingLosses,
    SkillLosses,
    SubagentLosses {
  /** A file that is past our own limits, so that we cannot tell what the agent makes of this part of it. */
  unchecked: { readonly part: "imports" | "blocks" | "fields" | "settings" | "entries" | "patterns" };
  /** No more than `limit` mistakes of one list are reported, and this file has that many. */
  "held-back": { readonly limit: number };
  /** A file that is under a name which the agent keeps only for old projects. */
  "legacy-place": { readonly to: string; readonly isFree: boolean };
}

export type Cause = keyof LossData;

/** A loss as a loader yields it, before its cause and its agent are added. It holds data, and no message text. */
export interface FoundLoss<Of extends Cause> {
  readonly at: Location;
  readonly data: LossData[Of];
  readonly fix?: Fix;
}

/** Something that an agent does not get as its author meant. */
export type Loss<Of extends Cause = Cause> = {
  [Each in Of]: FoundLoss<Each> & {
    readonly cause: Each;
    readonly agent: { readonly id: AgentId; readonly name: string };
  };
}[Of];
