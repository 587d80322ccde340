// Gemini CLI's plugins, which it calls extensions. Each may bring guides, and those may import.

import { oncePer } from "../../collections.ts";
import { configReader } from "../../loading/config-file.ts";
import { importLoss } from "../../loading/imports/broken.ts";
import { surveyImports } from "../../loading/imports/survey.ts";
import { pluginLoader } from "../../loading/plugins/loader.ts";
import type { Loader, Project } from "../../model/project.ts";
import { childOf, isWithin, joinPath } from "../../snapshot/paths.ts";
import { valueMistakesOf } from "../../text/validator.ts";
import { stringsOf } from "../../text/values.ts";
import { descriptor, EXTENSION_MANIFEST } from "./descriptor.ts";
import { validateManifest } from "./extensions.validators.ts";
import { TREE } from "./grammar.ts";

const reader = configReader({ syntax: "JSON", check: (value) => valueMistakesOf(validateManifest, value) });
const manifests = pluginLoader(descriptor, { reader, paths: [{ at: ["contextFileName"] }] });

const guidesOf = oncePer((project: Project) =>
  (manifests.published?.plugins?.(project) ?? []).flatMap((root) => {
    const named = reader.read(project.snapshot, childOf(root, EXTENSION_MANIFEST))?.meant.contextFileName;
    const paths = (named ? stringsOf(named) : descriptor.guides).map((name) => joinPath(root, name));
    return paths.flatMap((path) => (isWithin(path, root) && project.snapshot.read(path)) || []);
  }),
);

const guides: Partial<Loader> = {
  definitions: (project) => guidesOf(project).map((file) => ({ ...file, kind: "instructions" })),
  losses: {
    "broken-import"(project) {
      const paths = guidesOf(project).map(({ path }) => path);
      return surveyImports(project, descriptor.id, TREE, paths, { isShipped: true }).broken.map(importLoss);
    },
  },
};

export const extensions: Partial<Loader>[] = [manifests, { published: guides }];
