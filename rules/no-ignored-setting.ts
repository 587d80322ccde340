import { defineRule, excerpt, joinPath, type Loss, listOf, parentOf } from "../src/kit.ts";
import type { ConfigMistake } from "../src/model/losses/settings.ts";
import { CONFIG_MISTAKES, subjectOf } from "./support/config-mistakes.ts";

type Ignored = Loss<"ignored-setting">["data"] & { agent: string };

const excluding = (pattern: string): Record<string, string> => ({
  ".claude/settings.json": `{ "claudeMdExcludes": ["${pattern}"] }\n`,
});

export default defineRule({
  name: "no-ignored-setting",
  severity: "warn",
  fixable: "safe",
  docs: {
    summary: "No setting stands where it does nothing.",
    bad: excluding("legacy/CLAUDE.md"),
    good: excluding("**/legacy/CLAUDE.md"),
    evidence: [
      "both-mode-in-project-settings",
      "excludes-relative-pattern",
      "gemini-filename-legacy-key",
      "codex-fallback-under-a-table",
      "codex-project-config-broken",
      "gemini-settings-trailing-comma",
      "qwen-settings-trailing-comma",
      "hook-event-post-edit",
    ],
  },
  messages: {
    ignored: ({ agent, key, why }: Ignored) => {
      const message = `${agent} ignores ${key} here`;
      switch (why.kind) {
        case "personal": {
          const help = why.isAboutAgentsMd
            ? `It works only in each person's ${why.file}, under pluginConfigs. In a repository, import AGENTS.md from CLAUDE.md.`
            : `Move it to each person's ${why.file}: it works only there.`;
          return { message, help };
        }
        case "other-file":
          return { message, help: `Move it to ${why.file}.` };
        case "other-parent":
          return { message, help: `Move it under "${why.parent}".` };
        case "in-plugin":
          return {
            message: `${agent} ignores ${key} in a plugin's subagent`,
            help: key === "hooks" ? "Move them to the plugin's hooks/hooks.json." : "Remove it.",
          };
        case "repeated":
          return { message: `${message}: the same key follows, and the last one counts`, help: "Merge the two." };
        case "under-table":
          return {
            message: `${agent} does not apply ${key}: here it belongs to ${excerpt(why.table)}`,
            help: why.isAtTopToo
              ? "Remove it: the file sets it at the top as well."
              : "Move it above the first [table].",
            repair: `moved ${key} above the first table`,
          };
        case "old-context-key":
          return {
            message: `${agent} does not look for ${excerpt(listOf(why.names))}: it ignores the key "${key}"`,
            help: 'Write it as "context": { "fileName": … }.',
            repair: `moved ${key} to fileName, inside context`,
          };
        case "folder-in-name":
          return {
            message: `${agent} ignores the fallback "${excerpt(why.name)}": a name cannot contain a folder`,
            help: "Make AGENTS.md a symlink to that file.",
          };
        case "relative-exclusion":
          return {
            message: `${agent} excludes nothing for "${excerpt(why.pattern)}": it matches against absolute paths`,
            help: why.pattern.startsWith("~")
              ? "Write an absolute path, or start with **/."
              : `Write "${excerpt(why.proper)}".`,
            repair: `changed "${excerpt(why.pattern)}" to "${excerpt(why.proper)}"`,
          };
        case "unknown-event":
          return {
            message: `${agent} never runs these hooks, unless "${excerpt(key)}" is an event that is newer than this linter`,
            help: why.nearest
              ? `Write "${why.nearest}".`
              : `${why.owners.length ? `That event is for ${listOf(why.owners)}. ` : ""}Move them to one that ${agent} has, such as ${why.examples.join(" or ")}.`,
          };
        case "server-key": {
          const whose = why.owners.length ? ` That key is for ${listOf(why.owners, 6)}.` : "";
          if (why.switchOff)
            return {
              message: `${agent} still starts the server "${excerpt(why.server)}": it ignores "${key}"`,
              help: `Turn it off with ${why.switchOff}.${whose}`,
            };
          return {
            message: `${agent} ignores "${key}" in the server "${excerpt(why.server)}"`,
            help: `${why.proper ? `Write "${why.proper}".` : "Remove it: a server runs where the agent was started."}${whose}`,
            repair: `changed the key "${key}" to "${why.proper}"`,
          };
        }
        case "text-variable": {
          const otherwise = why.isOfEnvironment
            ? "Write the value itself: no variable is filled in here."
            : "It has no such variable. Write a relative path, or use a variable of the environment.";
          return {
            message: `${agent} does not fill in ${excerpt(why.variable)} for the server "${excerpt(why.server)}"`,
            help: why.proper ? `Write ${excerpt(why.proper, 120)} instead.` : otherwise,
            repair: `changed ${excerpt(why.variable)} to ${why.proper}`,
          };
        }
        case "plugin-id":
          return {
            message: `${agent} enables no plugin for "${excerpt(key)}"`,
            help: why.proper
              ? `Write "${excerpt(why.proper)}".`
              : `Add its marketplace: "${excerpt(key)}@marketplace".`,
          };
      }
    },
    stops: ({ agent, mistake }: { agent: string; mistake: ConfigMistake }) => {
      const { why, ...rest } = CONFIG_MISTAKES.english.describe(mistake);
      return { message: `${agent} does not start with this file: ${why}`, ...rest };
    },
    skips: ({ agent, mistake }: { agent: string; mistake: ConfigMistake }) => {
      const { why, ...rest } = CONFIG_MISTAKES.english.describe(mistake);
      return { message: `${agent} ignores this whole file: ${why}`, ...rest };
    },
  },
  *check({ project }) {
    for (const { agent, at, data, fix } of project.losses("ignored-setting")) {
      const { key, subject = key, why } = data;
      yield {
        ...at,
        subject: `${agent.id}:${subject}`,
        related:
          why.kind === "old-context-key"
            ? why.names.map((name) => ({ path: joinPath(parentOf(parentOf(at.path)), name) }))
            : undefined,
        say: ["ignored", { ...data, agent: agent.name }],
        fix,
      };
    }
    for (const { cause, agent, at, data, fix } of project.losses("stopping-settings", "skipped-settings")) {
      const { mistake } = data;
      const template = cause === "stopping-settings" ? "stops" : "skips";
      yield { ...at, subject: subjectOf(mistake), say: [template, { agent: agent.name, mistake }], fix };
    }
  },
});
