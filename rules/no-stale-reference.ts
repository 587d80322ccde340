import { indexBy } from "../src/collections.ts";
import { command, defineRule, excerpt, MANIFESTS, type StaleReference, staleReferencesOf } from "../src/kit.ts";

type Data = Omit<StaleReference, "path" | "span" | "cause" | "fix">;

const GUIDE = "# Orchard\n\nRead `notes/checks.md` before you commit.\n";
const CHECKS = "# Checks\n\nRun the tests.\n";

const short = (text = ""): string => excerpt(text, 120);
const when = ({ commit }: Data): string => (commit ? ` in ${commit.id} (${commit.date})` : "");
const TASKS: Partial<Record<string, string>> = { make: "target", just: "recipe" };
export const taskOf = ({ runner = "npm", written }: Pick<Data, "runner" | "written">): string =>
  `${TASKS[runner] ?? "script"} "${short(written)}"`;
const following = (data: Data): { help: string; repair: string } => ({
  help: `Write ${short(data.proper ?? data.successor)}.`,
  repair: `changed ${short(data.written)} to ${short(data.proper)}`,
});

export default defineRule({
  name: "no-stale-reference",
  severity: "warn",
  fixable: "safe",
  supersedes: ["reference-exists"],
  triggers: { mentioned: true, paths: MANIFESTS.map((name) => `**/${name}`) },
  docs: {
    summary: "The files, tasks, skills and subagents that instructions name are still there.",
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
      message: `This no longer leads agents to ${short(data.target)}: the file that contains it has moved`,
      ...following(data),
    }),
    deleted: (data: Data) => ({
      message: `Agents are sent to ${short(data.target)}, which was deleted${when(data)}`,
      help: "Update the path, or remove it.",
    }),
    "dead-link": (data: Data) => ({
      message: `This link leads agents nowhere: there is no ${short(data.target)}`,
      ...(data.proper ? following(data) : { help: "Point it at a file that exists, or remove it." }),
    }),
    unadded: ({ target }: Data) => ({
      message: `This leads nowhere in other clones: ${short(target)} is not in the commit`,
      help: `Run ${command("git add", target)}.`,
    }),
    "task-renamed": (data: Data) => ({
      message: `This runs the ${taskOf(data)}, which ${short(data.target)} renamed to "${short(data.successor)}"${when(data)}`,
      ...following(data),
      repair: `changed the ${taskOf(data)} to "${short(data.successor)}"`,
    }),
    "task-removed": (data: Data) => ({
      message: `This runs the ${taskOf(data)}, which was removed from ${short(data.target)}${when(data)}`,
      help: "Update the command, or remove it.",
    }),
    "folder-moved": (data: Data) => ({
      message: `Agents are sent into ${short(data.folder?.from)}/, which was moved to ${short(data.folder?.to)}/${when(data)}`,
      help: "Update each path.",
      label: `now ${short(data.proper ?? data.successor)}`,
      repair: `changed paths in ${short(data.folder?.from)}/ to ${short(data.folder?.to)}/`,
    }),
    "folder-deleted": (data: Data) => ({
      message: `Agents are sent into ${short(data.folder?.from)}/, which was deleted${when(data)}`,
      help: "Update each path, or remove it.",
    }),
    "name-renamed": (data: Data) => ({
      message: `This still calls the ${data.kind} "${short(data.written)}", which was renamed to "${short(data.successor)}"${when(data)}`,
      help: `Write "${short(data.proper)}".`,
      repair: `changed the ${data.kind} "${short(data.written)}" to "${short(data.proper)}"`,
    }),
    "name-removed": (data: Data) => ({
      message: `This still calls the ${data.kind} "${short(data.written)}", which was removed${when(data)}`,
      help: "Update the name, or remove it.",
    }),
    "not-shipped": (data: Data) => ({
      message: `Agents are sent to ${short(data.target)}, which does not exist`,
      ...(data.proper ? following(data) : { help: "Add the file, or update the path." }),
    }),
  },
  *check({ project }) {
    const references = [...staleReferencesOf(project)];
    const byFolder = indexBy(references, folderKeyOf);
    const sharedKeys = new Set(
      [...byFolder].flatMap(([key, all]) => (key && all.some(({ target }) => target !== all[0]?.target) ? key : [])),
    );
    for (const reference of references) {
      const { path, span, cause, fix, ...data } = reference;
      const group = folderKeyOf(reference);
      const place = {
        path,
        span,
        fix,
        subject: `${data.runner ?? data.kind ?? "path"}:${data.written}`,
        related: [{ path: data.target }],
      };
      if (sharedKeys.has(group))
        yield { ...place, group, say: [data.folder?.to ? "folder-moved" : "folder-deleted", data] };
      else yield { ...place, say: [cause, data] };
    }
  },
});

/** Several paths into one folder that has moved or gone are one cause, and are shown as one. */
function folderKeyOf({ folder, commit }: StaleReference): string {
  return folder ? [folder.from, folder.to, commit?.id].join("\0") : "";
}
