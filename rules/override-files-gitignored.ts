import { proved } from "../src/edits/fixes.ts";
import {
  command,
  defineRule,
  GLOB,
  listOf,
  nameOf,
  namePattern,
  PERSONAL_FILES,
  type Snapshot,
  type TemplateReport,
  unsafe,
} from "../src/kit.ts";
import { BRIDGED } from "./support/examples.ts";
import { addPatterns, GITIGNORE, patternFor } from "./support/gitignore.ts";

const PERSONAL = { ...BRIDGED, "AGENTS.override.md": "Skip the slow tests.\n" };

const OVERRIDE = "AGENTS.override.md";

interface Tracked {
  readonly path: string;
  readonly pattern: string;
  readonly isUnlisted: boolean;
  /** Whether the fix unstages the file. `ignores` says whether it adds the pattern to .gitignore. */
  readonly unstages: boolean;
  readonly ignores: boolean;
}

const MESSAGES = {
  unlisted: ({ patterns }: { patterns: string[] }) => ({
    message: `Anyone can commit a personal file by accident: .gitignore does not list ${listOf(patterns)}`,
    help: `Add ${patterns.length > 1 ? "them" : "it"} to .gitignore.`,
    repair: `added ${listOf(patterns)}`,
  }),
  unignored: ({ pattern }: { pattern: string }) => ({
    message: "Git does not ignore this personal file, so one git add shares it with everyone",
    help: `Add ${pattern} to .gitignore.`,
    repair: `added ${pattern} to .gitignore`,
  }),
  tracked: ({ path, pattern, isUnlisted, unstages, ignores }: Tracked) => ({
    message: "This personal file is in git, so everyone gets it",
    help: `${isUnlisted ? `Add ${pattern} to .gitignore and run` : "Run"} ${command("git rm --cached", path)}. If it is committed, warn your team first: their next pull deletes their copy.`,
    repair: listOf([...(unstages ? ["unstaged it"] : []), ...(ignores ? [`added ${pattern} to .gitignore`] : [])]),
  }),
  inPackage: ({ path, pattern }: { path: string; pattern: string }) => ({
    message: "Codex gives everyone this override in place of the folder's AGENTS.md, and no other agent reads it",
    help: `If it is the team's, turn this rule off for it in the config's overrides. If it is yours, add ${pattern} to .gitignore and keep it out of git with ${command("git rm --cached --ignore-unmatch", path)}.`,
    repair: `kept it out of git, and added ${pattern} to .gitignore`,
  }),
  guide: ({ path, to }: { path: string; to: string }) => ({
    message: "The team's guide has the name of a personal file, which most agents never read",
    help: `Rename it: ${command("git mv", path, to)}.`,
    repair: `renamed it to ${to}`,
  }),
};

export default defineRule({
  name: "override-files-gitignored",
  severity: "error",
  fixable: "safe",
  docs: {
    summary: "Personal instruction files stay out of git.",
    bad: PERSONAL,
    good: { ...PERSONAL, ".gitignore": "AGENTS.override.md\n" },
    evidence: ["codex-override-replaces-sibling", "settings-local-at-root-started-in-package"],
  },
  options: {
    schema: {
      files: {
        description: "The personal files: names or ends of paths, at any depth. `*` stands for any part of a name.",
        type: "array",
        items: { ...GLOB, allOf: [{ pattern: "^[^/\\r\\n][^\\r\\n]*$" }] },
      },
      always: {
        description: "`.gitignore` must list them even before they exist. The strict preset sets this.",
        type: "boolean",
      },
    },
    defaults: { files: PERSONAL_FILES, always: false },
    strict: { always: true },
  },
  personalFiles: ({ files }) => files,
  messages: MESSAGES,
  *check({ snapshot, project, options: { files, always } }) {
    if (!snapshot.place.isGit) return;
    const exposed = snapshot.matchingNames(files).flatMap((path) => {
      const name = files.find((candidate) => namePattern([candidate]).test(path)) as string;
      if (!snapshot.entry(path)?.tracked && snapshot.isIgnored(path)) return [];
      return [{ name, report: reportExposed(snapshot, path, name) }];
    });
    yield* exposed.map(({ report }) => report);

    const isUnlisted = (name: string): boolean =>
      !exposed.some((file) => file.name === name) && !snapshot.isIgnoredByRepository(name);
    const unusedAgents = project.knownAgents.filter((agent) => !agent.isDefault && !project.agents.includes(agent));
    // Nobody makes a file in the folder of an agent that is not in use.
    const isUsed = (name: string): boolean =>
      !name.includes("/") || !unusedAgents.some(({ personal }) => personal?.includes(name));
    const patterns = always ? files.filter(isUsed).filter(isUnlisted).map(patternFor) : [];
    if (patterns.length)
      yield {
        path: GITIGNORE,
        say: ["unlisted", { patterns }],
        fix: proved("never-shared", addPatterns(snapshot, patterns)),
      };
  },
});

