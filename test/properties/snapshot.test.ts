import fc from "fast-check";
import { expect, test } from "vitest";
import { Content } from "../../src/snapshot/content.ts";
import { snapshotOf } from "../support/memory.ts";
import { runs } from "./repositories.ts";

const NAMES = ["a", "b", "d/a", "d/b", "e/f/a"];
const ASKED = [...NAMES, "d", "e", "e/f", "a/a", "b/a", "a/f/a", "d/a/b", "d/../a", "gone"];

const nodeOf = (kind, text) => ({ kind, tracked: true, content: Content.of(text) });
const node = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom("One.\n", "Two.\n").map((text) => nodeOf("file", text)) },
  fc.constantFrom("a", "b", "d", "e", "../a", "gone").map((target) => nodeOf("symlink", target)),
  fc.constant(undefined),
);
const nodes = (maxLength) => fc.array(fc.tuple(fc.constantFrom(...NAMES), node), { maxLength });
const answersOf = (snapshot) => ASKED.map((path) => [snapshot.resolve(path), snapshot.read(path)?.content.text]);

test("a snapshot that is made in steps answers as one that is made at once, whatever was asked on the way", () => {
  fc.assert(
    fc.property(nodes(8), fc.array(nodes(2), { minLength: 1, maxLength: 3 }), (first, steps) => {
      let snapshot = snapshotOf({}).withNodes(first);
      for (const step of steps) {
        answersOf(snapshot);
        snapshot = snapshot.withNodes(step);
      }
      expect(answersOf(snapshot)).toEqual(answersOf(snapshotOf({}).withNodes([...first, ...steps.flat()])));
    }),
    runs(300),
  );
});
