/** An agent's id, such as "codex". The types that we ship list them: the build takes them from the descriptors. */
export type AgentId = string;

/** How we know: the real program was recorded, its source or its docs were read, or others report it. */
export type EvidenceLevel = "observed" | "source" | "documented" | "reported";

export interface Evidence {
  readonly level: EvidenceLevel;
  /** What was run or read: a package, a file and its commit, or a page. */
  readonly source: string;
  /** The version that was recorded. */
  readonly version?: string;
  /** When it was checked, as YYYY-MM-DD. */
  readonly date: string;
}

/** The file by which an agent comes to read the AGENTS.md beside it, as we write it. */
export interface Bridge {
  readonly name: string;
  readonly title: string;
  readonly line: string;
  /** A name for a symlink to AGENTS.md. Started in a subdirectory, the agent drops the import, but still loads this link. */
  readonly link?: string;
}

/** @internal What an agent gives a hook after a tool call, and how the hook answers. */
export interface EditEvent {
  readonly name: string;
  /** The key of the tool's arguments. */
  readonly input: string;
  /** The argument by which an edit tool names its file. */
  readonly path?: string;
  /** The key of the object that holds `additionalContext`, if that is not the answer itself. */
  readonly answer?: string;
}

/** @internal How `--agent-hook` is set up in an agent. */
export interface EditHook {
  readonly event: EditEvent;
  /** The JSON file whose `hooks` has a list for each event. */
  readonly file: string;
  /** The other keys that a newly created `file` needs. */
  readonly blank?: object;
  readonly allowsComments?: boolean;
  /** What goes in that list to run a command after each tool that can change a file. */
  entry(command: string): object;
  /** The project's root as the shell finds it, unless a hook always starts there. */
  readonly root?: string;
  /** On Windows it runs a hook in PowerShell. */
  readonly usesPowerShell?: boolean;
  /** It skips a hook until the user has reviewed it. */
  readonly needsApproval?: boolean;
}

/**
 * What is known of an agent without running its model. Each name is the end of a path, at any depth: "*" stands for
 * any part of a name, and a trailing "/" marks a folder. A change under any of them wakes the hook.
 */
export interface Descriptor {
  readonly id: AgentId;
  readonly name: string;
  readonly evidence: Evidence;
  /** @internal One line each for the manual's tables. */
  readonly support: {
    readonly reads: string;
    readonly imports: string;
    readonly limit: string;
    /** In which directories it looks for its folders of skills, and how deep in them. */
    readonly skills?: string;
  };
  /** Checked in every repository, unless the config lists the agents. */
  readonly isDefault?: boolean;
  /** Its own files. One at the root shows that the team uses this agent. */
  readonly signs: readonly string[];
  /** Signs that count further down too: a folder anywhere, a file beside another agent's guide. */
  readonly nestedSigns?: readonly string[];
  /** Paths among its signs that belong to another product. */
  readonly falseSigns?: readonly string[];
  /** The instruction files that it may read at the root. */
  readonly guides: readonly string[];
  /** @internal The guides that no fix may turn into a symlink. */
  readonly realFiles?: readonly string[];
  readonly bridge?: Bridge;
  /** Beside such a manifest, its guide is shipped to other people, and says nothing of work on this repository. */
  readonly shipsGuideWith?: readonly string[];
  readonly skills?: {
    /** Where it looks. If two skills have the same name, the earlier folder wins. */
    readonly folders: readonly string[];
    /** `disable-model-invocation: true` keeps a skill from the model. */
    readonly heedsManual: boolean;
    readonly evidence: EvidenceLevel;
    /** @internal A skill that is published with no manifest is judged for this agent, in use here or not. */
    readonly isWidelyInstalled?: boolean;
  };
  /** @internal The files by which a repository publishes plugins for it. They are no sign that the team uses it. */
  readonly plugins?: { readonly manifest: string; readonly marketplace?: string };
  /** Folders of files that it offers beside its skills, by their file names. */
  readonly commands?: { readonly folders: readonly string[] };
  readonly subagents?: {
    /** Where it looks. If two subagents have the same name, the earlier folder wins. */
    readonly folders: readonly string[];
    /** Another agent's folders, which it reads too. Its own files win over these. */
    readonly borrowed?: readonly string[];
  };
  /** @internal */
  readonly editHook?: EditHook;
  /** Whatever else it looks for. */
  readonly alsoReads?: readonly string[];
  /** One person's files, which do not belong in a commit. */
  readonly personal?: readonly string[];
  /**
   * Folders that the agent loads whatever their subfolders are called, so that a "templates" folder there is still checked.
   */
  readonly installed?: readonly string[];
  /** Files that the agent gets twice even in a healthy repository: once by name, and once through another file's import. */
  readonly mayRepeat?: readonly string[];
  /** The frontmatter keys that make a file wait until a matching one is opened. */
  readonly scopeKeys?: readonly string[];
  /** It imports files from outside the repository too, once a person approves. */
  readonly importsFromOutside?: boolean;
}
