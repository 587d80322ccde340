import { join } from "node:path";
import { openAiChat } from "../dialects.ts";
import { writeFile } from "../sandbox.ts";
import { DUMMY_KEY } from "../session.ts";
import type { Adapter } from "./adapter.ts";
import { PROMPT, recordByMarkers } from "./by-markers.ts";
import { type Listings, sectionOf } from "./listings.ts";

/** The built-in skills come last. */
const FIRST_BUILT_IN = "\nagent-browser: ";

const listings: Listings = {
  skills: (text) =>
    [...sectionOf(text, "Available skills (invoke by exact name", FIRST_BUILT_IN).matchAll(/^(.+?): (.*)$/gm)].map(
      ([, name = "", description]) => ({ name, description }),
    ),
};

export const droid: Adapter = {
  npmPackage: "droid",
  executable: `@factory/cli-linux-${process.arch}/bin/droid`,
  record: recordByMarkers({
    dialect: openAiChat,
    readCall: (path) => ({ name: "Read", input: { file_path: path } }),
    listings,
    launch({ home, mockUrl }) {
      const model = {
        model: "mock-model",
        id: "custom:mock-model",
        baseUrl: `${mockUrl}/v1`,
        apiKey: DUMMY_KEY,
        provider: "generic-chat-completion-api",
      };
      writeFile(join(home, ".factory/settings.json"), JSON.stringify({ customModels: [model] }));
      return { args: ["exec", "--model", model.id, PROMPT], env: { FACTORY_DROID_AUTO_UPDATE_ENABLED: "false" } };
    },
  }),
};
