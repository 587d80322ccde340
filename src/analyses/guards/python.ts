import type { parser } from "@lezer/python";
import { library } from "../../text/libraries.ts";
import { COUNT, declaration, EMPTY, type Expression, literal, OTHER, type Parameter, UNREADABLE } from "./syntax.ts";

type Node = ReturnType<typeof parser.parse>["topNode"];

const MAX_DEPTH = 200;
const BARE_WORDS: Readonly<Record<string, string>> = { True: "true", False: "false", None: "null" };
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", "\n": "", "\\": "\\", '"': '"', "'": "'" };

export function parsePython(text: string): Expression {
  const tree = library("@lezer/python").parser.parse(text);
  let isReadable = true;
  let depth = 0;
  tree.iterate({
    enter({ type }) {
      depth += 1;
      if (type.isError || depth > MAX_DEPTH) isReadable = false;
      return isReadable;
    },
    leave() {
      depth -= 1;
    },
  });
  return isReadable ? new PythonReader(text).expressionOf(tree.topNode) : UNREADABLE;
}

/** Keywords and punctuation are children too. */
function childrenOf(node: Node): Node[] {
  const children = [];
  for (let child = node.firstChild; child; child = child.nextSibling)
    if (child.name !== "Comment") children.push(child);
  return children;
}

function isCode({ name }: Node): boolean {
  return /^[A-Z]/.test(name) && !/Op$|^TypeDef$/.test(name);
}

