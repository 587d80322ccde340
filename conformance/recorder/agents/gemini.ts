import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import { googleGenerateContent } from "../dialects.ts";
import { writeFile } from "../sandbox.ts";
import { DUMMY_KEY } from "../session.ts";
import type { Adapter } from "./adapter.ts";
import { PROMPT, recordByMarkers } from "./by-markers.ts";
import { without } from "./collections.ts";
import { captures, type Listings, sectionOf, xmlSkills } from "./listings.ts";

const USER_SETTINGS = {
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  security: { auth: { selectedType: "gemini-api-key" } },
};

const listings: Listings = {
  skills: (text) => xmlSkills(text, (location) => location.includes("/builtin/")),
  subagents(text) {
    const section = sectionOf(text, "\n- codebase_investigator -> ", "\n\n");
    return without(captures(section, /^- ([\w-]+) -> /gm), ["cli_help", "generalist"]);
  },
};

/** A project's subagent is listed only once its user has approved that exact text. */
function approveSubagents(home: string, cwd: string): void {
  const folder = join(cwd, ".gemini/agents");
  if (!existsSync(folder)) return;
  const hashes = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
    .map((path) => {
      const text = readFileSync(path, "utf8");
      const [name = parse(path).name] = captures(text, /^name: *"?(.*?)"?\r?$/gm);
      return [name, createHash("sha256").update(text).digest("hex")];
    });
  writeFile(join(home, ".gemini/acknowledgments/agents.json"), JSON.stringify({ [cwd]: Object.fromEntries(hashes) }));
}

export const gemini: Adapter = {
  npmPackage: "@google/gemini-cli",
  executable: ".bin/gemini",
  record: recordByMarkers({
    dialect: googleGenerateContent,
    readCall: (path) => ({ name: "read_file", input: { file_path: path } }),
    writeCall: (path, content) => ({ name: "write_file", input: { file_path: path, content } }),
    shellCall: (command) => ({ name: "run_shell_command", input: { command } }),
    allowWrite: ["--approval-mode", "auto_edit"],
    listings,
    launch({ home, repo, cwd, mockUrl, trust, slash, acknowledge = true }) {
      if (acknowledge) approveSubagents(home, cwd);
      writeFile(join(home, ".gemini/settings.json"), JSON.stringify(USER_SETTINGS));
      if (trust !== "unset") {
        const folders = { [repo]: trust === "trusted" ? "TRUST_FOLDER" : "DO_NOT_TRUST" };
        writeFile(join(home, ".gemini/trustedFolders.json"), JSON.stringify(folders));
      }
      return {
        args: ["--model", "gemini-2.5-flash", "--prompt", slash ?? PROMPT],
        env: { GEMINI_API_KEY: DUMMY_KEY, GOOGLE_GEMINI_BASE_URL: mockUrl, GEMINI_CLI_NO_RELAUNCH: "true" },
      };
    },
  }),
};
