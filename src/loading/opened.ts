import type { Location } from "../model/report.ts";
import type { Snapshot, TextFile } from "../snapshot/snapshot.ts";
import type { Span } from "../text/text.ts";

/** A file, with the name by which an agent comes to it. */
export interface OpenedFile extends TextFile {
  /** The path before symlinks are followed. */
  readonly seenAs: string;
}

export function openFile(snapshot: Snapshot, seenAs: string): OpenedFile | undefined {
  const file = snapshot.read(seenAs);
  return file && { ...file, seenAs };
}

/** The symlink through which the agent comes to the file, if there is one. */
export function linkOf({ path, seenAs }: Pick<OpenedFile, "path" | "seenAs">): string | undefined {
  return seenAs === path ? undefined : seenAs;
}

export function locationIn(file: Pick<OpenedFile, "path" | "seenAs">, span?: Span): Location {
  return { path: file.path, span, link: linkOf(file) };
}
