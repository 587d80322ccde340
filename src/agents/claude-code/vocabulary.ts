// Claude Code's names and numbers, as recorded on one version. Update them when a new recording drifts.

import { words } from "../../text/text.ts";

export const LIMITS = {
  importHops: 4,
  subagentBytes: 1024 * 1024,
  /** With the default model, a file that arrives after start-up is cut at this length. */
  laterLength: 150_000,
  /** With a model that has a 200K context, it is cut at this length. */
  laterLengthOnSmallModels: 40_000,
  /** An AGENTS.md that arrives later as a fallback is replaced by a preview if it is longer. */
  laterFallbackLength: 100_000,
  previewLength: 2000,
} as const;

/** A file with any other extension is not imported. One with none is. */
export const TEXT_EXTENSIONS = words(`
  adoc asciidoc astro bash bat c cc cfg cjs clj cljc cljs cmake cmd conf config cpp cs css csv cts cxx dart diff edn
  ejs elm env erb erl ex exs f f90 f95 fish for go gql gradle graphql h hbs hpp hrl hs htm html hxx ini jade java js
  json jsx kt kts latex less lhs lock log lua make makefile md mjs ml mli mts org patch php pl pm properties proto
  ps1 pug py pyi pyw r rake rb rs rst sass sbt scala scss sh sql svelte swift tex text toml ts tsx txt vue xml yaml
  yml zsh`);

export const TOOLS = {
  /** What a subagent with no `tools` field gets. */
  foreground: words(`
    Agent Bash CronCreate CronDelete CronList Edit EnterWorktree ExitWorktree ListAgents Monitor NotebookEdit Read
    ReportFindings SendMessage Skill TaskStop WebFetch WebSearch Write`),
  notInBackground: words("CronCreate CronDelete CronList ListAgents ReportFindings"),
  /** Given only to a subagent that lists them and has no Bash. */
  insteadOfBash: words("Glob Grep"),
  /** What `memory` adds. */
  forMemory: words("Edit Read Write"),
  /** Real, but they depend on the model, the platform, a plugin or a setting. None was given in the recordings. */
  conditional: words(`
    Artifact ExitPlanMode ListMcpResourcesTool LSP PowerShell PushNotification ReadMcpResourceTool RemoteTrigger
    SendUserFile ShareOnboardingGuide TaskCreate TaskGet TaskList TaskOutput TaskUpdate ToolSearch WaitForMcpServers`),
  /** Real, but a subagent does not get them. */
  withheld: words("AskUserQuestion EndConversation EnterPlanMode ScheduleWakeup TodoWrite Workflow"),
} as const;

export const TOOL_ALIASES: ReadonlyMap<string, string> = new Map([
  ["Task", "Agent"],
  ["KillShell", "TaskStop"],
  ["KillBash", "TaskStop"],
]);

/** Tools that are gone, and the one that does the job now. */
export const REMOVED_TOOLS: ReadonlyMap<string, string | undefined> = new Map([
  ["MultiEdit", "Edit"],
  ["LS", "Glob"],
  ["NotebookRead", "Read"],
  ["SlashCommand", "Skill"],
  ["TodoRead", undefined],
  ["BashOutput", undefined],
]);

export const MODEL_ALIASES = words("sonnet opus haiku fable opusplan best inherit");

export const EFFORTS = words("low medium high xhigh max");
export const MEMORY_SCOPES = words("user project local");
export const PERMISSION_MODES = words("acceptEdits auto bypassPermissions default dontAsk manual plan");

/** The plugin that reads AGENTS.md. Where both ids are set, the first counts. */
export const AGENTS_MD_PLUGINS = words("cc-plugin-agents-md@builtin agents-md@builtin");

/** A malformed hook for one of these drops the whole file. For any other event, only the hook is lost. */
export const GUARD_EVENTS = words("PreToolUse PermissionRequest");

export const OTHER_EVENTS = words(`
  ConfigChange CwdChanged DirectoryAdded Elicitation ElicitationResult FileChanged InstructionsLoaded Interrupt MessageDisplay
  Notification PermissionDenied PostCompact PostModelSwitch PostToolBatch PostToolUse PostToolUseFailure PreCompact
  PreModelSwitch PreSkillShellCommand SessionEnd SessionStart Setup Stop StopFailure SubagentStart SubagentStop TaskCompleted TaskCreated
  TeammateIdle UserPromptExpansion UserPromptSubmit WorktreeCreate WorktreeRemove`);

export const HOOK_EVENTS = [...GUARD_EVENTS, ...OTHER_EVENTS];

/** A rule such as `Bash(timeout:5)` is about one of these, not about a program of that name. */
export const BASH_PARAMETERS = words("dangerouslyDisableSandbox description run_in_background timeout");

/** Their arguments may hold a colon, as in `test:unit` or `image:tag`. */
export const TASK_RUNNERS = words(
  "npm npx pnpm yarn bun deno nx turbo rake rails bundle task mise just make php composer gradle mvn docker curl",
);

export const PERMISSION_LISTS = ["deny", "ask", "allow"] as const;

/** Keys whose content is the user's own, and is not searched for misplaced hooks. */
export const OPAQUE_KEYS = {
  settings: words("enabledPlugins env extraKnownMarketplaces mcpServers pluginConfigs skillOverrides"),
  subagent: words("mcpServers metadata"),
} as const;

/** Settings whose wrong type drops the whole file. */
export const SETTING_TYPES = {
  boolean: words(`
    allowManagedHooksOnly allowManagedPermissionRulesOnly alwaysThinkingEnabled autoCompactEnabled autoMemoryEnabled
    disableAllHooks disableSkillShellExecution enableAllProjectMcpServers fastMode includeCoAuthoredBy
    includeGitInstructions prefersReducedMotion respectGitignore showThinkingSummaries showTurnDuration
    skipWebFetchPreflight spinnerTipsEnabled verbose voiceEnabled`),
  string: words(`
    $schema agent apiKeyHelper autoMemoryDirectory awsAuthRefresh awsCredentialExport defaultShell disableAutoMode
    language minimumVersion model otelHeadersHelper outputStyle plansDirectory tui`),
  array: words(`
    allowedHttpHookUrls availableModels companyAnnouncements disabledMcpjsonServers enabledMcpjsonServers
    httpHookAllowedEnvVars strictKnownMarketplaces`),
  object: words("autoMode env fileSuggestion modelOverrides pluginConfigs spinnerVerbs worktree"),
} as const;
