// esbuild splits only ES modules, but Node loads CommonJS in a fraction of the time. esbuild's own conversion would put
// two getters before every call from one chunk into another.
import { parse } from "@babel/parser";
import { IMPORTER } from "../src/cli/code-cache.ts";

type Statement = ReturnType<typeof parse>["program"]["body"][number];
type Name = { readonly name: string } | { readonly value: string };

const IMPORT_OF_CHUNK = /^import\(("\.\/[\w.-]+\.js")\)/;

const nameOf = (node: Name): string => ("name" in node ? node.name : JSON.stringify(node.value));

/**
 * For a chunk that esbuild wrote. Those have no cycles, and export nothing that changes once they have run.
 * `load` gives the code that loads what the chunk imports.
 */
export function toCommonJs(chunk: string, load: (specifier: string) => string): string {
  const statements = parse(chunk, { sourceType: "module", createImportExpressions: true }).program.body;
  const textOf = (statement: Statement): string => {
    const text = chunk.slice(statement.start ?? 0, statement.end ?? 0);
    const calls = text.includes("import(") ? importCallsIn(statement) : [];
    return calls.reduceRight((edited, start) => withImportReplaced(edited, start - (statement.start ?? 0)), text);
  };
  const imports = statements.flatMap((statement) => requireFor(statement, load));
  const body = statements.filter(({ type }) => !/^(?:Import|ExportNamed)Declaration$/.test(type)).map(textOf);
  const exports = `module.exports={${statements.flatMap(exportsOf).join(",")}};`;
  return ['"use strict";', ...imports, ...body, exports].join("\n");
}

/** Where each `import()` starts, in order. A method may be called `import` too, so the text cannot tell. */
function importCallsIn(node: unknown): number[] {
  if (typeof node !== "object" || node === null) return [];
  const { type, start } = node as { type?: string; start: number };
  const inner = Object.values(node).flatMap(importCallsIn);
  return [...(type === "ImportExpression" ? [start] : []), ...inner].sort((a, b) => a - b);
}

function withImportReplaced(text: string, start: number): string {
  const call = text.slice(start);
  // Waiting one turn lets a git process start first, and work while the chunk loads.
  const replaced = IMPORT_OF_CHUNK.test(call)
    ? call.replace(IMPORT_OF_CHUNK, "new Promise(setImmediate).then(()=>require($1))")
    : call.replace("import", `require("${IMPORTER}")`);
  return text.slice(0, start) + replaced;
}

function requireFor(statement: Statement, load: (specifier: string) => string): string[] {
  if (statement.type !== "ImportDeclaration") return [];
  const required = load(statement.source.value);
  const named = statement.specifiers.flatMap((each) =>
    each.type === "ImportSpecifier" ? [`${nameOf(each.imported)}:${each.local.name}`] : [],
  );
  // Only Node's own modules are imported whole.
  const whole = statement.specifiers.filter(({ type }) => type !== "ImportSpecifier");
  return [`const{${named.join(",")}}=${required};`, ...whole.map(({ local }) => `const ${local.name}=${required};`)];
}

function exportsOf(statement: Statement): string[] {
  if (statement.type !== "ExportNamedDeclaration") return [];
  return statement.specifiers.map((each) => {
    if (each.type !== "ExportSpecifier" || statement.source) throw new Error("A chunk passes another's exports on.");
    return `${nameOf(each.exported)}:${each.local.name}`;
  });
}
