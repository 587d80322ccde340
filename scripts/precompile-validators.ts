import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Ajv, type ValidateFunction } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import { build, type Plugin } from "esbuild";
import { AJV_OPTIONS } from "../src/text/schema.ts";

const LAZY = `
function lazy(file) {
  let real;
  return function validate(value) {
    real ??= require(file);
    const isValid = real(value);
    validate.errors = real.errors;
    return isValid;
  };
}`;

/**
 * Writes the code that ajv generates for each export of a `*.validators.ts` to a file of its own, which is loaded
 * on first use. So no run compiles a schema, or loads a validator that it does not need.
 */
export function precompileValidators(outdir: string): Plugin {
  const precompile = async (path: string, name: string, { schema }: ValidateFunction): Promise<string> => {
    const ajv = new Ajv({ ...AJV_OPTIONS, code: { source: true } });
    const stdin = { contents: standalone.default(ajv, ajv.compile(schema)), resolveDir: dirname(path) };
    // Several agents have a validator of one name.
    const file = `${basename(dirname(path))}-${name}.js`;
    await build({ stdin, outfile: join(outdir, file), bundle: true, minify: true, platform: "node" });
    return `export const ${name} = lazy("./${file}");`;
  };
  return {
    name: "precompile-validators",
    setup(hooks) {
      hooks.onLoad({ filter: /\.validators\.ts$/ }, async ({ path }) => {
        const validators: Record<string, ValidateFunction> = await import(pathToFileURL(path).href);
        const stubs = await Promise.all(
          Object.entries(validators).map(([name, validate]) => precompile(path, name, validate)),
        );
        return { contents: [LAZY, ...stubs].join("\n") };
      });
    },
  };
}
