import { openAiChat } from "../dialects.ts";
import { DUMMY_KEY } from "../session.ts";
import type { Adapter } from "./adapter.ts";
import { PROMPT, recordByMarkers } from "./by-markers.ts";
import { without } from "./collections.ts";
import { captures, type Listings, sectionOf, xmlSkills } from "./listings.ts";

const BUILT_IN_SKILLS = ["customize-cloud-agent", "discover-resources", "github-pr-media"];

const listings: Listings = {
  skills(text) {
    // Past its budget, the remaining skills are given by name only.
    const bare = captures(text, /Additional skills available[^:\n]*: (.*)/g).flatMap((list) => list.split(", "));
    const described = xmlSkills(text, (location) => location === "builtin");
    return [...described, ...without(bare, BUILT_IN_SKILLS).map((name) => ({ name }))];
  },
  subagents: (text) => captures(sectionOf(text, "User-provided custom agents:", "\nobject"), /^- \*\*(.+?)\*\*:/gm),
};

export const copilot: Adapter = {
  npmPackage: "@github/copilot",
  executable: `@github/copilot-linux-${process.arch}/copilot`,
  record: recordByMarkers({
    dialect: openAiChat,
    readCall: (path) => ({ name: "view", input: { path } }),
    writeCall: (path, content) => ({ name: "create", input: { path, file_text: content } }),
    shellCall: (command) => ({ name: "bash", input: { command, description: "A step" } }),
    allowWrite: ["--allow-tool", "write"],
    listings,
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
