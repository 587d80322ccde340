// Sorts what Gemini fails to import into imports that are broken and words that were never meant as imports.

import type { Grammar } from "../../loading/imports/grammar.ts";
import { type ImportSurvey, surveyImports } from "../../loading/imports/survey.ts";
import type { Project } from "../../model/project.ts";
import { inspectedStarts } from "../../model/views.ts";
import { oncePer } from "../../snapshot/memo.ts";
import { descriptor } from "./descriptor.ts";
import { discover } from "./discovery.ts";
import { FLAT, TREE } from "./grammar.ts";
import { settingsAt } from "./settings.ts";

export const failedImports = oncePer((project: Project): ImportSurvey => {
  const { snapshot } = project;
  const surveyBy = (grammar: Grammar): ImportSurvey => {
    const entries = inspectedStarts(project)
      .filter((start) => (settingsAt(snapshot, start).isFlat ? FLAT : TREE) === grammar)
      .flatMap((start) => Object.values(discover(snapshot, { start })).flat());
    return surveyImports(project, descriptor.id, grammar, entries);
  };
  const [tree, flat] = [surveyBy(TREE), surveyBy(FLAT)];
  return {
    imports: [...tree.imports, ...flat.imports],
    broken: [...tree.broken, ...flat.broken],
    // The flat format leaves a word that fails as it is.
    words: tree.words,
    unchecked: [...tree.unchecked, ...flat.unchecked],
  };
});
