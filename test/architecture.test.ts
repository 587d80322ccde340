// Keeps the import directions that docs/architecture.md describes.
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { expect, test } from "vitest";

const BASE = ["snapshot", "formats", "messages", "model"];
const CORE = [...BASE, "loading", "repairs", "references", "agents", "engine"];
const MAY_IMPORT = {
  snapshot: ["formats"],
  formats: [],
  messages: ["formats", "model"],
  model: BASE,
  loading: [...BASE, "repairs", "agents"],
  repairs: [...BASE, "loading"],
  references: [...BASE, "loading", "repairs"],
  agents: [...BASE, "loading", "repairs"],
  engine: CORE,
  kit: CORE,
  rules: [...CORE, "kit"],
  git: ["snapshot"],
  run: [...CORE, "git"],
  config: CORE,
  reporters: CORE,
  api: [...CORE, "rules", "git", "run", "config", "reporters"],
  index: [...CORE, "kit", "config", "api"],
  cli: [...CORE, "git", "reporters", "api", "index"],
  errors: [],
  version: [],
};

const placeOf = (path) => (path.startsWith("rules/") ? "rules" : path.split("/")[1]?.replace(/\.ts$/, ""));

const files = ["src", "rules"]
  .flatMap((top) => readdirSync(top, { recursive: true }).map((name) => `${top}/${name.replaceAll(sep, "/")}`))
  .filter((path) => path.endsWith(".ts"))
  .map((path) => {
    const text = readFileSync(path, "utf8");
    const imports = [...text.matchAll(/^(import type )?.*?(?:\bfrom |\bimport\()"([^"]+)"/gm)].map(
      ([, isType, name]) => ({ name, isType }),
    );
    return { path, text, imports, place: placeOf(path) };
  });

const offenders = (isAllowed, isOffence) =>
  files.filter((file) => !isAllowed(file.place) && isOffence(file)).map(({ path }) => path);
const importing = (pattern) => (file) => file.imports.some(({ name }) => pattern.test(name));

test("each place imports only what it may", () => {
  const wrong = files.flatMap(({ path, place, imports }) =>
    imports
      .filter(({ name }) => /^\..*\.ts$/.test(name))
      .map(({ name }) => placeOf(posix.join(posix.dirname(path), name)))
      .filter((target) => ![place, "errors", "version", ...MAY_IMPORT[place]].includes(target))
      .map((target) => `${path} imports ${target}`),
  );
  expect(files.length).toBeGreaterThan(100);
  expect(wrong).toEqual([]);
});

test("reporters take only types from the engine", () => {
  const takesValues = (file) =>
    file.imports.some(({ name, isType }) => /\/(?:engine|agents|snapshot)\//.test(name) && !isType);
  expect(offenders((place) => place !== "reporters", takesValues)).toEqual([]);
});

test("the core does no I/O, only git/ runs git, and only cli/ prints or exits", () => {
  expect(
    offenders(
      (place) => ["git", "config", "api", "cli"].includes(place),
      importing(/^node:(?:fs|child_process|os|net|http)/),
    ),
  ).toEqual([]);
  expect(offenders((place) => place === "git", importing(/^simple-git/))).toEqual([]);
  expect(
    offenders(
      (place) => place === "cli",
      ({ text }) => /\bconsole\.|process\.(?:exit|std)/.test(text),
    ),
  ).toEqual([]);
});
