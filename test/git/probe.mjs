// Preloaded into the command line, to watch or disturb it with no test hook in the product. PROBE holds its orders:
//   killAt   die by SIGKILL just before the nth write
//   before   { call, command }: run a shell command just before the first such call, as a user might meanwhile
//   readLog  a file in which to list the real path of everything that is read
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { fileURLToPath } from "node:url";

const { killAt, before, readLog } = JSON.parse(process.env.PROBE);
const log = readLog && fs.openSync(readLog, "a");

const WRITES = ["mkdtemp", "mkdir", "writeFile", "appendFile", "copyFile", "symlink", "link", "rename", "unlink", "rm"];
const READS = ["readFile", "readdir", "open", "opendir"];
const GIT_WRITES = ["hash-object", "update-index"];

function watch(owner, name, onCall) {
  const original = owner[name];
  owner[name] = (...args) => {
    onCall(...args);
    return original(...args);
  };
}

let writeCount = 0;
let hasDisturbed = false;
function onWrite(call) {
  if (++writeCount === killAt) process.kill(process.pid, "SIGKILL");
  if (hasDisturbed || call !== before?.call) return;
  hasDisturbed = true;
  childProcess.execSync(before.command);
}

function onRead(file) {
  const path = file instanceof URL ? fileURLToPath(file) : file;
  if (log && typeof path === "string" && fs.existsSync(path)) fs.writeSync(log, `${fs.realpathSync(path)}\n`);
}

for (const name of [...WRITES, ...READS]) {
  // Only the first run of the package writes its compiled code.
  const onCall = WRITES.includes(name) ? (path) => /dist.compiled/.test(path) || onWrite(name) : onRead;
  watch(fs, `${name}Sync`, onCall);
  watch(fs, name, onCall);
  watch(fs.promises, name, onCall);
}
watch(childProcess, "spawn", (_command, args) => {
  const call = args.find((arg) => GIT_WRITES.includes(arg));
  if (call) onWrite(call);
});
syncBuiltinESMExports();
