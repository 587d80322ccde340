import { join } from "node:path";
import { openAiResponses } from "../dialects.ts";
import { writeFile } from "../sandbox.ts";
import { DUMMY_KEY } from "../session.ts";
import type { Adapter } from "./adapter.ts";
import { PROMPT, recordByMarkers } from "./by-markers.ts";
import { without } from "./collections.ts";
import { captures, type Listings, sectionOf } from "./listings.ts";

const listings: Listings = {
  skills(text) {
    const section = sectionOf(text, "<skills_instructions>", "</skills_instructions>");
    // A path may start with a short alias of its root.
    const [systemAlias] = captures(section, /`(r\d+)` = `[^`]*\/\.system`/g);
    return [...section.matchAll(/^- (.+?): (?:(.*) )?\(file: (.*)\)$/gm)]
      .filter(([, , , file = ""]) => !file.startsWith(`${systemAlias}/`) && !file.includes("/.system/"))
      .map(([, name = "", description]) => ({ name, description }));
  },
  subagents: (text) =>
    without(captures(sectionOf(text, "Available roles:"), /^(.+): \{$/gm), ["default", "explorer", "worker"]),
};

function patchThatAdds(path: string, content: string): string {
  const lines = content
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => `+${line}`);
  return ["*** Begin Patch", `*** Add File: ${path}`, ...lines, "*** End Patch"].join("\n");
}

export const codex: Adapter = {
  npmPackage: "@openai/codex",
  executable: ".bin/codex",
  record: recordByMarkers({
    dialect: openAiResponses,
    readCall: (path) => ({ name: "exec_command", input: { cmd: `cat ${path}` } }),
    writeCall: (path, content) => ({ name: "apply_patch", input: patchThatAdds(path, content) }),
    shellCall: (cmd) => ({ name: "exec_command", input: { cmd } }),
    allowWrite: ["--sandbox", "workspace-write"],
    listings,
    launch({ home, repo, mockUrl, topic, trust, userConfig = "", model = "mock-model" }) {
      const config = [
        userConfig,
        `model = "${model}"`,
        'model_provider = "mock"',
        "check_for_update_on_startup = false",
        "analytics.enabled = false",
        "feedback.enabled = false",
        `features.plugins = ${topic === "plugins"}`,
        "features.remote_plugin = false",
        "features.apps = false",
        // Else its sandbox leaves an empty .git in the system's temp folder, above every later case.
        "sandbox_workspace_write.exclude_slash_tmp = true",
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