function splitAt(nodes: readonly Node[], ...names: readonly string[]): Node[][] {
  const groups: Node[][] = [[]];
  for (const node of nodes) {
    if (names.includes(node.name)) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups.filter(({ length }) => length);
}

class PythonReader {
  readonly #text: string;
  /** An assignment to one of these names may reach beyond its function. */
  readonly #sharedNames = new Set<string>();

  constructor(text: string) {
    this.#text = text;
  }

  #source(node: Node | undefined): string {
    return node ? this.#text.slice(node.from, node.to) : "";
  }

  #all(nodes: readonly Node[]): Expression[] {
    return nodes.filter(isCode).map((node) => this.expressionOf(node));
  }

  /** One expression, a tuple without brackets, or a comprehension. */
  #expression(nodes: readonly Node[]): Expression {
    if (nodes.some(({ name }) => name === "for")) return this.#comprehension(nodes);
    const parts = this.#all(nodes);
    if (nodes.some(({ name }) => name === "*" || name === "**")) return { kind: "other", parts };
    return parts.length > 1 ? { kind: "list", parts } : (parts[0] ?? EMPTY);
  }

  #comprehension(nodes: readonly Node[]): Expression {
    const [item = [], ...clauses] = splitAt(nodes, "for");
    const loops = clauses.flatMap((clause): Expression[] => {
      const [target = [], over = [], ...tests] = splitAt(clause, "in", "if");
      const loop: Expression = {
        kind: "loop",
        target: this.#expression(target),
        over: this.#expression(over),
        body: EMPTY,
      };
      return [loop, ...this.#all(tests.flat())];
    });
    return { kind: "other", parts: [...loops, ...this.#all(item)] };
  }

  #string(node: Node): Expression {
    const [opening = "", prefix = "", quote = ""] = /^(\w*)("""|'''|"|')/.exec(this.#source(node)) ?? [];
    const piece = (start: number, end: number): Expression => {
      let text = this.#text.slice(start, end);
      if (/f/i.test(prefix)) text = text.replace(/([{}])\1/g, "$1");
      if (!/r/i.test(prefix)) text = text.replace(/\\(.)/gs, (whole, letter) => ESCAPES[letter] ?? whole);
      return literal(text, { start: node.from, end: node.to });
    };
    const parts: Expression[] = [];
    let offset = node.from + opening.length;
    for (const gap of node.getChildren("FormatReplacement")) {
      parts.push(piece(offset, gap.from), ...this.#all(childrenOf(gap)).slice(0, 1));
      offset = gap.to;
    }
    return { kind: "join", parts: [...parts, piece(offset, node.to - quote.length)] };
  }

  #function(node: Node, body: Expression): Expression {
    const list = node.getChild("ParamList");
    const parameters = splitAt(list ? childrenOf(list) : [], ",", "(", ")").map((group): Parameter => {
      const [target = OTHER, fallback] = this.#all(group);
      return group[0]?.name === "VariableName" ? { target, fallback } : { target: { kind: "other", parts: [target] } };
    });
    return { kind: "function", parameters, body };
  }

  #import(node: Node): Expression {
    const source = this.#source(node).replace(/#.*|[()\\]/g, "");
    const [, from, list = ""] = /^(?:from\s+(\S+)\s+)?import\s+(.*)/s.exec(source) ?? [];
    const entries = list.split(",").filter((entry) => entry.trim());
    const parts = entries.map((entry): Expression => {
      const [name = "", alias] = entry.trim().split(/\s+as\s+/);
      if (name === "*") return UNREADABLE;
      const [top = name] = name.split(".");
      if (from) return declaration(alias ?? name, { kind: "import", module: `${from}.${name}` });
      return declaration(alias ?? top, { kind: "import", module: alias ? name : top });
    });
    return { kind: "block", parts };
  }

  #branches([keyword, ...rest]: readonly Node[]): Expression {
    if (keyword?.name === "else") return this.expressionOf(rest[0]);
    const [test, body, ...others] = rest;
    return keyword
      ? { kind: "if", test: this.expressionOf(test), arms: [this.expressionOf(body), this.#branches(others)] }
      : EMPTY;
  }

  #try(children: readonly Node[]): Expression {
    const bodies = (...keywords: string[]): Expression[] => {
      let keyword = "";
      return children.flatMap((child) => {
        if (/^(?:try|except|else|finally)$/.test(child.name)) keyword = child.name;
        return child.name === "Body" && keywords.includes(keyword) ? this.expressionOf(child) : [];
      });
    };
    const body: Expression = { kind: "block", parts: bodies("try", "else") };
    return { kind: "try", body, handlers: bodies("except"), last: { kind: "block", parts: bodies("finally") } };
  }

  #binary(children: readonly Node[]): Expression {
    const parts = this.#all(children);
    const operator = this.#source(children.at(-2));
    if (operator === "or" || operator === "and") return { kind: "either", parts };
    if (operator === "==" || operator === "!=") return { kind: "equal", parts };
    if (operator === "in") return { kind: "in", parts };
    if (operator === "+") return { kind: "join", parts };
    return { kind: /^(?:is|not|[<>]=?)$/.test(operator) ? "test" : "other", parts };
  }

  expressionOf(node: Node | null | undefined): Expression {
    if (!node) return EMPTY;
    const span = { start: node.from, end: node.to };
    const children = childrenOf(node);
    const [first, second] = children;
    const last = children.at(-1);
    switch (node.name) {
      case "Script":
      case "Body":
      case "StatementGroup":
      case "ExpressionStatement":
      case "AwaitExpression":
      case "PassStatement":
        return { kind: "block", parts: this.#all(children) };
      case "ScopeStatement":
        for (const name of children.filter(isCode)) this.#sharedNames.add(this.#source(name));
        return EMPTY;
      case "Number":
      case "Boolean":
      case "None":
        return { kind: "literal", text: BARE_WORDS[this.#source(node)] ?? this.#source(node), isBare: true, span };
      case "String":
      case "FormatString":
        return this.#string(node);
      case "ContinuedString":
        return { kind: "join", parts: this.#all(children) };
      case "VariableName":
        return { kind: "name", name: this.#source(node) };
      case "PropertyName":
        return literal(this.#source(node));
      case "MemberExpression":
        return { kind: "member", object: this.expressionOf(first), key: this.expressionOf(last), span };
      case "CallExpression": {
        const groups = splitAt(last ? childrenOf(last) : [], "(", ")");
        const isGenerator = groups[0]?.some(({ name }) => name === "for");
        const all = isGenerator ? groups : splitAt(groups.flat(), ",");
        const isNamed = (group: Node[]): boolean => group[1]?.name === "AssignOp";
        const args = all.filter((group) => !isNamed(group)).map((group) => this.#expression(group));
        const named = all
          .filter(isNamed)
          .map(([name, , value]) => [this.#source(name), this.expressionOf(value)] as const);
        return { kind: "call", callee: this.expressionOf(first), args, named, span };
      }
      case "DictionaryExpression": {
        const entries = splitAt(children, ",", "{", "}").map((group): [Expression, Expression] => {
          const [key = OTHER, value] = this.#all(group);
          return value ? [key, value] : [OTHER, { kind: "other", parts: [key] }];
        });
        return { kind: "object", entries, span };
      }
      case "ArrayExpression":
      case "TupleExpression":
      case "SetExpression":
        return { kind: "list", parts: this.#all(children) };
      case "Subscript":
      case "ParenthesizedExpression":
      case "ComprehensionExpression":
      case "ArrayComprehensionExpression":
      case "SetComprehensionExpression":
      case "DictionaryComprehensionExpression":
        return this.#expression(children);
      case "BinaryExpression":
        return this.#binary(children);
      case "Slice":
      case "Ellipsis":
      case "UnaryExpression":
        return { kind: first?.name === "not" ? "test" : "other", parts: this.#all(children) };
      case "ConditionalExpression": {
        const [yes = OTHER, test = OTHER, no = OTHER] = this.#all(children);
        return { kind: "if", test, arms: [yes, no] };
      }
      case "NamedExpression":
      case "AssignStatement": {
        const sides = splitAt(children, "AssignOp").map((side) => this.#expression(side));
        return sides.reduceRight((value, target) => {
          const isShared = target.kind === "name" && this.#sharedNames.has(target.name);
          return { kind: "assign", target, value, declares: !isShared };
        });
      }
      case "UpdateStatement":
        return {
          kind: "assign",
          target: this.expressionOf(first),
          value: last?.name === "Number" ? COUNT : { kind: "other", parts: this.#all(children) },
        };
      case "FunctionDefinition":
        return declaration(this.#source(children.find(isCode)), this.#function(node, this.expressionOf(last)));
      case "LambdaExpression":
        return this.#function(node, { kind: "return", value: this.expressionOf(last), span });
      case "ImportStatement":
        return this.#import(node);
      case "IfStatement":
        return children.length > MAX_DEPTH ? UNREADABLE : this.#branches(children);
      case "ForStatement": {
        const [target = [], rest = []] = splitAt(children, "in");
        const body: Expression = {
          kind: "block",
          parts: this.#all(rest.filter(({ name }) => name === "Body").slice(0, 1)),
        };
        const over = this.#expression(rest.filter(({ name }) => name !== "Body"));
        const loop: Expression = { kind: "loop", target: this.#expression(target), over, body };
        return node.getChild("else")
          ? { kind: "block", parts: [loop, { kind: "if", test: OTHER, arms: [this.expressionOf(last), EMPTY] }] }
          : loop;
      }
      case "WhileStatement":
        return node.getChild("else")
          ? UNREADABLE
          : { kind: "loop", over: this.expressionOf(second), body: this.expressionOf(last) };
      case "TryStatement":
        return this.#try(children);
      case "WithStatement": {
        const items = splitAt(children.slice(0, -1), ",").map((item): Expression => {
          const [value = OTHER, target] = this.#all(item);
          return target ? { kind: "assign", target, value, declares: true } : value;
        });
        return { kind: "block", parts: [...items, this.expressionOf(last)] };
      }
      case "ReturnStatement":
        return { kind: "return", value: this.#expression(children), span };
      case "RaiseStatement":
        return { kind: "throw", value: this.expressionOf(second), span };
      case "AssertStatement":
        return { kind: "if", test: this.expressionOf(second), arms: [EMPTY, { kind: "throw", value: OTHER, span }] };
      case "BreakStatement":
      case "ContinueStatement":
        return { kind: "break" };
      default:
        return UNREADABLE;
    }
  }
}
