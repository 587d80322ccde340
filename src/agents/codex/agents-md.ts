import { withoutComments } from "../../formats/markdown.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import { directoriesHolding, isBlank } from "../../loading/walk.ts";
import type { Project } from "../../model/project.ts";
import type { Report } from "../../model/report.ts";
import { childOf, joinPath, nameOf, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../snapshot/snapshot.ts";
import { chainAt } from "./chain.ts";
import { OVERRIDE } from "./config.ts";

const MAX_POINTER_BYTES = 1024;

export function* agentsMdLosses({ snapshot, isPayload }: Project): Generator<Report> {
  for (const directory of directoriesHolding(snapshot, [AGENTS_MD])) {
    const path = childOf(directory, AGENTS_MD);
    const { file, path: winner } = chainAt(snapshot, directory).links.at(-1) ?? {};
    if (!file || isPayload(path)) continue;
    if (winner === path) yield* unexpandedImport(snapshot, path, file);
    if (winner !== childOf(directory, OVERRIDE) || !isBlank(file.content)) continue;
    const hidden = snapshot.read(path);
    if (!hidden || isBlank(hidden.content)) continue;
    yield {
      path: winner,
      subject: "codex:empty-override",
      message: `Codex never reads ${path}: this empty file takes its place`,
      help: `Delete ${winner}.`,
      related: [{ path }],
    };
  }
}

function* unexpandedImport(snapshot: Snapshot, path: string, { content, path: real }: TextFile): Generator<Report> {
  if (content.size > MAX_POINTER_BYTES || !content.text.includes("CLAUDE.md")) return;
  const word = withoutComments(content.text)
    .replace(/^\uFEFF?#.*/gm, "")
    .trim();
  if (!/^@\S+$/.test(word) || nameOf(word.slice(1)) !== "CLAUDE.md") return;
  const target = snapshot.read(joinPath(parentOf(path), word.slice(1)));
  if (!target || target.path === real || isBlank(target.content)) return;
  // A link to a file further up brings nothing that Codex has not had.
  if (chainAt(snapshot, parentOf(path)).links.some(({ file }) => file?.path === target.path)) return;
  const start = content.text.lastIndexOf(word);
  yield {
    path: real,
    span: { start, end: start + word.length },
    subject: "codex:import",
    message: `Codex gets only the word ${word}: it does not expand imports`,
    help: `Move the text into ${AGENTS_MD} and import that from CLAUDE.md, or make this file a symlink.`,
    related: [{ path: target.path }],
  };
}
