// Where the file that an import names has gone.

import { indexBy } from "../../collections.ts";
import { followRelative, followRename } from "../../edits/renames.ts";
import type { Import } from "../../model/imports.ts";
import type { ImportFailure } from "../../model/losses/imports.ts";
import type { Project } from "../../model/project.ts";
import { nameOf } from "../../snapshot/paths.ts";
import type { Syntax } from "./grammar.ts";
import { editFor, importFrom, isReadInPlace, type Rewrite } from "./guess.ts";

export function movedFile(
  project: Project,
  syntax: Syntax,
  found: Import,
): (ImportFailure["move"] & Rewrite) | undefined {
  const { file, span, written } = found;
  const at = { path: file.path, span };
  const rename = isReadInPlace(file) ? followRelative(project, at, written) : followRename(project, found.target, at);
  const meant = rename?.to ?? namesakeOf(project, found);
  if (meant === undefined) return undefined;
  const proper = importFrom(syntax, file, meant, written);
  const attempt = { file, offset: span.start, written };
  const edit = proper && isReadInPlace(file) ? editFor(syntax, attempt, span, proper) : undefined;
  return { meant, proper, edit, isProven: rename !== undefined, proof: rename?.proof };
}

/** The only other Markdown file with the name of the missing one. A name as common as README.md shows nothing. */
function namesakeOf({ snapshot, knownAgents }: Project, { file, target }: Import): string | undefined {
  const byName = snapshot.memo(namesakeOf, () => indexBy(snapshot.matching(/\.md$/), nameOf));
  const name = nameOf(target);
  const namesakes = (byName.get(name) ?? []).filter((path) => path !== file.path);
  const isCommon = name === "README.md" || knownAgents.some(({ guides }) => guides.includes(name));
  return namesakes.length === 1 && !isCommon ? namesakes[0] : undefined;
}
