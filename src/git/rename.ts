import { renameSync } from "node:fs";

/** About a second in all. Only on Windows does an open file stop a rename. */
const PAUSES_MS = process.platform === "win32" ? [10, 20, 40, 80, 160, 320, 400] : [];

/** Waits for a program that briefly has the file open, as a virus scanner or an indexer does. */
export function renamePatiently(from: string, to: string): void {
  retryWhileBusy(() => renameSync(from, to), PAUSES_MS);
}

export function retryWhileBusy(attempt: () => void, [pause, ...later]: readonly number[]): void {
  try {
    attempt();
  } catch (thrown) {
    const isBusy = ["EPERM", "EACCES", "EBUSY"].includes((thrown as NodeJS.ErrnoException).code ?? "");
    if (!isBusy || pause === undefined) throw thrown;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    retryWhileBusy(attempt, later);
  }
}
