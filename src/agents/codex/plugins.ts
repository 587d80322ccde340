// The paths of hooks, servers, apps and pictures are from developers.openai.com/codex/plugins/build. The rest is recorded.
import { configReader } from "../../loading/config-file.ts";
import { pluginLoader } from "../../loading/plugins/loader.ts";
import { valueMistakesOf } from "../../text/validator.ts";
import { isRecord } from "../../text/values.ts";
import { descriptor } from "./descriptor.ts";
import { validateManifest, validateMarketplace } from "./plugins.validators.ts";

export const plugins = pluginLoader(descriptor, {
  reader: configReader({ syntax: "JSON", check: (value) => valueMistakesOf(validateManifest, value) }),
  borrows: [".claude-plugin/plugin.json", ".cursor-plugin/plugin.json"],
  paths: [
    { at: ["skills"], usual: "skills" },
    { at: ["hooks"], usual: "hooks/hooks.json" },
    { at: ["mcpServers"], usual: ".mcp.json" },
    { at: ["apps"], usual: ".app.json" },
    ...["composerIcon", "logo", "screenshots"].map((key) => ({ at: ["interface", key] })),
  ],
  skillsField: "skills",
  needsDotSlash: true,
  dropsLinks: true,
  marketplace: {
    reader: configReader({ syntax: "JSON", check: (value) => valueMistakesOf(validateMarketplace, value) }),
    needsManifest: true,
    checkEntry({ at, fields: { source } }) {
      const isUntyped = isRecord(source) && source.source === undefined;
      return isUntyped ? [{ path: [...at, "source"], requirement: { kind: "key", key: "source" } }] : [];
    },
    sourceOf({ at, fields: { source } }) {
      if (!isRecord(source)) return { at: [...at, "source"] };
      // It clones such a "url", which then is this repository.
      if (source.source === "url" && source.url === "./") return { at: [...at, "source", "url"] };
      return source.source === "local" ? { at: [...at, "source", "path"] } : undefined;
    },
  },
});
