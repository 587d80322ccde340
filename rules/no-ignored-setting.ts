import { defineRule, edit, excerpt, joinPath, type Loss, listOf, parentOf, safe, unsafe } from "../src/kit.ts";
import { type FileFlaw, FLAWS, fixOf, subjectOf } from "./support/flaws.ts";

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
            : `It works only in each person's ${why.file}.`;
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
            message: `${agent} ignores the fallback "${excerpt(why.name)}": a name cannot hold a folder`,
            help: "Make AGENTS.md a symlink to that file.",
          };
        case "relative-exclusion":
          return {
            message: `${agent} excludes nothing for "${excerpt(why.pattern)}": it matches against absolute paths`,
            help: why.pattern.startsWith("~")
              ? "Write an absolute path, or start with **/."
              : `Write "${excerpt(why.proper)}".`,
            repair: `wrote "${excerpt(why.proper)}"`,
          };
        case "unknown-event":
          return {
            message: `${agent} never runs these hooks, unless "${excerpt(key)}" is an event that is newer than this linter`,
            help: why.nearest
              ? `Write "${why.nearest}".`
              : "Move them to an event that it has, such as PreToolUse, PostToolUse or Stop.",
          };
        case "plugin-id":
          return {
            message: `${agent} enables no plugin for "${excerpt(key)}"`,
            help: why.proper
              ? `Write "${excerpt(why.proper)}".`
              : `Add its marketplace: "${excerpt(key)}@marketplace".`,
          };
      }
    },
    stops: ({ agent, flaw }: { agent: string; flaw: FileFlaw }) => {
      const { problem, ...rest } = FLAWS.english.describe(flaw);
      return { message: `${agent} does not start with this file: ${problem}`, ...rest };
    },
  },
  *check({ project }) {
    for (const { agent, at, data } of project.losses("ignored-setting")) {
      const { key, subject = key, why, cure } = data;
      yield {
        ...at,
        subject: `${agent.id}:${subject}`,
        related:
          why.kind === "old-context-key"
            ? why.names.map((name) => ({ path: joinPath(parentOf(parentOf(at.path)), name) }))
            : undefined,
        say: ["ignored", { ...data, agent: agent.name }],
        fix: cure && (cure.isNarrow ? safe : unsafe)(edit(at.path, ...cure.edits)),
      };
    }
    for (const { agent, at, data } of project.losses("stopping-settings")) {
      const { flaw } = data;
      yield { ...at, subject: subjectOf(flaw), say: ["stops", { agent: agent.name, flaw }], fix: fixOf(at.path, flaw) };
    }
  },
});
