// The tester that we publish, for files in the form of the recorded cases.
import * as tester from "../../src/testing/index.ts";
import { exampleOf } from "./memory.ts";

export const lintFiles = (files, options) => tester.lintFiles(exampleOf(files), options);

export async function fixFiles(files, options) {
  const result = await tester.fixFiles(exampleOf(files), options);
  const left = Object.entries({ ...files, ...result.changed }).filter(([, spec]) => spec !== null);
  return { ...result, files: Object.fromEntries(left) };
}
