import { ruleCases } from "../support/rule-cases.ts";

const MANIFEST = "kit/.claude-plugin/plugin.json";
const MARKETPLACE = ".claude-plugin/marketplace.json";
const HOOKS = "kit/hooks/hooks.json";
const EVENTS = { Stop: [{ hooks: [{ type: "command", command: "true" }] }] };

const json = (value) => JSON.stringify(value, null, 2);
const manifest = (fields = {}) => ({ [MANIFEST]: json({ name: "kit", ...fields }) });
const listing = (entry, fields = {}) => ({
  [MARKETPLACE]: json({
    plugins: [{ source: "./kit", name: "kit", ...entry }],
    name: "shop",
    owner: { name: "Us" },
    ...fields,
  }),
});
const agent = (name) => ({ [`kit/agents/${name}.md`]: `---\nname: ${name}\ndescription: Helps.\n---\nHelp.\n` });
const SOURCE = `${MARKETPLACE}:4:17`;

ruleCases("plugin-manifest", {
  silent: {
    "unknown keys": manifest({ tomorrow: 1, author: "Us", version: "one" }),
    "a plugin from elsewhere": listing({ source: { source: "github", repo: "us/kit" }, skills: ["./not-here"] }),
    "a folder that is built": { ...manifest({ skills: "./dist/skills" }), ".gitignore": "dist/\n" },
    "a list that leaves the default folder out altogether": { ...manifest({ agents: [] }), ...agent("draft") },
    "an entry that adds to the default folder": {
      ...listing({ agents: ["./agents/a.md"] }),
      ...agent("a"),
      ...agent("b"),
    },
    "an empty hook file": { ...manifest(), [HOOKS]: "{}" },
    "a template": { [`templates/${MANIFEST}`]: '{ "name": "{{ name }}" }' },
  },
  reports: {
    "a comma, which hides nothing else": {
      files: { [MANIFEST]: '\uFEFF{\r\n"name": "kit",\r\n"commands": "tasks/",\r\n}', "kit/tasks/.gitkeep": "" },
      at: [`${MANIFEST}:3:13`, `${MANIFEST}:3:21`],
      says: /does not load this plugin at all.*must start with \.\//,
      fixed: { [MANIFEST]: '\uFEFF{\r\n"name": "kit",\r\n"commands": "./tasks/"\r\n}' },
    },
    "a name with a space": { files: manifest({ name: "My Kit" }), at: `${MANIFEST}:2:3`, says: /not a valid name/ },
    "agents by bare names": {
      files: { ...manifest({ agents: ["a"] }), ...agent("a") },
      at: `${MANIFEST}:4:5`,
      says: /must start with/,
      fixed: manifest({ agents: ["./agents/a.md"] }),
    },
    "a folder in the list of agents": {
      files: { ...manifest({ agents: ["./agents"] }), ...agent("a"), ...agent("b") },
      at: `${MANIFEST}:4:5`,
      says: /must name \.md files/,
      fixed: manifest({ agents: ["./agents/a.md", "./agents/b.md"] }),
    },
    "an agent that the list forgets": {
      files: { ...manifest({ agents: ["./agents/a.md"] }), ...agent("a"), ...agent("b") },
      at: `${MANIFEST}:3:3`,
      says: /does not load b\.md/,
    },
    "a missing path": {
      files: manifest({ skills: "./gone" }),
      at: `${MANIFEST}:3:13`,
      says: /kit\/gone does not exist/,
    },
    "a wrapper too many": {
      files: manifest({ hooks: { hooks: EVENTS } }),
      at: `${MANIFEST}:4:5`,
      says: /runs none of these hooks/,
      fixed: manifest({ hooks: EVENTS }),
    },
    "a wrapper too few around a guard": {
      files: { ...manifest(), [HOOKS]: json({ PreToolUse: EVENTS.Stop }) },
      at: `${HOOKS}:2:3`,
      says: /does not load this plugin at all/,
      fixed: { [HOOKS]: json({ hooks: { PreToolUse: EVENTS.Stop } }) },
    },
    "a source from the marketplace's own file": {
      files: { ...listing({ source: "../kit" }), ...manifest() },
      at: SOURCE,
      says: /lead out/,
      fixed: listing(),
    },
    "a source that counts on pluginRoot": {
      files: { ...listing({}, { metadata: { pluginRoot: "./plugins" } }), "plugins/kit/README.md": "" },
      at: SOURCE,
      says: /kit does not exist/,
      fixed: listing({ source: "./plugins/kit" }, { metadata: { pluginRoot: "./plugins" } }),
    },
    "two manifests": {
      files: { ...listing({ strict: false, commands: [] }), ...manifest() },
      at: `${MARKETPLACE}:6:7`,
      says: /conflicts with kit/,
    },
  },
});
