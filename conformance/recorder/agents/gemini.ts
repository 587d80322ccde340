import { join } from "node:path";
import { googleGenerateContent } from "../dialects.ts";
import { writeFile } from "../sandbox.ts";
import { DUMMY_KEY } from "../session.ts";
import type { Adapter } from "./adapter.ts";
import { PROMPT, recordByMarkers } from "./by-markers.ts";

const USER_SETTINGS = {
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  security: { auth: { selectedType: "gemini-api-key" } },
};

export const gemini: Adapter = {
  npmPackage: "@google/gemini-cli",
  executable: ".bin/gemini",
  record: recordByMarkers({
    dialect: googleGenerateContent,
    readCall: (path) => ({ name: "read_file", input: { file_path: path } }),
    launch({ home, repo, mockUrl, trust }) {
      writeFile(join(home, ".gemini/settings.json"), JSON.stringify(USER_SETTINGS));
      if (trust !== "unset") {
        const folders = { [repo]: trust === "trusted" ? "TRUST_FOLDER" : "DO_NOT_TRUST" };
        writeFile(join(home, ".gemini/trustedFolders.json"), JSON.stringify(folders));
      }
      return {
        args: ["--model", "gemini-2.5-flash", "--prompt", PROMPT],
        env: { GEMINI_API_KEY: DUMMY_KEY, GOOGLE_GEMINI_BASE_URL: mockUrl, GEMINI_CLI_NO_RELAUNCH: "true" },
      };
    },
  }),
};
