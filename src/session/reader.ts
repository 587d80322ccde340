// Reads a repository's files, its index and its config: each once, and only if it is asked for.

import { cached, once } from "../collections.ts";
import type { FoundConfig } from "../config/config.ts";
import type { Plan, Revision } from "../engine/plan.ts";
import { LintInstructionsError } from "../errors.ts";
import { Disk } from "../git/disk.ts";
import type { WorkingSource } from "../git/working-source.ts";
import type { Language } from "../messages/language.ts";
import type { Content } from "../snapshot/content.ts";
import { type Node, Snapshot } from "../snapshot/snapshot.ts";
import type { LintOptions } from "./options.ts";
import { type Commit, openCommit, openWholeDisk, openWorkingTree } from "./run/open.ts";
import type { Workspace } from "./workspace.ts";

/** Text that has not been saved, by its path from the root. */
export type Unsaved = ReadonlyMap<string, Content>;

/** The working tree with the unsaved text laid over it. */
export interface WorkingView {
  readonly source: WorkingSource;
  readonly snapshot: Snapshot;
  readonly revision?: Revision;
}

export class RepositoryReader {
  readonly workspace: Workspace;
  readonly config: () => Promise<FoundConfig | undefined> = once(() => this.workspace.findConfig());
  readonly language: () => Promise<Language> = once(async () => this.workspace.languageWith(await this.config()));
  /** What is linted. */
  readonly workingTree = once(() => openWorkingTree(this.workspace.repository, new Disk(this.workspace.repository)));
  /** What the agents see, ignored files included. */
  readonly wholeDisk = once(() => openWholeDisk(this.workspace.repository, new Disk(this.workspace.repository)));
  readonly #unsaved: Unsaved;
  readonly #plans = new Map<string, Promise<Plan>>();
  #commit: Promise<Commit> | undefined;

  constructor(workspace: Workspace, unsaved: Unsaved) {
    this.workspace = workspace;
    this.#unsaved = unsaved;
  }

  /** Where the repository is not trusted, the config depends on which change is asked about. */
  about({ staged, since, untrusted }: Pick<LintOptions, "staged" | "since" | "untrusted">): RepositoryReader {
    const { workspace } = this;
    if (untrusted && !workspace.isUntrusted) throw new LintInstructionsError("Give `untrusted` to openSession.");
    if (!workspace.isUntrusted || (!staged && since === undefined)) return this;
    return new RepositoryReader(
      { ...workspace, findConfig: () => workspace.findConfig({ staged, since }) },
      this.#unsaved,
    );
  }

  commit(staged?: Commit["staged"]): Promise<Commit> {
    this.#commit ??= openCommit(this.workspace.repository, staged);
    return this.#commit;
  }

  /** What a result says of the scripts and plugins that were not run. */
  async skippedCode(): Promise<{ skippedCode?: readonly string[] }> {
    const { skippedCode = [] } = (await this.config()) ?? {};
    return skippedCode.length ? { skippedCode } : {};
  }

  /** The config, under the options that win over it. */
  plan({ rules, agents }: Pick<LintOptions, "rules" | "agents">): Promise<Plan> {
    return cached(this.#plans, JSON.stringify([rules, agents]), async () => {
      const [config, core] = await Promise.all([this.config(), import("./core.ts")]);
      const plan = await core.planFor(config, rules);
      const named = agents?.length ? agents.map((id) => core.agentCalled(id).id) : plan.agents;
      const directives = this.workspace.isUntrusted && plan.directives === "all" ? "in-base" : plan.directives;
      return {
        ...plan,
        directives,
        isUntrusted: this.workspace.isUntrusted,
        agents: named,
        workingDirectory: this.workspace.workingDirectory,
        language: await this.language(),
      };
    });
  }

  async view(source: WorkingSource, since?: string): Promise<WorkingView> {
    const saved = new Snapshot(source);
    const nodes = [...this.#unsaved].flatMap(([given, content]): [string, Node][] => {
      const { kind, path } = saved.resolve(given);
      // A file on disk that git did not list is ignored. Opening it in an editor does not get it linted.
      const isNew = kind === "missing" && !source.checkout.disk.stat(path);
      return kind === "file" || isNew ? [[path, { kind: "file", tracked: false, ...saved.entry(path), content }]] : [];
    });
    const snapshot = nodes.length ? saved.withNodes(nodes) : saved;
    if (since === undefined) return { source, snapshot };
    const edited = nodes.flatMap(([path, { content }]) => (saved.node(path)?.content.equals(content) ? [] : [path]));
    return { source, snapshot, revision: await (await import("./core.ts")).revisionSince(source, since, edited) };
  }
}
