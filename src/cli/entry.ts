#!/usr/bin/env node
// Most commits and edits touch nothing that an agent reads. This file is bundled alone, and lets those through before
// any other is loaded.
import { areEditsIdle, type Glance, glanceAt } from "../watch/note.ts";
import { readToolCall } from "./agent-hook-call.ts";
import type { HeadStart } from "./main.ts";

const HOOK_LINE = /^--staged(?: --fix(?: --restage)?)?(?: -q| --quiet| --max-warnings \d+| --lang (?:en|ja))*$/;

const [, program = "", ...argv] = process.argv;
const { PRE_COMMIT, GIT_INDEX_FILE } = process.env;
// Under pre-commit these options can mean something else, or call for a note.
const isHook = HOOK_LINE.test(argv.join(" ")) && !(PRE_COMMIT && (!GIT_INDEX_FILE || argv.includes("--restage")));
if (argv.join(" ") === "--agent-hook") {
  const call = readToolCall();
  if (call && !areEditsIdle(call.root, program, call)) goOn({ call });
} else {
  const glance: Glance = isHook ? glanceAt(process.cwd(), program) : { isIdle: false };
  if (!glance.isIdle) goOn({ glance });
}

function goOn(found: HeadStart): void {
  import("./main.ts").then(({ main }) => main(argv, found));
}
