// Finds every English template in the source, and gives each a fingerprint that changes when its words may have.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { parse } from "@babel/parser";

export interface Template {
  /** Where its translation stands in a catalogue, such as ["rules", "max-lines", "messages", "long"]. */
  readonly place: readonly string[];
  readonly file: string;
  readonly fingerprint: string;
  /** Its rule says that it has no Japanese yet. */
  readonly isEnglishOnly?: boolean;
}

// biome-ignore lint/suspicious/noExplicitAny: any node of the syntax tree
type Syntax = any;

interface Source {
  readonly file: string;
  readonly node: Syntax;
}

interface Module {
  readonly declarations: Map<string, Source>;
  /** By local name. Only from rules/support: the kit's words are in phrasebooks, which have their own fingerprints. */
  readonly imports: Map<string, { file: string; name: string }>;
}

const FOLDERS = ["rules", "rules/support", "src/messages"];

/** Layout, comments and types. */
const IRRELEVANT = /^(?:start|end|loc|extra|shorthand|typeAnnotation|typeParameters|returnType)$/;

export function englishTemplates(read = (file: string): string => readFileSync(file, "utf8")): Template[] {
  const files = FOLDERS.flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`));
  const modules = new Map(
    files.filter((file) => file.endsWith(".ts")).map((file) => [file, moduleOf(file, read(file))]),
  );

  const lookUp = (file: string, name: string): Source | undefined => {
    const imported = modules.get(file)?.imports.get(name);
    return imported ? lookUp(imported.file, imported.name) : modules.get(file)?.declarations.get(name);
  };

  /** Of an object, whether it is written in place, named or spread. */
  const entriesOf = (source: Source | undefined): [string, Source][] => {
    if (!source) return [];
    const { file, node } = source;
    if (node.type === "Identifier") return entriesOf(lookUp(file, node.name));
    return node.properties.flatMap((entry: Syntax) =>
      entry.type === "SpreadElement"
        ? entriesOf({ file, node: entry.argument })
        : [[entry.key.name ?? entry.key.value, { file, node: entry.value ?? entry }]],
    );
  };

  /** It covers the tables and functions that the template uses, and those that they use. */
  const templateAt = (place: string[], source: Source): Template => {
    const hash = createHash("sha256");
    const reached = new Set([source]);
    for (const { file, node } of reached) {
      const { text, names } = essenceOf(node);
      hash.update(text);
      for (const used of names.map((name) => lookUp(file, name)))
        if (used && !isCallOf("phrasebook", used.node)) reached.add(used);
    }
    return { place, file: source.file, fingerprint: hash.digest("hex").slice(0, 8) };
  };

  const tableAt = (place: string[], table: Source | undefined): Template[] =>
    entriesOf(table).map(([key, source]) => templateAt([...place, key], source));

  return [...modules.values()]
    .flatMap(({ declarations }) => [...declarations.values()])
    .flatMap(({ file, node }) => {
      if (isCallOf("phrasebook", node))
        return tableAt(["phrasebooks", node.arguments[0].value], { file, node: node.arguments[1] });
      if (!isCallOf("defineRule", node)) return [];
      const rule = new Map(entriesOf({ file, node: node.arguments[0] }));
      const place = ["rules", rule.get("name")?.node.value];
      const summary = new Map(entriesOf(rule.get("docs"))).get("summary") as Source;
      const templates = [
        templateAt([...place, "summary"], summary),
        ...tableAt([...place, "messages"], rule.get("messages")),
      ];
      return templates.map((template) => ({ ...template, isEnglishOnly: rule.has("isEnglishOnly") }));
    });
}

function moduleOf(file: string, text: string): Module {
  const { declarations, imports }: Module = { declarations: new Map(), imports: new Map() };
  const { program } = parse(text, { sourceType: "module", plugins: ["typescript"], attachComment: false });
  for (const statement of program.body as Syntax[]) {
    const node = statement.declaration ?? statement;
    if (statement.type === "ExportDefaultDeclaration") declarations.set("default", { file, node });
    if (node.type === "FunctionDeclaration") declarations.set(node.id.name, { file, node });
    for (const { id, init } of node.declarations ?? []) declarations.set(id.name, { file, node: init });
    const from = node.type === "ImportDeclaration" ? posix.join(posix.dirname(file), node.source.value) : "";
    if (from.startsWith("rules/support/"))
      for (const { local, imported } of node.specifiers) imports.set(local.name, { file: from, name: imported?.name });
  }
  return { declarations, imports };
}

function isCallOf(name: string, node: Syntax): boolean {
  return node?.callee?.name === name;
}

function essenceOf(node: Syntax): { text: string; names: string[] } {
  const names: string[] = [];
  const text = JSON.stringify(node, function (this: Syntax, key: string, value: Syntax): unknown {
    if (IRRELEVANT.test(key)) return undefined;
    const isPropertyName = (key === "key" || key === "property") && !this.computed;
    if (value?.type === "Identifier" && !isPropertyName) names.push(value.name);
    return value;
  });
  return { text, names };
}
