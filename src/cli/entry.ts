#!/usr/bin/env node
// Most commits and edits touch nothing that an agent reads. This file is bundled alone, and lets those through before
// any other is loaded.
import { areEditsUnrelated, readStagedDiff } from "../watch/cache.ts";
import { readToolCall } from "./agent-hook-call.ts";
import type { EarlyExitResult } from "./main.ts";

const HOOK_LINE = /^--staged(?: --fix(?: --restage)?)?(?: -q| --quiet| --max-warnings \d+| --lang (?:en|ja))*$/;

const [, program = "", ...argv] = process.argv;
const { PRE_COMMIT, GIT_INDEX_FILE } = process.env;
// Under pre-commit these options can mean something else, or call for a message.
const isHook = HOOK_LINE.test(argv.join(" ")) && !(PRE_COMMIT && (!GIT_INDEX_FILE || argv.includes("--restage")));
if (argv.join(" ") === "--agent-hook") {
  const call = readToolCall();
  if (call && !areEditsUnrelated(call.root, program, call)) goOn({ call });
} else {
  const stagedDiff = isHook ? readStagedDiff(process.cwd(), program) : undefined;
  if (!stagedDiff?.isUnrelated) goOn({ stagedDiff });
}

function goOn(found: EarlyExitResult): void {
  import("./main.ts").then(({ main }) => main(argv, found));
}
