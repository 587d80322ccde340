import { openAiChat } from "../dialects.ts";
import { DUMMY_KEY } from "../session.ts";
import type { Adapter } from "./adapter.ts";
import { PROMPT, recordByMarkers } from "./by-markers.ts";
import { captures } from "./listings.ts";

export const cline: Adapter = {
  npmPackage: "cline",
  executable: `@cline/cli-linux-${process.arch}/bin/cline`,
  record: recordByMarkers({
    dialect: openAiChat,
    readCall: (path) => ({ name: "read_files", input: { files: [{ path }] } }),
    lastCall: { name: "submit_and_exit", input: { summary: "There was nothing to do.", verified: true } },
    listings: {
      skills: (text) =>
        captures(text, /Available skills: (.*)\./g).flatMap((list) => list.split(", ").map((name) => ({ name }))),
    },
    launch: ({ mockUrl }) => ({
      setup: [
        [
          "auth",
          "--provider",
          "openai-compatible",
          "--apikey",
          DUMMY_KEY,
          "--modelid",
          "mock-model",
          "--baseurl",
          `${mockUrl}/v1`,
        ],
      ],
      args: [PROMPT],
      env: { CLINE_NO_AUTO_UPDATE: "1" },
    }),
  }),
};
