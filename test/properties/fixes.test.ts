import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDocument } from "yaml";
import { AGENTS } from "../../src/agents/index.ts";
import { cached } from "../../src/collections.ts";
import { fixFiles } from "../support/lint.ts";
import { snapshotOf } from "../support/memory.ts";
import { projectOver } from "../support/project.ts";
import { holds } from "./repositories.ts";

const IN_PACKAGE_TOO = { startDirs: [".", "pkg"] };
const configs = fc.constantFrom(
  ...[undefined, undefined, undefined, IN_PACKAGE_TOO, IN_PACKAGE_TOO],
  { preset: "strict" },
  { agents: AGENTS.map(({ id }) => id) },
);

// One seed gives each property the same repositories and configs. Fixing them is most of the work, so it is done once.
const results = new Map();
const fixed = (files, config, unsafe = false) =>
  cached(results, JSON.stringify([files, config, unsafe]), () => fixFiles(files, { config, unsafe }));

const holdsOfSafeFix = (check) =>
  holds(400, async (files, config) => check(files, await fixed(files, config), config), configs);

test("nothing crashes, and a second --fix changes nothing", () =>
  holds(
    400,
    async (files, config, unsafe) => {
      const first = await fixed(files, config, unsafe);
      expect((await fixFiles(first.files, { config, unsafe })).changed).toEqual({});
      const snapshot = snapshotOf(files);
      for (const agent of AGENTS) agent.load(snapshot, { start: "." });
    },
    configs,
    fc.boolean(),
  ));

// Keys, paths and the entries of tools are what fixes correct. Everything else is prose.
const SYNTAX = /^(?:tools|allowed|disallowed|disallowedtools|globs|paths|pkg|docs|git|md|agents)$/;
const proseOf = (text) => (text.toLowerCase().match(/[a-z]+|[^\0-\x7f]/g) ?? []).filter((word) => !SYNTAX.test(word));
const withoutStarredTools = (text) =>
  text.replace(/^(?:allowed-)?tools:.*(?:\n(?:[ \t]+- .*|#.*|))*/gm, (field) => (field.includes("*") ? "" : field));

test("a safe fix loses no text", () =>
  holdsOfSafeFix((files, { changed }) => {
    for (const [path, after] of Object.entries(changed)) {
      if (typeof files[path] !== "string") continue;
      const left = proseOf(after.replace("\\x2D", "-"));
      for (const word of proseOf(withoutStarredTools(files[path]))) {
        expect(left, `${path} lost "${word}"`).toContain(word);
        left.splice(left.indexOf(word), 1);
      }
    }
  }));

test("a safe fix takes no file from any agent, in a workspace's packages too", () =>
  holdsOfSafeFix((files, result, { startDirs = ["."], agents } = {}) => {
    const [before, after] = [files, result.files].map((state) => snapshotOf(state));
    const arriving = (agent, snapshot, start) =>
      agent.load(snapshot, { start }).flatMap(({ path, status }) => (status === "skipped" ? [] : path));
    const isWorkspace = files["pnpm-workspace.yaml"] && files["pkg/package.json"];
    const starts = [...startDirs, ...(isWorkspace ? ["pkg"] : [])];
    for (const agent of projectOver(before, { agents }).agents) {
      for (const start of starts.filter((directory) => before.resolve(directory).kind === "directory")) {
        expect(arriving(agent, after, start)).toEqual(expect.arrayContaining(arriving(agent, before, start)));
      }
    }
  }));

test("a safe fix leaves each key that no finding is about, in any script, with its value", () =>
  holdsOfSafeFix((files, { changed }) => {
    const othersIn = (text) => {
      const { errors, contents } = parseDocument(/^---\n([\s\S]*?)^---/m.exec(text)?.[1] ?? "", { uniqueKeys: false });
      const pairs = text.startsWith("---") && !errors.length ? (contents?.items ?? []) : [];
      return pairs.flatMap(({ key, value }) => (/^(?:globs|.*[^\w-].*)$/.test(key) ? [`${key}: ${value}`] : []));
    };
    for (const [path, after] of Object.entries(changed)) {
      if (typeof files[path] !== "string") continue;
      // Cursor reads the same rule through a link, and knows only its own key.
      const kept = othersIn(files[path]).filter((pair) => !pair.startsWith("globs") || files[".cursor/rules/ts.mdc"]);
      expect(othersIn(after), path).toEqual(expect.arrayContaining(kept));
    }
  }));

test("a safe fix gives no subagent a tool that it did not ask for", () =>
  holdsOfSafeFix((files, { changed, files: after }) => {
    const toolsOf = (state, path) => {
      const { tools = [] } =
        projectOver(snapshotOf({ [path]: state[path] }))
          .inventory("claude-code")
          .arrivals("subagent")[0]?.grant ?? {};
      return tools === "all" ? ["Bash", "Edit", "Read", "WebFetch", "Write"] : tools;
    };
    for (const path of Object.keys(changed).filter((name) => name.includes("/agents/"))) {
      const text = files[path].toLowerCase().replace(/#.*/g, "");
      const asksForAll = !/^(?:allowed-)?tools:(?: |\s*\n\s+-)/m.test(text) || text.includes("*");
      for (const tool of toolsOf(after, path).filter((name) => !toolsOf(files, path).includes(name))) {
        const name = tool.toLowerCase();
        expect(text, `${path} gained ${tool}`).not.toMatch(new RegExp(`^disallowed.*${name}`, "m"));
        expect(asksForAll || text.includes(name) || text.includes("memory"), `${path} gained ${tool}`).toBe(true);
      }
    }
  }));
