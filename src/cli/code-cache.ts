// Compiling the bundle is a third of a short run. So what V8 has compiled is kept beside it, for the next.
// Node 20 has no `module.enableCompileCache`, and that would not keep the functions that are compiled on first call.
import { Buffer } from "node:buffer";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

const CHECKSUM_BYTES = 4;
const RUNTIME = `${process.version}-${process.arch}`;

/** A script that is compiled by hand cannot call `import()`. So the bundle does that in this file, which Node loads. */
export const IMPORTER = "./import.js";

export interface CachingLoader {
  require(request: string): unknown;
  /**
   * Keeps the compiled code of the files that had none. The first run of each `kind` has compiled more of the others,
   * and keeps that too. Later ones do not: all that is kept must be loaded by every run.
   */
  save(kind?: string): void;
}

interface Loaded {
  readonly cacheFile: string;
  readonly source: Buffer;
  readonly script: Script;
}

/** Loads the CommonJS files of one folder, as `nodeRequire` would, and shares its modules. */
export function cachingLoader(directory: string, nodeRequire: NodeJS.Require): CachingLoader {
  const folder = join(directory, "compiled");
  const loaded: Loaded[] = [];

  function require(request: string): unknown {
    if (!request.startsWith("./") || request === IMPORTER) return nodeRequire(request);
    // `join` would run so often that V8 starts its optimiser, which costs more than it gains.
    const name = sep + request.slice(2);
    const filename = directory + name;
    const known = nodeRequire.cache[filename];
    if (known) return known.exports;
    const source = readFileSync(filename);
    const cacheFile = `${folder}${name}.${RUNTIME}`;
    const wrapped = `(function(exports,require,module,__filename){${source}\n})`;
    const script = new Script(wrapped, { filename, cachedData: readCode(cacheFile, source) });
    loaded.push({ cacheFile, source, script });
    const module = { id: filename, filename, exports: {}, loaded: true };
    nodeRequire.cache[filename] = module as NodeJS.Module;
    script.runInThisContext().call(module.exports, module.exports, require, module, filename);
    return module.exports;
  }

  function save(kind?: string): void {
    const mark = `${folder}${sep}${kind}.${RUNTIME}.seen`;
    const isFirst = kind !== undefined && !existsSync(mark);
    const unsaved = loaded.filter(({ script }) => isFirst || script.cachedDataRejected !== false);
    if (!unsaved.length) return;
    try {
      mkdirSync(folder, { recursive: true });
      // Keeps it out of a repository that commits its node_modules, and out of `npm pack`.
      writeFileSync(join(folder, ".gitignore"), "*\n");
      if (isFirst) writeFileSync(mark, "");
      for (const file of unsaved) writeCode(file);
    } catch {
      // Where the package is read-only, each run compiles it.
    }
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

function writeCode({ cacheFile, source, script }: Loaded): void {
  const temporary = `${cacheFile}.${process.pid}`;
  const code = script.createCachedData();
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32BE(checksumOf(source, code));
  try {
    writeFileSync(temporary, Buffer.concat([code, checksum]));
    renameSync(temporary, cacheFile);
  } finally {
    rmSync(temporary, { force: true });
  }
}
