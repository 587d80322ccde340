import { join } from "node:path";
import { openAiResponses } from "../dialects.ts";
import { writeFile } from "../sandbox.ts";
import { DUMMY_KEY } from "../session.ts";
import type { Adapter } from "./adapter.ts";
import { PROMPT, recordByMarkers } from "./by-markers.ts";

export const codex: Adapter = {
  npmPackage: "@openai/codex",
  executable: ".bin/codex",
  record: recordByMarkers({
    dialect: openAiResponses,
    readCall: (path) => ({ name: "exec_command", input: { cmd: `cat ${path}` } }),
    launch({ home, repo, mockUrl, trust, userConfig }) {
      const config = [
        userConfig,
        'model = "mock-model"',
        'model_provider = "mock"',
        "check_for_update_on_startup = false",
        "analytics.enabled = false",
        "feedback.enabled = false",
        "features.plugins = false",
        "features.apps = false",
        "[model_providers.mock]",
        'name = "mock"',
        `base_url = "${mockUrl}/v1"`,
        'env_key = "MOCK_KEY"',
        'wire_api = "responses"',
      ];
      if (trust !== "unset") config.push(`[projects.${JSON.stringify(repo)}]`, `trust_level = "${trust}"`);
      writeFile(join(home, ".codex/config.toml"), `${config.join("\n")}\n`);
      return { args: ["exec", "--skip-git-repo-check", "--ephemeral", PROMPT], env: { MOCK_KEY: DUMMY_KEY } };
    },
  }),
};
