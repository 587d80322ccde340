import type { Rule } from "../src/kit.ts";
import agentsMdFallback from "./agents-md-fallback.ts";
import agentsMdImported from "./agents-md-imported.ts";
import agentsMdLoaded from "./agents-md-loaded.ts";
import claudeSettings from "./claude-settings.ts";
import contextSize from "./context-size.ts";
import fileEncoding from "./file-encoding.ts";
import fileName from "./file-name.ts";
import geminiAtWord from "./gemini-at-word.ts";
import hermesBlockedText from "./hermes-blocked-text.ts";
import hookRuns from "./hook-runs.ts";
import hookWorks from "./hook-works.ts";
import importPortable from "./import-portable.ts";
import importResolves from "./import-resolves.ts";
import instructionsShared from "./instructions-shared.ts";
import maxLines from "./max-lines.ts";
import mcpServer from "./mcp-server.ts";
import nestedAgentsMdImported from "./nested-agents-md-imported.ts";
import noAgentsMdCopy from "./no-agents-md-copy.ts";
import noConflictMarkers from "./no-conflict-markers.ts";
import noCredentialImport from "./no-credential-import.ts";
import noIgnoredSetting from "./no-ignored-setting.ts";
import noInvisibleText from "./no-invisible-text.ts";
import noLegacyLocation from "./no-legacy-location.ts";
import noNewPower from "./no-new-power.ts";
import noSecret from "./no-secret.ts";
import noShadowingClaudeMd from "./no-shadowing-claude-md.ts";
import noShadowingLocalMd from "./no-shadowing-local-md.ts";
import noStaleReference from "./no-stale-reference.ts";
import noSwallowedText from "./no-swallowed-text.ts";
import noUnusedDirective from "./no-unused-directive.ts";
import overrideFilesGitignored from "./override-files-gitignored.ts";
import permissionRule from "./permission-rule.ts";
import pluginManifest from "./plugin-manifest.ts";
import pluginVersion from "./plugin-version.ts";
import referenceExists from "./reference-exists.ts";
import ruleScope from "./rule-scope.ts";
import sizeLimit from "./size-limit.ts";
import skillFields from "./skill-fields.ts";
import skillFrontmatter from "./skill-frontmatter.ts";
import skillLoads from "./skill-loads.ts";
import skillsShared from "./skills-shared.ts";
import subagentDescription from "./subagent-description.ts";
import subagentFields from "./subagent-fields.ts";
import subagentFrontmatter from "./subagent-frontmatter.ts";
import subagentName from "./subagent-name.ts";
import subagentStrictYaml from "./subagent-strict-yaml.ts";
import subagentTools from "./subagent-tools.ts";
import subagentToolsWildcard from "./subagent-tools-wildcard.ts";
import subagentUniqueName from "./subagent-unique-name.ts";
import subagentUnknownTool from "./subagent-unknown-tool.ts";
import symlinkResolves from "./symlink-resolves.ts";

/** The built-in rules, in the groups and the order of the manual. */
export const RULE_GROUPS: Readonly<Record<string, readonly Rule[]>> = {
  "AGENTS.md and Claude Code": [
    agentsMdImported,
    noShadowingClaudeMd,
    noShadowingLocalMd,
    nestedAgentsMdImported,
    agentsMdFallback,
    noAgentsMdCopy,
    overrideFilesGitignored,
  ],
  Subagents: [
    subagentFrontmatter,
    subagentName,
    subagentDescription,
    subagentUniqueName,
    subagentToolsWildcard,
    subagentTools,
    subagentUnknownTool,
    subagentFields,
    subagentStrictYaml,
  ],
  "Imports, files and scopes": [
    importResolves,
    importPortable,
    noCredentialImport,
    noSecret,
    symlinkResolves,
    fileName,
    fileEncoding,
    noSwallowedText,
    noConflictMarkers,
    noInvisibleText,
    ruleScope,
    sizeLimit,
    maxLines,
    noUnusedDirective,
  ],
  "What a change breaks": [noStaleReference, referenceExists, contextSize],
  Skills: [skillFrontmatter, skillFields, skillLoads],
  "Settings, plugins, hooks and permissions": [
    claudeSettings,
    noIgnoredSetting,
    pluginManifest,
    pluginVersion,
    hookRuns,
    hookWorks,
    permissionRule,
    noNewPower,
    mcpServer,
  ],
  "Other agents in use": [agentsMdLoaded, geminiAtWord, hermesBlockedText, noLegacyLocation],
  "One source for every agent": [instructionsShared, skillsShared],
};

export const RULES: readonly Rule[] = Object.values(RULE_GROUPS).flat();
