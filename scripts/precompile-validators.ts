import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { Ajv, type ValidateFunction } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import type { Plugin } from "esbuild";
import { AJV_OPTIONS } from "../src/formats/schema.ts";

/** Replaces each `*.validators.ts` with the code that ajv generates for its exports, so that no run compiles a schema. */
export const precompileValidators: Plugin = {
  name: "precompile-validators",
  setup(build) {
    build.onLoad({ filter: /\.validators\.ts$/ }, async ({ path }) => {
      const validators: Record<string, ValidateFunction> = await import(pathToFileURL(path).href);
      const ajv = new Ajv({ ...AJV_OPTIONS, code: { source: true, esm: true } });
      for (const [name, { schema }] of Object.entries(validators)) ajv.addSchema(schema, name);
      const exports = Object.fromEntries(Object.keys(validators).map((name) => [name, name]));
      return { contents: standalone.default(ajv, exports), loader: "js", resolveDir: dirname(path) };
    });
  },
};
