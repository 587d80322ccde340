import { join } from "node:path";
import { openAiChat } from "../dialects.ts";
import { writeFile } from "../sandbox.ts";
import { DUMMY_KEY } from "../session.ts";
import type { Adapter } from "./adapter.ts";
import { PROMPT, recordByMarkers } from "./by-markers.ts";
import { without } from "./collections.ts";
import { captures, type Listings, sectionOf, xmlSkills } from "./listings.ts";

const listings: Listings = {
  skills: (text) => xmlSkills(text, (location) => location.includes("built-in")),
  subagents: (text) =>
    without(captures(sectionOf(text, "Available agent types", "\nobject"), /^- (.+?): /gm), ["explore", "general"]),
};

export const opencode: Adapter = {
  npmPackage: "opencode-ai",
  executable: `opencode-linux-${process.arch}/bin/opencode`,
  record: recordByMarkers({
    dialect: openAiChat,
    readCall: (path) => ({ name: "read", input: { filePath: path } }),
    writeCall: (path, content) => ({ name: "write", input: { filePath: path, content } }),
    allowWrite: [],
    listings,
    launch({ home, mockUrl }) {
      const mock = {
        npm: "@ai-sdk/openai-compatible",
        options: { baseURL: `${mockUrl}/v1`, apiKey: DUMMY_KEY },
        models: { "mock-model": {} },
      };
      const config = {
        autoupdate: false,
        share: "disabled",
        snapshot: false,
        enabled_providers: ["mock"],
        provider: { mock },
      };
      writeFile(join(home, ".config/opencode/opencode.json"), JSON.stringify(config));
      return {
        // With a title given, the first request is the conversation's own.
        args: ["run", "--pure", "--title", "probe", "--model", "mock/mock-model", PROMPT],
        env: {
          OPENCODE_DISABLE_AUTOUPDATE: "1",
          OPENCODE_DISABLE_MODELS_FETCH: "1",
          OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
          OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
          npm_config_offline: "true",
        },
      };
    },
  }),
};
