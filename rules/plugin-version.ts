import { countOf, defineRule, excerpt, type Loss } from "../src/kit.ts";

const MAX_RELATED = 5;

const kit = (advice: string): Record<string, string> => ({
  ".claude-plugin/marketplace.json":
    '{ "name": "farm", "owner": { "name": "Farm" }, "plugins": [{ "name": "kit", "source": "./kit" }] }\n',
  "kit/.claude-plugin/plugin.json": '{ "name": "kit", "version": "1.0.0" }\n',
  "kit/skills/prune/SKILL.md": `---\ndescription: Prunes a tree.\n---\n${advice}\n`,
});

export default defineRule({
  name: "plugin-version",
  severity: "warn",
  fixable: "unsafe",
  agents: ["claude-code"],
  docs: {
    summary: "A change to a plugin comes with a new `version`, so that it reaches those who installed it.",
    isAboutChange: true,
    good: kit("Cut low."),
    bad: kit("Cut low, and clean the shears."),
    evidence: [
      "hooks-claude-code-plugin-git-update-same-version",
      "plugin-version-entry-only-same",
      "plugin-version-both-entry-raised",
      "plugin-version-both-manifest-raised",
      "codex-plugin-same-version",
    ],
  },
  messages: {
    unchanged({ plugin, version, next, overruled, paths, since }: Loss<"undelivered">["data"]) {
      const changed = paths.length > 1 ? `${countOf(paths.length, "file")} have` : `${paths[0]} has`;
      const when = since ? ` since ${since.date}` : "";
      const wins = overruled === undefined ? "" : ` It wins over the marketplace's "${excerpt(overruled)}".`;
      return {
        message: `Claude Code does not update ${excerpt(plugin)} for those who installed it: ${changed} changed${when}, and the version is still ${excerpt(version)}`,
        help: `Raise this version, or remove it so that every commit counts as one.${wins}`,
        repair: `changed the version "${excerpt(version)}" to "${next}"`,
      };
    },
  },
  *check({ project, snapshot }) {
    for (const { at, data, fix } of project.losses("undelivered")) {
      const related = data.paths.filter((path) => path !== at.path && snapshot.entry(path)).slice(0, MAX_RELATED);
      // A marketplace that never raises versions has one habit to change, however many plugins it serves.
      const group = data.overruled === undefined ? "unchanged" : "overruled";
      yield {
        ...at,
        group,
        subject: data.plugin,
        related: related.map((path) => ({ path })),
        say: ["unchanged", data],
        fix,
      };
    }
  },
});
