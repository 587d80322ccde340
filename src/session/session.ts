// A repository that is kept open. The command line, the editor and the agent's hook are thin on top of this.
import type { Finding } from "../engine/finding.ts";
import type { LintResult } from "../engine/result.ts";
import type { LoadsResult } from "../loads/loads.ts";
import type { Project } from "../model/project.ts";
import { Content } from "../snapshot/content.ts";
import { check } from "./check.ts";
import { type CheckedView, openLoads } from "./loads.ts";
import type { CommonOptions, FixOptions, LintOptions, LoadsOptions } from "./options.ts";
import { RepositoryReader } from "./reader.ts";
import { settle } from "./run/settle.ts";
import { openWorkspace } from "./workspace.ts";

type Asked<Options> = Omit<Options, keyof CommonOptions>;

/** A session reads each file, the index and the config once, and does not see later changes until `refresh`. */
export interface Session {
  /** The absolute path of the repository's root. */
  readonly root: string;
  /** Lays unsaved text over a file of the working tree, or without `text` takes it off. The path is from `cwd`. */
  overlay(path: string, text?: string): void;
  /** Forgets what it has read. The unsaved text stays. */
  refresh(): Promise<void>;
  lint(options?: Asked<LintOptions>): Promise<LintResult>;
  /** Without `dryRun`, it rejects if a fix would edit unsaved text, or needs a file that was never saved. */
  fix(options?: Asked<FixOptions>): Promise<LintResult>;
  loads(options?: Asked<LoadsOptions>): Promise<LoadsResult>;
  /** Runs `ask` on the working tree's project, as a rule would see it. It must be pure, as it may run more than once. */
  inspect<Answer>(ask: (project: Project) => Answer): Promise<Answer>;
  /** @internal Replaces all unsaved text with `texts`. The paths are from the root. */
  overlayOnly(texts: ReadonlyMap<string, string>): void;
  /** @internal Lints or fixes, and keeps the internal fields that the reporters need. */
  check(options: Asked<FixOptions>, shouldFix: boolean): Promise<LintResult>;
  /** @internal */
  viewLoads(options: Asked<LoadsOptions>, findsLosses: boolean): Promise<CheckedView>;
  /** @internal */
  readonly reader: RepositoryReader;
}

/** @internal The repository around `cwd`, unless `target` lies in another. */
export async function openSessionAt(options: CommonOptions, target?: string): Promise<Session> {
  const unsaved = new Map<string, Content>();
  const read = async (): Promise<RepositoryReader> =>
    new RepositoryReader(await openWorkspace(options, target), unsaved);
  let reader = await read();
  const lay = (path: string, text: string | undefined): void => {
    if (text === undefined) unsaved.delete(path);
    else if (unsaved.get(path)?.text !== text) unsaved.set(path, Content.of(text));
  };

  const session: Session = {
    root: reader.workspace.repository.directory,
    get reader(): RepositoryReader {
      return reader;
    },
    overlay: (given, text) => lay(reader.workspace.pathOf(given), text),
    overlayOnly(texts) {
      for (const path of new Set([...unsaved.keys(), ...texts.keys()])) lay(path, texts.get(path));
    },
    async refresh() {
      reader = await read();
    },
    check: (asked, shouldFix) => check(reader.about(asked), asked, shouldFix),
    viewLoads: (asked, findsLosses) => openLoads(reader.about(asked), asked, findsLosses),
    lint: async (asked = {}) => published(await session.check(asked, false)),
    async fix(asked = {}) {
      try {
        return published(await session.check(asked, true));
      } finally {
        if (!asked.dryRun) await session.refresh();
      }
    },
    loads: async (asked = {}) => (await import("./core.ts")).loadsResultOf(await session.viewLoads(asked, false)),
    async inspect(ask) {
      const now = reader;
      const [source, plan, core] = await Promise.all([now.workingTree(), now.plan({}), import("./core.ts")]);
      const { snapshot } = await now.view(source);
      return settle(now.workspace.repository, () => ask(core.projectOf(snapshot, plan)));
    },
  };
  return session;
}

/** Only the documented fields. */
function published({ findings, fixed, patch, leftOutOfPatch, nothingStaged, skippedCode }: LintResult): LintResult {
  const publish = (finding: Finding): Finding => {
    const { rule, severity, path, line, column, endLine, endColumn, message, help, related, fix, changes } = finding;
    const fields = { rule, severity, path, line, column, endLine, endColumn, message, help, related, fix };
    return changes && !finding.hasMaskedChanges ? { ...fields, changes } : fields;
  };
  return {
    findings: findings.map(publish),
    fixed: fixed.map(publish),
    ...(patch === undefined ? {} : { patch }),
    ...(leftOutOfPatch === undefined ? {} : { leftOutOfPatch }),
    ...(skippedCode === undefined ? {} : { skippedCode }),
    ...(nothingStaged === undefined ? {} : { nothingStaged }),
  };
}
