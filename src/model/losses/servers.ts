import type { ValueMistake } from "../../text/validator.ts";
import type { Location } from "../report.ts";
import type { ScriptMistake } from "./guards.ts";
import type { ConfigMistake } from "./settings.ts";

/** Why an MCP server does not start. `owners` are the names of the agents whose form it is. */
export type ServerMistake =
  | { readonly kind: "dropped-file"; readonly mistake: ConfigMistake }
  | { readonly kind: "stray-file"; readonly proper: string }
  | { readonly kind: "hidden-file"; readonly by: string }
  /** Without `written`, the servers stand at the top of the file. */
  | { readonly kind: "other-key"; readonly written?: string; readonly proper: string; readonly owners: Owners }
  /** Without `written`, it has no type. */
  | { readonly kind: "type"; readonly written?: string; readonly proper: string; readonly owners: Owners }
  | { readonly kind: "url-key"; readonly written: string; readonly proper: string; readonly owners: Owners }
  | { readonly kind: "value"; readonly badValue: ValueMistake; readonly owners: Owners }
  | { readonly kind: "no-command" }
  | { readonly kind: "words-in-command"; readonly isList: boolean }
  | { readonly kind: "name" }
  /** The path of its program or script starts with `lead`, such as `~`, which the agent does not expand. */
  | { readonly kind: "unexpanded-path"; readonly lead: string }
  | { readonly kind: "home-folder" }
  | ScriptMistake;

type Owners = readonly string[];

export interface ServerLosses {
  "dead-server": {
    /** The name of the agent, or of the editor whose file it is. */
    readonly reader: string;
    /** Undefined for a mistake of the whole file. */
    readonly server?: string;
    /** Where that server's name stands. */
    readonly entry?: Location;
    readonly mistake: ServerMistake;
    /** The agent does not start at all. */
    readonly stops: boolean;
    /** The other agents in use that read the file, and accept this. */
    readonly keptBy: readonly string[];
  };
  /** All of a subagent's tools are of servers that the project does not configure, though it has others. */
  "unconfigured-server": { readonly server: string; readonly config: string };
  /** A permission rule, or a subagent's list of tools, means a configured server but does not match it. */
  "unmatched-server": {
    readonly list: "allow" | "ask" | "deny" | "tools" | "disallowedTools";
    readonly written: string;
    readonly proper: string;
    readonly server: string;
    /** The file that configures it. */
    readonly config: string;
    /** The change has given the server this name. */
    readonly isRenamed: boolean;
  };
}
