// Where an import, a link, a path in code or a task's name leads.
import type { Location } from "vscode-languageserver";
import { targetOf } from "../analyses/references/paths.ts";
import { basesOf, referrerOf } from "../analyses/references/places.ts";
import { type Reference, referencesIn } from "../analyses/references/references.ts";
import { manifestsFor } from "../analyses/references/tasks.ts";
import { type Import, importsIn } from "../model/imports.ts";
import type { Project } from "../model/project.ts";
import { linesOf, type Span } from "../text/text.ts";
import { TOP } from "./diagnostics.ts";
import type { EditorState, FileView } from "./state.ts";

/** A cursor just after a word is still on it. */
const isAt = ({ start, end }: Span, offset: number): boolean => start <= offset && offset <= end;

/** Agents differ on where an import ends, so one for which it works is preferred. */
export function importAt(project: Project, path: string, offset: number): Import | undefined {
  const here = importsIn(project).filter(({ file, span }) => file.path === path && isAt(span, offset));
  return here.find(({ outcome }) => outcome === "loaded") ?? here[0];
}

export function definitionAt(state: EditorState, { path }: FileView, offset: number): Promise<Location | undefined> {
  return state.session.inspect((project) => {
    const { snapshot } = project;
    const firstFile = (targets: readonly string[]): Location | undefined => {
      const found = targets.map((target) => snapshot.resolve(target)).find(({ kind }) => kind === "file");
      return found && { uri: state.uriOf(found.path), range: TOP };
    };
    const imported = importAt(project, path, offset);
    if (imported) return firstFile([imported.target]);

    const file = project.files.find((each) => each.path === path);
    if (!file) return undefined;
    const definitionOf = (reference: Reference): Location | undefined => {
      const bases = basesOf(referrerOf(project, file), reference);
      if (reference.kind !== "command") return firstFile(bases.map((base) => targetOf(reference, base)));
      const { written } = reference;
      const [definer] = manifestsFor(snapshot, reference, bases).flatMap((source) => source.definerOf(written) ?? []);
      return definer === undefined ? undefined : taskIn(state.viewAt(snapshot.resolve(definer).path), written);
    };
    // A code span may be a path as a whole, and hold others.
    const references = referencesIn(file.content).filter(({ span }) => isAt(span, offset));
    return references.map(definitionOf).find(Boolean);
  });
}

/**
 * The line that defines a script, a target or a recipe. Falls back to the top of the file if no line starts with its name.
 */
function taskIn(manifest: FileView, name: string): Location {
  const scripts = manifest.text.indexOf('"scripts"');
  const defining = [...linesOf(manifest.text)].find(
    ({ text, start }) => start > scripts && /^\s*"([^"]+)"\s*:|^@?([^\s:]+)[^:]*:(?!=)/.exec(text)?.includes(name),
  );
  return { uri: manifest.uri, range: defining ? manifest.rangeOf(defining) : TOP };
}
