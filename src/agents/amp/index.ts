import { isOrdinaryPage } from "../../loading/audience.ts";
import { defineAgent } from "../../loading/define-agent.ts";
import { skillLoader } from "../../loading/definitions/loader.ts";
import { DESCRIPTION, REQUIRED } from "../../loading/definitions/table.ts";
import { matchesAny } from "../../loading/globs.ts";
import { type ImportSurvey, importLoader, surveyImports } from "../../loading/imports/survey.ts";
import { ImportWalker } from "../../loading/imports/walker.ts";
import { LoadList } from "../../loading/load-list.ts";
import { legacyName } from "../../loading/misplaced.ts";
import { ruleHeaderOf } from "../../loading/scopes/header.ts";
import { directoriesHolding, filesIn, laterDirectories } from "../../loading/walk.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { Item } from "../../model/item.ts";
import type { AgentModel, Launch, Project } from "../../model/project.ts";
import { chainTo, joinPath, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../snapshot/snapshot.ts";
import { stringsOf } from "../../text/values.ts";
import { GRAMMAR } from "./grammar.ts";

const descriptor: Descriptor = {
  id: "amp",
  name: "Amp",
  evidence: {
    level: "source",
    source: "@ampcode/cli-linux-x64 0.0.1790142911-g7618fb (read, not run)",
    date: "2026-12-25",
  },
  support: {
    reads: "AGENTS.md, else AGENT.md, else CLAUDE.md, in the start directory and each above it; deeper ones later",
    imports: "@path and @glob, to any depth",
    limit: "1 MiB for a deeper file",
    skills: "the start and above; 5 deep",
  },
  signs: [".amp/", "AGENT.md"],
  scopeKeys: ["globs"],
  guides: ["AGENTS.md", "AGENT.md", "CLAUDE.md"],
  skills: { folders: [".agents/skills", ".claude/skills"], heedsManual: false, evidence: "source" },
};

const skills = skillLoader(descriptor, {
  from: "above",
  search: { maxDepth: 5, ignoresCase: true },
  twins: "first",
  unreadable: "skipped",
  fields: { name: { ...REQUIRED, max: 64, refuses: ["not-lower-case"] }, description: DESCRIPTION },
});

const NAMES = ["AGENTS.md", "Agents.md", "agents.md", "AGENT.md", "Agent.md", "agent.md", "CLAUDE.md"];

/** For a file that arrives after the start. */
const MAX_LATER_BYTES = 1024 * 1024;

function instructions(snapshot: Snapshot, launch: Launch): Item[] {
  const list = new LoadList(snapshot, launch);
  const walker = new ImportWalker(snapshot, GRAMMAR);
  const add = (path: string, status: "loaded" | "later", route: Pick<Item, "reason" | "via"> = {}): void => {
    const file = snapshot.read(path);
    const scope = file ? globsOf(file) : [];
    if (!file || scope.length === 0) list.add(path, status, route);
    else {
      const scoped = launch.read === undefined || applies(file, scope, launch.read) ? "later" : "skipped";
      list.add(path, scoped, { ...route, scope, reason: { cause: "on-matching-file", patterns: scope } });
    }
  };
  const addFrom = (directory: string, status: "loaded" | "later"): void => {
    const files = filesIn(snapshot, directory, NAMES);
    const [first] = files;
    if (first === undefined) return;
    list.hideAllButFirst(files);
    if (status === "later" && (snapshot.read(first)?.content.size ?? 0) > MAX_LATER_BYTES) {
      list.skip([first], { cause: "too-large", limit: MAX_LATER_BYTES });
      return;
    }
    add(first, status);
    for (const { file, target, outcome } of walker.from(first)) {
      if (outcome === "loaded") add(target, status, { reason: { cause: "imported" }, via: file.path });
    }
  };
  for (const directory of chainTo(launch.start)) addFrom(directory, "loaded");
  for (const directory of laterDirectories(snapshot, launch, NAMES)) addFrom(directory, "later");
  return list.finish(NAMES);
}

/** None if the frontmatter is not YAML, as with a bare `*.ts`: the file is then always on. */
function globsOf({ content }: TextFile): string[] {
  const header = ruleHeaderOf(content);
  return header.isYaml ? stringsOf(header.value("globs")) : [];
}

function applies({ path }: TextFile, globs: readonly string[], opened: string): boolean {
  const patterns = globs.map((glob) => (/^\.\.?\//.test(glob) ? joinPath(parentOf(path), glob) : `**/${glob}`));
  return matchesAny(patterns, opened);
}

function importSurvey(project: Project): ImportSurvey {
  const entries = directoriesHolding(project.snapshot, NAMES)
    .flatMap((directory) => filesIn(project.snapshot, directory, NAMES).slice(0, 1))
    .filter((path) => !isOrdinaryPage(path));
  return surveyImports(project, descriptor.id, GRAMMAR, entries);
}

export const amp: AgentModel = defineAgent(
  descriptor,
  { instructions, losses: { "legacy-place": (project) => legacyName(project, "AGENT.md") } },
  importLoader(importSurvey),
  skills,
);
