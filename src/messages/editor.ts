// What the language server says, besides the findings.
import type { Status } from "../model/item.ts";
import { phrasebook } from "./language.ts";
import { listOf, numberOf } from "./wording.ts";

interface FixTitle {
  readonly rule: string;
  /** What the fix does, as a report of `--fix` words it. */
  readonly repair?: string;
}

export const EDITOR = phrasebook("editor", {
  related: () => "Also involved",
  elsewhere: ({ path, message }: { path: string; message: string }) => `In ${path}: ${message}`,
  fix: ({ rule, repair }: FixTitle) => `Fix ${rule}${repair ? ` (${repair})` : ""}`,
  unsafeFix: ({ rule, repair }: FixTitle) => `Unsafe: fix ${rule}${repair ? ` (${repair})` : ""}`,
  onDisk: ({ title }: { title: string }) => `${title}, on disk`,
  saveFirst: ({ paths }: { paths: readonly string[] }) => `This fix is made on disk. Save ${listOf(paths)} first.`,
  fixAll: () => "Apply all safe fixes in this file",
  disableLine: ({ rule }: { rule: string }) => `Disable ${rule} for this line`,
  disableFile: ({ rule }: { rule: string }) => `Disable ${rule} for this file`,

  arrival: ({ status, tokens }: { status: Status; tokens: number }) =>
    ({
      loaded: `at start-up, about ${numberOf(tokens)} tokens`,
      later: `later, about ${numberOf(tokens)} tokens`,
      skipped: "not sent",
    })[status],
  listed: ({ tokens }: { tokens: number }) => `listed at start-up, in about ${numberOf(tokens)} tokens`,
});
