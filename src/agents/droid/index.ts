import { Buffer } from "node:buffer";
import { defineAgent } from "../../loading/define-agent.ts";
import { skillLoader } from "../../loading/definitions/loader.ts";
import { MAX_SKILL_DEPTH } from "../../loading/definitions/skill-files.ts";
import {
  DESCRIPTION,
  MANUAL,
  MANUAL_KEY,
  MENU_KEY,
  REQUIRED,
  type SkillTable,
} from "../../loading/definitions/table.ts";
import { frontmatterReader, indentQuotedLines, lineByLine, STRICT_YAML, topBlock } from "../../loading/frontmatter.ts";
import { instructionLoader } from "../../loading/instructions.ts";
import { skipped } from "../../loading/load-list.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { Item } from "../../model/item.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { inspectedStarts } from "../../model/views.ts";
import { nameOf } from "../../snapshot/paths.ts";
import { lineSpanAt } from "../../text/text.ts";

const MAX_DESCRIPTION_LENGTH = 1024;

const DROID_SKILLS: SkillTable = {
  from: "git-root",
  search: { maxDepth: MAX_SKILL_DEPTH, entersDotFolders: true },
  twins: "first",
  syntax: frontmatterReader({
    // Not after a BOM.
    findBlock: (text) => (text.startsWith("---") ? topBlock(text) : undefined),
    parse: (yaml) => STRICT_YAML.parse(indentQuotedLines(yaml)),
    repair: lineByLine,
  }),
  unreadable: "skipped",
  fields: {
    name: { ...REQUIRED, refuses: ["not-plain"] },
    description: DESCRIPTION,
    compatibility: { type: "text" },
    metadata: { type: "map" },
    [MANUAL_KEY]: { ...MANUAL, type: "boolean" },
    [MENU_KEY]: { type: "boolean" },
  },
  needsBody: true,
  offWhen: { enabled: false },
  refine({ description }) {
    const isLong = description.length > MAX_DESCRIPTION_LENGTH;
    const sent = isLong ? `${description.slice(0, MAX_DESCRIPTION_LENGTH - 1)}…` : description;
    return { description: sent || "No description provided" };
  },
  entry: (name, description) => `${name}: ${description}\n`,
};

const GUIDES = ["CLAUDE.md", "AGENTS.md", "agents.md"];
const DESIGN_MD = "DESIGN.md";

/** In characters, for all the guides at the start. Each pays for the tags around it, and a cut one for a notice. */
const BUDGET = 80_000;
const TAGS_LENGTH = 41;
const NOTICE_LENGTH = 100;

const descriptor: Descriptor = {
  id: "droid",
  name: "Droid",
  evidence: { level: "observed", source: "droid", version: "0.215.0", date: "2026-12-30" },
  support: {
    reads:
      "CLAUDE.md, AGENTS.md and DESIGN.md, also in .factory, .agents and .agent, from the start up to the root; deeper guides later; no symlinks",
    imports: "none",
    limit: "80,000 characters in all at the start",
    skills: "the start and above; any depth",
  },
  signs: [".factory/"],
  guides: ["AGENTS.md", "CLAUDE.md"],
  skills: { folders: [".factory/skills", ".agents/skills", ".agent/skills"], heedsManual: true, evidence: "observed" },
  alsoReads: ["agents.md", DESIGN_MD],
};

const inEachFolder = (names: readonly string[]): string[] =>
  ["", ".factory/", ".agents/", ".agent/"].flatMap((folder) => names.map((name) => folder + name));

const loader = instructionLoader(descriptor, {
  searches: [
    { names: inEachFolder(GUIDES), from: "git-root", order: "upward", later: true },
    { names: inEachFolder([DESIGN_MD]), from: "git-root", order: "upward" },
  ],
  imports: "none",
  links: "ignored",
  listed: GUIDES,
});

export const droid: AgentModel = defineAgent(
  descriptor,
  loader,
  {
    instructions: (snapshot, launch) => withinBudget(loader.instructions(snapshot, launch)),
    losses: { "past-character-budget": cuts },
  },
  skillLoader(descriptor, DROID_SKILLS),
);

const spendsBudget = ({ status, path }: Item): boolean => status === "loaded" && nameOf(path) !== DESIGN_MD;

function withinBudget(items: readonly Item[]): Item[] {
  const limit = { limit: BUDGET, unit: "character" } as const;
  let left = BUDGET;
  return items.map((item) => {
    if (!spendsBudget(item)) return item;
    const room = left;
    left -= item.text.trimEnd().length + TAGS_LENGTH;
    if (left >= 0) return item;
    if (room <= 2 * NOTICE_LENGTH) return skipped(item.path, { cause: "past-budget", ...limit });
    const keptBytes = Buffer.byteLength(item.text.slice(0, room - NOTICE_LENGTH));
    return { ...item, keptBytes, reason: { cause: "cut", ...limit } };
  });
}

function* cuts(project: Project): Generator<FoundLoss<"past-character-budget">> {
  const reported = new Set<string>();
  for (const start of inspectedStarts(project)) {
    const items = withinBudget(loader.instructions(project.snapshot, { start, arrivalsOnly: true }));
    for (const { path, text, keptBytes = 0, reason } of items) {
      if ((reason?.cause !== "cut" && reason?.cause !== "past-budget") || reported.has(path) || project.isPayload(path))
        continue;
      reported.add(path);
      const others = items.filter((item) => spendsBudget(item) && item.path !== path).map((item) => item.path);
      const offset = Buffer.from(text).toString("utf8", 0, keptBytes).length;
      const span = keptBytes > 0 ? lineSpanAt(text, offset) : undefined;
      yield { at: { path, span }, data: { limit: BUDGET, isDropped: keptBytes === 0, others } };
    }
  }
}
