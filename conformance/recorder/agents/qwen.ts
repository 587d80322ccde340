import { join } from "node:path";
import { openAiChat } from "../dialects.ts";
import { writeFile } from "../sandbox.ts";
import { DUMMY_KEY } from "../session.ts";
import type { Adapter } from "./adapter.ts";
import { PROMPT, recordByMarkers } from "./by-markers.ts";
import { type Listings, xmlSkills } from "./listings.ts";

const USER_SETTINGS = {
  general: { enableAutoUpdate: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  // These would send requests of their own.
  memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false },
};

const listings: Listings = {
  skills: (text) =>
    xmlSkills(text, (location) => location.trim() === "bundled").map(({ name, description }) => ({
      name: name.trim(),
      description: description
        ?.trim()
        .replace(/ \(project\)$/, "")
        .replaceAll("&quot;", '"'),
    })),
};

export const qwen: Adapter = {
  npmPackage: "@qwen-code/qwen-code",
  executable: ".bin/qwen",
  record: recordByMarkers({
    dialect: openAiChat,
    readCall: (path) => ({ name: "read_file", input: { file_path: path } }),
    listings,
    launch({ home, mockUrl }) {
      writeFile(join(home, ".qwen/settings.json"), JSON.stringify(USER_SETTINGS));
      return {
        args: ["--auth-type", "openai", "--prompt", PROMPT],
        env: {
          OPENAI_BASE_URL: `${mockUrl}/v1`,
          OPENAI_API_KEY: DUMMY_KEY,
          OPENAI_MODEL: "mock-model",
          QWEN_CODE_NO_RELAUNCH: "true",
        },
      };
    },
  }),
};
