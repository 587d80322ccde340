// Keeps the import directions that docs/contributing/architecture.md describes.
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { expect, test } from "vitest";
import { AGENTS } from "../src/agents/index.ts";

/** A place may import only those before it. */
const LAYERS = [
  "errors",
  "version",
  "collections",
  "text",
  "snapshot",
  "model",
  "messages",
  "edits",
  "loading",
  "agents",
  "analyses",
  "engine",
  "loads",
  "kit",
  "rules",
  "messages/ja",
  "git",
  "config",
  "watch",
  "reporters",
  "session",
  "index",
  "testing",
  "editor",
  "cli",
];

function placeOf(path) {
  if (path.startsWith("rules/")) return "rules";
  if (path.startsWith("src/messages/ja/")) return "messages/ja";
  return path.split("/")[1].replace(/\.ts$/, "");
}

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

test("every place is a layer, and every layer is a place", () => {
  expect([...new Set(files.map(({ place }) => place))].sort()).toEqual(LAYERS.toSorted());
});

test("imports run one way", () => {
  const isUpward = ({ place, target }) => LAYERS.indexOf(placeOf(target)) > LAYERS.indexOf(place);
  expect(edges.length).toBeGreaterThan(1000);
  expect(listed(edges.filter(isUpward))).toEqual([]);
});

test("models hold no message text, but for the reasons that the public `agent.load` puts into words", () => {
  const wording = edges.filter(
    ({ place, target }) => ["edits", "loading", "agents", "analyses"].includes(place) && placeOf(target) === "messages",
  );
  expect([...new Set(wording.map(({ path }) => path))]).toEqual(["src/loading/define-agent.ts"]);
});

test("a built-in rule takes from the kit whatever the kit has", () => {
  const namesIn = (list) => list.match(/\w+/g).filter((word) => word !== "type");
  const takenBy = ({ path, text }) =>
    [...text.matchAll(/^(?:import|export)(?: type)? \{([^}]+)\} from "([^"]+)"/gm)].flatMap(([, list, from]) =>
      namesIn(list).map((name) => `${name} of ${posix.join(posix.dirname(path), from)}`),
    );
  const inKit = takenBy(files.find(({ place }) => place === "kit"));
  const bypassing = files
    .filter(({ place }) => place === "rules")
    .flatMap((file) => takenBy(file).flatMap((name) => (inKit.includes(name) ? `${file.path}: ${name}` : [])));
  expect(bypassing).toEqual([]);
});

test("src/agents/index.ts lists every agent's folder", () => {
  const folders = readdirSync("src/agents").filter((name) => !name.endsWith(".ts"));
  expect(AGENTS.map(({ id }) => id).sort()).toEqual(folders.sort());
});

test("nothing outside src/agents imports an agent's folder", () => {
  const reaching = edges.filter(({ place, target }) => place !== "agents" && /^src\/agents\/.+\//.test(target));
  expect(listed(reaching)).toEqual([]);
});

test("there is no import cycle", () => {
  const next = (path) => edges.flatMap((edge) => (edge.path === path && !edge.isType ? [edge.target] : []));
  const done = new Set();
  const cycles = [];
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

test("reporters and the Japanese catalogue take only types from the engine, the models and the rules", () => {
  const takesValues = ({ place, target, isType }) =>
    ["reporters", "messages/ja"].includes(place) && !isType && ["engine", "agents", "rules"].includes(placeOf(target));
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
