import { join } from "node:path";
import { openAiChat } from "../dialects.ts";
import { writeFile } from "../sandbox.ts";
import { DUMMY_KEY } from "../session.ts";
import type { Adapter } from "./adapter.ts";
import { PROMPT, recordByMarkers } from "./by-markers.ts";
import { without } from "./collections.ts";
import { captures, type Listings, sectionOf, xmlSkills } from "./listings.ts";

const listings: Listings = {
  skills: (text) => xmlSkills(text, (location) => /built-?in/.test(location)),
  subagents: (text) =>
    without(captures(sectionOf(text, "Available agent types", "\nobject"), /^- (.+?): /gm), ["explore", "general"]),
};

export const opencode: Adapter = {
  npmPackage: "opencode-ai",
  executable: `opencode-linux-${process.arch}/bin/opencode`,
  record: recordAs("opencode"),
};

export const kilo: Adapter = {
  npmPackage: `@kilocode/cli-linux-${process.arch}`,
  executable: `@kilocode/cli-linux-${process.arch}/bin/kilo`,
  record: recordAs("kilo"),
};

/** A fork puts its own name in the user's config and in the variables. */
function recordAs(name: string): Adapter["record"] {
  const prefix = name.toUpperCase();
  return recordByMarkers({
    dialect: openAiChat,
    readCall: (path) => ({ name: "read", input: { filePath: path } }),
    writeCall: (path, content) => ({ name: "write", input: { filePath: path, content } }),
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
      writeFile(join(home, `.config/${name}/${name}.json`), JSON.stringify(config));
      return {
        // With a title given, the first request is the conversation's own.
        args: ["run", "--pure", "--title", "probe", "--model", "mock/mock-model", PROMPT],
        env: {
          [`${prefix}_DISABLE_AUTOUPDATE`]: "1",
          [`${prefix}_DISABLE_MODELS_FETCH`]: "1",
          [`${prefix}_DISABLE_DEFAULT_PLUGINS`]: "1",
          [`${prefix}_DISABLE_LSP_DOWNLOAD`]: "1",
          npm_config_offline: "true",
        },
      };
    },
  });
}
