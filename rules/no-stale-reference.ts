import { command, defineRule, excerpt, MANIFESTS, type StaleReference, staleReferencesOf } from "../src/kit.ts";

type Data = Omit<StaleReference, "path" | "span" | "cause" | "fix">;

const GUIDE = "# Orchard\n\nRead `notes/checks.md` before you commit.\n";
const CHECKS = "# Checks\n\nRun the tests.\n";

const short = (text = ""): string => excerpt(text, 120);
const when = ({ commit }: Data): string => (commit ? ` in ${commit.id} (${commit.date})` : "");
const taskOf = ({ runner, written }: Data): string =>
  `${runner === "make" ? "target" : runner === "just" ? "recipe" : "script"} "${short(written)}"`;
const following = ({ written, proper, successor }: Data): { help: string; repair: string } => ({
  help: `Write ${short(proper ?? successor)}.`,
  repair: `changed ${short(written)} to ${short(proper)}`,
});

export default defineRule({
  name: "no-stale-reference",
  severity: "warn",
  fixable: "safe",
  triggers: { mentioned: true, paths: MANIFESTS.map((name) => `**/${name}`) },
  docs: {
    summary: "The files and commands that instructions name are still there.",
    isAboutChange: true,
    bad: { "CLAUDE.md": GUIDE, "handbook/checks.md": CHECKS },
    good: { "CLAUDE.md": GUIDE, "notes/checks.md": CHECKS },
  },
  messages: {
    moved: (data: Data) => ({
      message: `Agents are sent to ${short(data.target)}, which was moved to ${short(data.successor)}${when(data)}`,
      ...following(data),
    }),
    displaced: (data: Data) => ({
      message: `This no longer leads agents to ${short(data.target)}: the file that it stands in has moved`,
      ...following(data),
    }),
    deleted: (data: Data) => ({
      message: `Agents are sent to ${short(data.target)}, which was deleted${when(data)}`,
      help: "Name what took its place, or remove the mention.",
    }),
    "dead-link": (data: Data) => ({
      message: `This link leads agents nowhere: there is no ${short(data.target)}`,
      ...(data.proper ? following(data) : { help: "Point it at a file that exists, or remove it." }),
    }),
    unadded: ({ target }: Data) => ({
      message: `This link leads nowhere in other clones: ${short(target)} is not in the commit`,
      help: `Run ${command("git add", target)}.`,
    }),
    "task-renamed": (data: Data) => ({
      message: `Agents are told to run the ${taskOf(data)}, which ${short(data.target)} renamed to "${short(data.successor)}"${when(data)}`,
      ...following(data),
    }),
    "task-removed": (data: Data) => ({
      message: `Agents are told to run the ${taskOf(data)}, which was removed from ${short(data.target)}${when(data)}`,
      help: "Name the command that took its place, or remove the mention.",
    }),
  },
  *check({ project }) {
    for (const { path, span, cause, fix, ...data } of staleReferencesOf(project)) {
      yield {
        path,
        span,
        subject: `${data.runner ?? "path"}:${data.written}`,
        related: [{ path: data.target }],
        say: [cause, data],
        fix,
      };
    }
  },
});
