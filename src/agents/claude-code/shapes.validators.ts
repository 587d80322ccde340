// The shapes that Claude Code insists on. Each constraint is one that a recording shows; unknown keys are fine.
import { each, handlerOfType, object, string, when } from "../../loading/hooks/shapes.ts";
import { compile } from "../../text/schema.ts";
import type { Schema } from "../../text/validator.ts";
import { GUARD_EVENTS, PERMISSION_MODES, SETTING_TYPES } from "./vocabulary.ts";

const boolean = { type: "boolean" };
const list = { type: "array" };

const handler = {
  ...object({ type: { enum: ["command", "prompt", "agent", "http", "mcp_tool"] } }, ["type"]),
  allOf: [
    handlerOfType(
      "command",
      { command: string },
      {
        async: boolean,
        if: string,
        shell: { enum: ["bash", "powershell"] },
        timeout: { type: "number", exclusiveMinimum: 0 },
      },
    ),
    handlerOfType("prompt", { prompt: string }),
    handlerOfType("agent", { prompt: string }),
    handlerOfType("mcp_tool", { server: string, tool: string }),
    handlerOfType("http", { url: { type: "string", pattern: "^[A-Za-z][A-Za-z0-9+.-]*:" } }),
  ],
};

const hookGroups = {
  type: ["array", "null"],
  items: object({ matcher: string, hooks: { type: "array", items: handler } }, ["hooks"]),
};

const guardHooks = { properties: each(GUARD_EVENTS, hookGroups) };

const hooksOfFile = when({ type: "array", contains: { type: "object" } }, { type: "object" }, guardHooks);

/** For any event but a guard's, only the group or the handler that fails here is lost. */
export const validateHookGroups = compile(hookGroups);

export const validateSubagentHooks = compile(
  object({ hooks: when({ enum: [null, false, 0, ""] }, {}, { type: "object", ...guardHooks }) }),
);

export const validateMcpFile = compile({ type: "object" });

/** A server that fails here is left out, and the others load. */
export const validateMcpServer = compile(
  when(
    object({ type: { const: "stdio" } }),
    object(
      {
        command: { type: "string", minLength: 1 },
        args: { type: "array", items: string },
        env: { type: "object", additionalProperties: string },
      },
      ["command"],
    ),
    object({ type: { enum: ["http", "streamable-http", "sse", "ws"] }, url: string }, ["url"]),
  ),
);

export const validateSettings = compile(
  object({
    ...Object.assign({}, ...Object.entries(SETTING_TYPES).map(([type, keys]) => each(keys, { type }))),
    attribution: { type: ["object", "boolean"], properties: { commit: string, pr: string } },
    autoUpdatesChannel: { enum: ["latest", "stable", "rc"] },
    claudeMdExcludes: { type: "array", items: string },
    cleanupPeriodDays: { type: "integer", minimum: 1 },
    enabledPlugins: { type: "object", additionalProperties: { type: ["boolean", "array"] } },
    fallbackModel: list,
    feedbackSurveyRate: { type: "number" },
    forceLoginOrgUUID: { type: ["string", "array"] },
    hooks: hooksOfFile,
    permissions: object({
      ...each(["allow", "ask", "deny", "additionalDirectories"], list),
      defaultMode: { enum: PERMISSION_MODES },
      disableBypassPermissionsMode: { enum: ["disable"] },
    }),
    sandbox: object({ enabled: boolean }),
    skillListingBudgetFraction: { type: "number", exclusiveMinimum: 0, maximum: 1 },
    skillListingMaxDescChars: { type: "number" },
    skillOverrides: {
      type: "object",
      additionalProperties: { enum: ["on", "name-only", "user-invocable-only", "off"] },
    },
    statusLine: object({}, ["type", "command"]),
  }),
);

const matching = (pattern: string): Schema => ({ type: "string", pattern });

const oneOrMany = (schema: Schema): Schema => when(list, { type: "array", items: schema }, schema);

const pathOr = (pattern: string, other: Schema): Schema => when({ type: "object" }, other, matching(pattern));

/** What a manifest and a marketplace's entry have in common. */
const pluginFields = {
  name: matching("^[^\\s:@/]+$"),
  version: string,
  agents: oneOrMany(matching("^\\./.*\\.md$")),
  commands: when({ type: "object" }, {}, oneOrMany(matching("^\\./"))),
  skills: oneOrMany(matching("^\\.(?:/|$)")),
  hooks: oneOrMany(pathOr("^\\./.*\\.json$", guardHooks)),
  mcpServers: oneOrMany(pathOr("^(?:\\./|https?:)", {})),
  outputStyles: oneOrMany(matching("^\\./")),
  dependencies: list,
  userConfig: { type: "object", additionalProperties: object({}, ["type", "title", "description"]) },
};

export const validatePluginManifest = compile(object(pluginFields, ["name"]));

/** An entry that fails here cannot be installed, and the others can. */
export const validateMarketplaceEntry = compile(
  object({ ...pluginFields, author: { type: "object" }, source: { type: ["string", "object"] } }, ["name", "source"]),
);

export const validateMarketplace = compile(
  object({ name: matching("^\\S+$"), owner: object({}, ["name"]), plugins: list }, ["name", "owner", "plugins"]),
);

/** A file that fails here takes its whole plugin with it. */
export const validateHooksFile = compile({ properties: { hooks: hooksOfFile } });
