// How an agent reads MCP servers, as data.

import type { Snapshot } from "../snapshot/snapshot.ts";
import type { JsonPath } from "../text/json.ts";
import type { ConfigFile } from "./config-file.ts";
import type { Launch } from "./project.ts";

/** "lost" costs only that server. With "stops", the agent does not start. */
export type ServerRefusal = "lost" | "stops";

/** The ways in which agents and editors name an environment variable. */
export type VariableForm = "${NAME}" | "${NAME:-default}" | "$NAME" | "${env:NAME}" | "{env:NAME}";

/** The part of a server that holds a value. A "token" follows "Bearer" in a header. */
export type ServerPart = "args" | "env" | "url" | "headers" | "token";

export interface ServerDialect {
  /** It looks in the start directory, in each from the root down to the start, or at the root. */
  readonly from: "start" | "git-root" | "root";
  /** The files that it reads in each directory. If two servers have the same name, the later one wins. */
  readonly files: readonly string[];
  readonly readsOnlyFirstFile?: boolean;
  read(snapshot: Snapshot, path: string): ConfigFile | undefined;
  /** What happens if it cannot parse a file. */
  readonly brokenFile: ServerRefusal;
  /** The checks of its settings and plugins already report such a file. */
  readonly reportsBrokenFiles?: boolean;
  /** Files in its own folder that people expect it to read. */
  readonly strayFiles?: readonly string[];

  /** The key that holds the servers. */
  readonly key: string;
  /** The servers may also stand at the top of the file. */
  readonly isKeyOptional?: boolean;

  /** The values of `type`, the usual one first. Without `other`, it passes over a value that it does not know. */
  readonly types: {
    readonly local: readonly string[];
    readonly remote: readonly string[];
    readonly other?: ServerRefusal;
    readonly neededFor?: readonly ("local" | "remote")[];
  };
  /** `command` holds the program and its arguments, and there is no `args`. */
  readonly hasCommandList?: boolean;
  readonly keys: {
    readonly urls: readonly string[];
    readonly env: string;
    readonly headers: string;
    readonly cwd?: string;
    /** A key, and the value of it that turns the server off. */
    readonly off?: readonly [key: string, value: boolean];
  };
  /** Keys of other agents that it is known to pass over. */
  readonly ignoredKeys?: readonly string[];
  /** What happens if a value has the wrong type, or a URL is under another agent's key. Undefined if that is not known. */
  readonly wrongShape?: ServerRefusal;
  /** A server with the key of `keys.off` may hold anything else: if that is wrong, only the server is lost. */
  readonly acceptsBareSwitch?: boolean;
  /** A server's command or URL may stand in the user's own config. */
  readonly mergesWithUser?: boolean;
  readonly validName?: RegExp;

  /** Undefined if it is not known how it starts a server. Then only the form of the file is checked. */
  readonly running?: {
    readonly expands: readonly VariableForm[];
    /** How to give each part a variable, which NAME stands for. By default, the first form that it expands. */
    readonly passesVariable?: Readonly<Partial<Record<ServerPart, string>>>;
    /** Variables that name the start directory. They are set for the server, but not while the agent reads its file. */
    readonly startVariables?: readonly string[];
  };
  /** The setting that lists servers which are turned off. */
  readonly offList?: { readonly setting: string; namesAt(snapshot: Snapshot, start: string): readonly string[] };
  /** Whether a permission rule takes away every tool of a project's server. */
  deniesEveryTool?(snapshot: Snapshot, start: string, name: string): boolean;
  readonly plugin?: PluginServers;
  /** An editor that the agent runs in, and that has a file of its own. */
  readonly editor?: { readonly name: string; readonly dialect: ServerDialect };
}

export interface PluginServers {
  /** From the plugin's root. Its `mcpServers` holds servers, or names files that do. */
  readonly manifests: readonly string[];
  /** What is read without being named. */
  readonly defaultFile?: string;
  /** The variables that name the plugin's root. */
  readonly variables: readonly string[];
  /** Its servers are known to be read as a project's are. Otherwise only their scripts are checked. */
  readonly isLikeProject?: boolean;
  /** Every plugin's root, if some have no manifest. */
  roots?(snapshot: Snapshot): readonly string[];
  /** The roots of the plugins that really load in a launch. */
  launched?(snapshot: Snapshot, launch: Launch): readonly string[];
}

/** An agent, or an editor, that reads servers. */
export interface ServerReader {
  readonly id: string;
  readonly name: string;
  readonly dialect: ServerDialect;
}

/** A file, or a plugin's manifest, in which an agent looks for servers. */
export interface ServerFile {
  readonly file: ConfigFile;
  /** The directory whose file it is, or the plugin's root. */
  readonly home: string;
  readonly isPlugin: boolean;
  /** Where a manifest holds its servers. */
  readonly inline?: JsonPath;
  /** The file that is read instead. */
  readonly hiddenBy?: string;
}
