import { pathToFileURL } from "node:url";
import type { Plugin } from "esbuild";

/** Puts the values that a `*.built.ts` exports in its place, so that a run need not load what they are derived from. */
export const inlineConstants: Plugin = {
  name: "inline-constants",
  setup(hooks) {
    hooks.onLoad({ filter: /\.built\.ts$/ }, async ({ path }) => {
      const values = Object.entries(await import(pathToFileURL(path).href));
      return { contents: values.map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`).join("\n") };
    });
  },
};
