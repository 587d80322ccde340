// Instructions and skills that one agent gets and another does not, for want of a source that both read.

/** Another agent's guide, which says something else. The numbers are of lines that only one of the two has. */
export interface DifferingGuide {
  readonly path: string;
  readonly onlyHere: readonly number[];
  readonly onlyThere: readonly number[];
}

export interface SharingLosses {
  /** At an agent's own guide, beside which there is no AGENTS.md, `shared`. */
  "guide-not-shared": {
    readonly shared: string;
    /** The agent has a file of its own with the same text. */
    readonly hasCopy: boolean;
    /** Every guide there. */
    readonly guides: readonly string[];
    readonly rival?: DifferingGuide;
    /** A tool writes the agents' files. */
    readonly isGenerated: boolean;
    /** The symlink that a start in a package needs, and that this checkout cannot hold. */
    readonly barredLink?: string;
    /** Equal copies that the fix leaves as they are, since their agents have no import. */
    readonly spare?: readonly string[];
    /** The agents that the usual bridge would give the text twice, and whether the fix has found a way around that. */
    readonly twice?: { readonly agents: readonly string[]; readonly isAvoided: boolean };
  };
  /** At a root guide that the change edits. The agent gets `copy`, which was equal before. */
  "guide-copy-drifted": { readonly copy: string };
  /** At an import in AGENTS.md that brings `target` to other agents. This one expands none. */
  "unexpanded-import": {
    readonly target: string;
    /** With the imported text in it, the guide would be past the agent's limit. */
    readonly isTooLong: boolean;
  };
  /** At the first of the skills that `link` would bring. */
  "skills-not-shared": {
    readonly names: readonly string[];
    readonly paths: readonly string[];
    readonly link: { readonly path: string; readonly target: string };
    /** The skills beside them that set `disable-model-invocation`. They are not shared, as this agent ignores that key. */
    readonly withheld: readonly string[];
    readonly isGenerated: boolean;
  };
  /** At a skill for people only that `link` offers to the model. `isFolder`: the link brings other skills too. */
  "skill-unguarded": { readonly link: string; readonly isFolder: boolean };
  /** At a skill whose file `edited` the change edits. The agent gets `copy`, which was equal before. */
  "skill-copy-drifted": { readonly edited: string; readonly copy: string };
}
