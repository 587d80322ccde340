// Keeps the import directions that docs/architecture.md describes.
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { expect, test } from "vitest";

const BASE = ["snapshot", "text", "messages", "model", "loading", "edits", "analyses"];
const CORE = [...BASE, "agents", "engine"];
const FRONT = [...CORE, "loads", "git", "watch", "config", "reporters", "session"];
const MAY_IMPORT = {
  text: [],
  snapshot: ["text"],
  messages: [...BASE, "engine", "rules", "loads"],
  model: ["text", "snapshot"],
  loading: BASE,
  edits: ["text", "snapshot", "model"],
  analyses: BASE,
  agents: BASE,
  engine: CORE,
  loads: CORE,
  kit: CORE,
  rules: [...CORE, "kit"],
  git: ["snapshot", "messages", "model"],
  watch: [...CORE, "git", "config"],
  config: CORE,
  reporters: [...CORE, "loads"],
  session: [...FRONT, "rules"],
  index: [...FRONT, "kit"],
  testing: FRONT,
  editor: FRONT,
  cli: [...FRONT, "editor"],
  errors: [],
  version: [],
};

/** It checks the rules' options for the config, and is no rule. */
const NO_RULE = "rules/options.validators.ts";

const placeOf = (path) => (path.startsWith("rules/") ? "rules" : path.split("/")[1]?.replace(/\.ts$/, ""));

const files = ["src", "rules"]
  .flatMap((top) => readdirSync(top, { recursive: true }).map((name) => `${top}/${name.replaceAll(sep, "/")}`))
  .filter((path) => path.endsWith(".ts"))
  .map((path) => {
    const text = readFileSync(path, "utf8");
    const statements = text.matchAll(/^(?:import|export)( type)?\s[^;"]*?\bfrom "([^"]+)"|\bimport\("([^"]+)"/gm);
    const imports = [...statements].map(([, isType, eager, lazy]) => {
      const name = eager ?? lazy;
      const target = /^\..*\.ts$/.test(name) ? posix.join(posix.dirname(path), name) : undefined;
      return { name, target, isType };
    });
    return { path, text, imports, place: placeOf(path) };
  });

const edges = files.flatMap(({ path, place, imports }) =>
  imports.flatMap(({ target, isType }) => (target ? [{ path, place, target, isType }] : [])),
);
const listed = (found) => found.map(({ path, target }) => `${path} imports ${target}`);
const offenders = (isAllowed, isOffence) =>
  files.filter((file) => !isAllowed(file) && isOffence(file)).map(({ path }) => path);
const importing = (pattern) => (file) => file.imports.some(({ name }) => pattern.test(name));

test("each place imports only what it may", () => {
  const isAllowed = ({ path, place, target }) =>
    path === NO_RULE || [place, "errors", "version", ...MAY_IMPORT[place]].includes(placeOf(target));
  expect(edges.length).toBeGreaterThan(1000);
  expect(listed(edges.filter((edge) => !isAllowed(edge)))).toEqual([]);
});

test("nothing outside src/agents imports an agent's folder", () => {
  const reaching = edges.filter(({ place, target }) => place !== "agents" && /^src\/agents\/.+\//.test(target));
  expect(listed(reaching)).toEqual([]);
});

test("there is no import cycle", () => {
  const next = (path) => edges.flatMap((edge) => (edge.path === path && !edge.isType ? [edge.target] : []));
  const [done, cycles] = [new Set(), []];
  const visit = (path, trail) => {
    if (trail.includes(path)) cycles.push([...trail.slice(trail.indexOf(path)), path].join(" > "));
    else if (!done.has(path)) for (const target of next(path)) visit(target, [...trail, path]);
    if (!trail.includes(path)) done.add(path);
  };
  for (const { path } of files) visit(path, []);
  expect(cycles).toEqual([]);
});

test("no type is exported under a name that another has", () => {
  const names = files.flatMap(({ text }) =>
    [...text.matchAll(/^export (?:interface|type|class) (\w+)/gm)].map(([, name]) => name),
  );
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});

test("reporters and messages take only types from the engine, the models and the rules", () => {
  const takesValues = ({ place, target, isType }) =>
    ["reporters", "messages"].includes(place) && !isType && ["engine", "agents", "rules"].includes(placeOf(target));
  expect(listed(edges.filter(takesValues))).toEqual([]);
});

test("the core does no I/O, only git/ runs git, and only the front ends print or exit", () => {
  const doesIo = ({ place, path }) =>
    ["git", "config", "session", "cli", "editor"].includes(place) ||
    path === "src/watch/cache.ts" ||
    path.endsWith(".built.ts");
  expect(offenders(doesIo, importing(/^node:(?:fs|child_process|os|net|http)/))).toEqual([]);
  expect(offenders(({ place }) => place === "git", importing(/^simple-git/))).toEqual([]);
  const prints = ({ text }) => /(?<!")\b(?:console\.|process\.(?:exit|std))/.test(text);
  expect(offenders(({ place }) => place === "cli" || place === "editor", prints)).toEqual([]);
});