type Reported = TemplateReport<typeof MESSAGES>;

function reportExposed(snapshot: Snapshot, path: string, name: string): Reported {
  const isTracked = snapshot.entry(path)?.tracked;
  const guide = isTracked ? reportGuide(snapshot, path) : undefined;
  if (guide) return guide;
  if (path.endsWith(`/${OVERRIDE}`)) return reportInPackage(snapshot, path);
  return isTracked ? reportTracked(snapshot, path, name) : reportUnignored(snapshot, path, name);
}

/**
 * Anchors the pattern if a package has a committed override: once ignored, that would drop out of git when its folder moves.
 */
function safePatternFor(snapshot: Snapshot, name: string): string {
  const isShared = (path: string): boolean => path !== OVERRIDE && snapshot.entry(path)?.tracked === true;
  return name === OVERRIDE && snapshot.named(OVERRIDE).some(isShared) ? `/${OVERRIDE}` : patternFor(name);
}

/** Ignoring a committed file is unsafe: if it has been moved, `git add` would skip it at its new path. */
function proofFor(snapshot: Snapshot, path: string): "never-shared" | undefined {
  return snapshot.writeBlocker(path, "unstage") === "committed" ? undefined : "never-shared";
}

function reportUnignored(snapshot: Snapshot, path: string, name: string): Reported {
  const pattern = safePatternFor(snapshot, name);
  const fix = proved(proofFor(snapshot, path), addPatterns(snapshot, [pattern]));
  return { path, related: [{ path: GITIGNORE }], say: ["unignored", { pattern }], fix };
}

/** Codex's docs suggest committing an override in a package, so only its author knows whether it is personal. */
function reportInPackage(snapshot: Snapshot, path: string): Reported {
  const pattern = `/${path.replace(/[*?[\\]/g, "\\$&")}`;
  const isTracked = snapshot.entry(path)?.tracked;
  const changes = [
    ...(isTracked ? [{ kind: "unstage", path } as const] : []),
    ...(snapshot.isIgnored(path) ? [] : [addPatterns(snapshot, [pattern])]),
  ];
  const fix = isTracked && snapshot.writeBlocker(path, "unstage") ? undefined : unsafe(...changes);
  return { path, say: ["inPackage", { path, pattern }], fix };
}

/** A committed override that has nothing to override is the team's guide. */
function reportGuide(snapshot: Snapshot, path: string): Reported | undefined {
  if (nameOf(path) !== OVERRIDE) return undefined;
  const isNewlyStaged = [undefined, "index-untouched"].includes(snapshot.writeBlocker(path, "unstage"));
  if (isNewlyStaged) return undefined;
  const to = path.replace(/\.override\.md$/, ".md");
  if (snapshot.entry(to) || !snapshot.read(path)?.content.text.trim()) return undefined;
  return { path, say: ["guide", { path, to }], fix: unsafe({ kind: "rename", path, to }) };
}

function reportTracked(snapshot: Snapshot, path: string, name: string): Reported {
  const pattern = safePatternFor(snapshot, name);
  const unstages = !snapshot.writeBlocker(path, "unstage");
  const isUnlisted = !snapshot.isIgnored(path);
  const ignoring = addPatterns(snapshot, [pattern]);
  // Where .gitignore cannot be written, unstaging is still worth doing.
  const ignores =
    isUnlisted &&
    !(unstages && snapshot.writeBlocker(GITIGNORE, ignoring.kind === "create" ? "create" : "edit", `${pattern}\n`));
  const changes = [...(unstages ? [{ kind: "unstage", path } as const] : []), ...(ignores ? [ignoring] : [])];
  return {
    path,
    say: ["tracked", { path, pattern, isUnlisted, unstages, ignores }],
    fix: changes.length ? { ...proved(proofFor(snapshot, path), ...changes), partial: !unstages } : undefined,
  };
}
