// A fork of Gemini CLI that has gone its own way: of the instruction loader, only the syntax of imports is left.

import { configReader, refusalsAt } from "../../loading/config-file.ts";
import { defineAgent } from "../../loading/define-agent.ts";
import { skillLoader } from "../../loading/definitions/loader.ts";
import { pathMatcher } from "../../loading/globs.ts";
import { isMissed, missedOnTheWay } from "../../loading/guides/missed.ts";
import { signsInProse } from "../../loading/imports/prose-mentions.ts";
import { instructionLoader } from "../../loading/instructions.ts";
import { plainRules, type RuleFolder } from "../../loading/scopes/folders.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import type { Content } from "../../snapshot/content.ts";
import { childOf, nameOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { lexBlocks } from "../../text/markdown.ts";
import { withinTest } from "../../text/text.ts";
import { isRecord, stringsOf } from "../../text/values.ts";
import { TREE, wordsOutside } from "../gemini/grammar.ts";
import { TOOL_SETTINGS } from "../gemini/powers.ts";
import { namesIn } from "../gemini/settings.ts";
import { QWEN_SKILLS } from "./skills.ts";

const SETTINGS_FILE = ".qwen/settings.json";
const LOCAL_GUIDE = ".qwen/QWEN.local.md";

const descriptor: Descriptor = {
  id: "qwen",
  name: "Qwen Code",
  evidence: { level: "observed", source: "@qwen-code/qwen-code", version: "0.24.4", date: "2026-12-30" },
  support: {
    reads: "QWEN.md and AGENTS.md, or else the names in context.fileName, from the root to the start; .qwen/rules",
    imports: "@path, 5 hops",
    limit: "none seen",
    skills: "the start only; 1 deep",
  },
  signs: ["QWEN.md", ".qwen/"],
  guides: ["QWEN.md", "AGENTS.md"],
  skills: { folders: [".qwen/skills", ".agents/skills"], heedsManual: true, evidence: "observed" },
  personal: [LOCAL_GUIDE],
  scopeKeys: ["paths"],
};

const SETTINGS_READER = configReader({ syntax: "JSON", allows: ["comment", "bom", "blank"] });

const RULES: RuleFolder = {
  ...plainRules(".qwen/rules"),
  scopeFieldOf: (header) => header.field("paths"),
  matcherOf: pathMatcher,
  activationOf(header) {
    const patterns = stringsOf(header.value("paths")).filter(Boolean);
    return patterns.length > 0 ? { when: "matched", patterns } : { when: "always" };
  },
};

export const qwen: AgentModel = defineAgent(
  descriptor,
  instructionLoader(descriptor, {
    searches: (snapshot, start) => [
      ...namesAt(snapshot, start).map((name) => ({ names: [name], from: "git-root" }) as const),
      { names: [LOCAL_GUIDE], rules: [RULES], from: "root" },
    ],
    imports: { ...TREE, mentionsIn: wordsOutside(codeTestOf) },
    whySkipped: (path, snapshot, start) =>
      namesAt(snapshot, start).includes(nameOf(path)) ? undefined : { cause: "not-named", setting: "context.fileName" },
  }),
  {
    // Taken to be Gemini CLI's: none of these is recorded.
    powerTable: {
      from: "start",
      files: [SETTINGS_FILE],
      read: SETTINGS_READER.read,
      settings: [...TOOL_SETTINGS, { key: "mcpServers.*", kind: "runs", shows: "command", role: "server" }],
    },
    losses: {
      "agents-md-unread": unnamedGuides,
      "skipped-settings": (project) => refusalsAt(project, SETTINGS_FILE, SETTINGS_READER),
    },
  },
  skillLoader(descriptor, QWEN_SKILLS),
);

/** It parses Markdown, but looks for no code inside a list. */
function codeTestOf(content: Content): (offset: number) => boolean {
  const blocks = lexBlocks(content.text, 0) ?? [];
  const isInBlock = withinTest(blocks.filter(({ token }) => token.type === "code"));
  const isInList = withinTest(blocks.filter(({ token }) => token.type === "list"));
  const inProse = new Set(signsInProse(content));
  return (offset) => isInBlock(offset) || !(inProse.has(offset) || isInList(offset));
}

/** The setting replaces the usual names. Its old key still works, and a file that does not parse is passed over. */
function namesAt(snapshot: Snapshot, start: string): readonly string[] {
  const value = SETTINGS_READER.read(snapshot, childOf(start, SETTINGS_FILE))?.applied ?? {};
  const names = namesIn((isRecord(value.context) && value.context.fileName) || value.contextFileName);
  return names.length > 0 ? names : descriptor.guides;
}

function unnamedGuides(project: Project): FoundLoss<"agents-md-unread">[] {
  return missedOnTheWay(project, (miss) => isMissed(project, descriptor.id, miss)).map(({ guide, start }) => {
    const config = childOf(start, SETTINGS_FILE);
    return { at: { path: config }, data: { why: "not-named", guide, start, key: "context.fileName", config } };
  });
}
