// Case files hold one case a line, so that a diff names the cases that changed.
import { renameSync, writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { type Case, readCases } from "../case.ts";

type Result = Pick<Case, "version" | "observed">;

/** Writes at once, so that an interrupted run keeps what it has recorded. */
export function storeResult(file: string, id: string, result: Result): void {
  const before = readCases([file]);
  const after = before.map((stored) => (stored.id === id ? withResult(stored, result) : stored));
  if (isDeepStrictEqual(before, after)) return;
  writeFileSync(`${file}.tmp`, formatCases(after));
  renameSync(`${file}.tmp`, file);
}

/** The case has now run alone, so it is no longer of a batch. */
function withResult(stored: Case, { version, observed }: Result): Case {
  const { id, topic, agent, version: _, batch, tag, ...rest } = stored;
  return { id, topic, agent, version, ...rest, observed };
}

export function formatCases(cases: Case[]): string {
  return `[\n${cases.map(oneLine).join(",\n")}\n]\n`;
}

function oneLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(oneLine).join(", ")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${oneLine(member)}`);
  return `{${members.join(", ")}}`;
}
