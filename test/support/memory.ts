import { bytesOf } from "../../conformance/case.ts";
import { snapshotOf as inMemory } from "../../src/testing/memory.ts";

/** Files in the form of the recorded cases, which can also describe padding, as the tester takes them. */
export const exampleOf = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, spec]) => {
      if (typeof spec === "string") return [path, bytesOf(spec).toString()];
      const isPlain = "symlink" in spec || "executable" in spec;
      return [path, isPlain ? spec : { base64: bytesOf(spec).toString("base64") }];
    }),
  );

export const snapshotOf = (files, circumstances) => inMemory(exampleOf(files), circumstances);
