// Compiling the bundle is a third of a short run. So what V8 has compiled is kept beside it, for the next.
import { Buffer } from "node:buffer";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

const FOLDER = "compiled";
const CHECKSUM_BYTES = 4;

export interface CachingLoader {
  require(request: string): unknown;
  /** Keeps the code of each file that had none. What has run by now is included. */
  save(): void;
}

/** Loads the CommonJS files of one folder, as `nodeRequire` would, and shares its modules. */
export function cachingLoader(directory: string, nodeRequire: NodeJS.Require): CachingLoader {
  const unsaved: { cacheFile: string; source: Buffer; script: Script }[] = [];

  function require(request: string): unknown {
    if (!request.startsWith("./")) return nodeRequire(request);
    const filename = join(directory, request);
    const known = nodeRequire.cache[filename];
    if (known) return known.exports;
    const source = readFileSync(filename);
    // A script that is compiled by hand cannot import.
    if (source.includes("import(")) return nodeRequire(filename);

    const cacheFile = join(directory, FOLDER, `${request}.${process.version}-${process.arch}`);
    const cachedData = readCode(cacheFile, source);
    const script = new Script(`(function(exports,require,module,__filename){${source}\n})`, { filename, cachedData });
    if (!cachedData || script.cachedDataRejected) unsaved.push({ cacheFile, source, script });
    const module = { id: filename, filename, exports: {}, loaded: true };
    nodeRequire.cache[filename] = module as NodeJS.Module;
    script.runInThisContext().call(module.exports, module.exports, require, module, filename);
    return module.exports;
  }

  function save(): void {
    for (const { cacheFile, source, script } of unsaved.splice(0)) if (!writeCode(cacheFile, source, script)) return;
  }

  return { require, save };
}

/** V8 itself would run code that is damaged, or that is from another source of the same length. */
function checksumOf(source: Buffer, code: Buffer): number {
  return crc32(code, crc32(source));
}

function readCode(file: string, source: Buffer): Buffer | undefined {
  try {
    const bytes = readFileSync(file);
    const code = bytes.subarray(0, -CHECKSUM_BYTES);
    return bytes.readUInt32BE(code.length) === checksumOf(source, code) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** False where the package is read-only. Each run then compiles it. */
function writeCode(file: string, source: Buffer, script: Script): boolean {
  const temporary = `${file}.${process.pid}`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    const [code, checksum] = [script.createCachedData(), Buffer.alloc(CHECKSUM_BYTES)];
    checksum.writeUInt32BE(checksumOf(source, code));
    writeFileSync(temporary, Buffer.concat([code, checksum]));
    renameSync(temporary, file);
    return true;
  } catch {
    if (existsSync(temporary)) rmSync(temporary);
    return false;
  }
}
