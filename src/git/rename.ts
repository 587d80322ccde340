import { renameSync } from "node:fs";

/** About a second in all. */
const PAUSES_MS = [10, 20, 40, 80, 160, 320, 400];

/** On Windows a rename fails while another program has the file open, as a virus scanner or an indexer briefly does. */
export function renamePatiently(from: string, to: string): void {
  for (const pause of process.platform === "win32" ? PAUSES_MS : []) {
    try {
      renameSync(from, to);
      return;
    } catch (thrown) {
      if (!["EPERM", "EACCES", "EBUSY"].includes((thrown as NodeJS.ErrnoException).code ?? "")) throw thrown;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  renameSync(from, to);
}
