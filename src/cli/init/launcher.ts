// The script that runs the committed tarball where there is no package manager to install it.

export const FOLDER = ".lint-instructions";
export const LAUNCHER = `${FOLDER}/run.cjs`;

/** It unpacks into a node_modules, since other tools already leave a folder of that name alone. */
export function launcherFor(tarball: string): string {
  return `// Written by "lint-instructions init". Runs the tarball beside it, which it unpacks on first use.
const fs = require("node:fs");
const path = require("node:path");

const tarball = ${JSON.stringify(tarball)};
const folder = path.join(__dirname, "node_modules", path.basename(tarball, ".tgz"));
const program = path.join(folder, "dist", "cli.js");

if (!fs.existsSync(program)) unpack();
require(program);

function unpack() {
  const archive = require("node:zlib").gunzipSync(fs.readFileSync(path.join(__dirname, tarball)));
  const field = (start, length) => archive.toString("utf8", start, start + length).split("\\0")[0];
  fs.mkdirSync(path.dirname(folder), { recursive: true });
  const scratch = fs.mkdtempSync(folder + "-");
  try {
    for (let at = 0; archive[at]; ) {
      const file = path.join(scratch, field(at, 100));
      const size = parseInt(field(at + 124, 12), 8);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, archive.subarray(at + 512, at + 512 + size));
      at += 512 + Math.ceil(size / 512) * 512;
    }
    fs.renameSync(path.join(scratch, "package"), folder);
  } catch (error) {
    // Another run may have unpacked it meanwhile.
    if (!fs.existsSync(program)) throw error;
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
`;
}
