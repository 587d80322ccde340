import { openAiChat } from "../dialects.ts";
import { DUMMY_KEY } from "../session.ts";
import type { Adapter } from "./adapter.ts";
import { PROMPT, recordByMarkers } from "./by-markers.ts";

export const copilot: Adapter = {
  npmPackage: "@github/copilot",
  executable: `@github/copilot-linux-${process.arch}/copilot`,
  record: recordByMarkers({
    dialect: openAiChat,
    readCall: (path) => ({ name: "view", input: { path } }),
    launch: ({ mockUrl, trust, cacheDir }) => ({
      args: [...(trust === "trusted" ? ["--trust-folder"] : []), "--disable-builtin-mcps", "--prompt", PROMPT],
      env: {
        COPILOT_OFFLINE: "true",
        COPILOT_AUTO_UPDATE: "false",
        COPILOT_PROVIDER_BASE_URL: `${mockUrl}/v1`,
        COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
        COPILOT_MODEL: "mock-model",
        // The binary unpacks itself here, which is too slow to do for each case.
        XDG_CACHE_HOME: cacheDir,
      },
    }),
  }),
};
