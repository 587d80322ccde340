import type { AnyNode, Function as FunctionNode, Program } from "acorn";
import { library } from "../../text/libraries.ts";
import { COUNT, type Code, declaration, EMPTY, literal, OTHER, UNREADABLE } from "./syntax.ts";

export function parseJavaScript(text: string): Code {
  let program: Program;
  try {
    program = library("acorn").parse(text, {
      ecmaVersion: "latest",
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
      allowImportExportEverywhere: true,
    });
    return codeOf(program);
  } catch {
    return UNREADABLE;
  }
}

function all(nodes: readonly (AnyNode | null | undefined)[]): Code[] {
  return nodes.map(codeOf);
}

function keyOf(key: AnyNode, isComputed: boolean): Code {
  return key.type === "Identifier" && !isComputed ? literal(key.name) : codeOf(key);
}

function functionOf({ params, body }: FunctionNode): Code {
  const parameters = params.map((node) =>
    node.type === "AssignmentPattern"
      ? { target: codeOf(node.left), fallback: codeOf(node.right) }
      : { target: codeOf(node) },
  );
  const code: Code =
    body.type === "BlockStatement" ? codeOf(body) : { kind: "return", value: codeOf(body), span: body };
  return { kind: "function", parameters, body: code };
}

function codeOf(node: AnyNode | null | undefined): Code {
  if (!node) return EMPTY;
  const span = { start: node.start, end: node.end };
  switch (node.type) {
    case "Program":
    case "BlockStatement": {
      const isHoisted = ({ type }: AnyNode): boolean => type === "FunctionDeclaration";
      const body: readonly AnyNode[] = node.body;
      return { kind: "block", parts: all([...body.filter(isHoisted), ...body.filter((each) => !isHoisted(each))]) };
    }
    case "Literal":
      if (node.regex) return OTHER;
      return { kind: "literal", text: String(node.value), isBare: typeof node.value !== "string", span };
    case "TemplateLiteral": {
      const parts = node.quasis.flatMap(({ value, tail }, index) => [
        literal(value.cooked ?? ""),
        ...(tail ? [] : [codeOf(node.expressions[index])]),
      ]);
      return { kind: "join", parts };
    }
    case "Identifier":
      return { kind: "name", name: node.name };
    case "MemberExpression":
      return { kind: "member", object: codeOf(node.object), key: keyOf(node.property, node.computed), span };
    case "CallExpression":
    case "NewExpression":
      if (node.arguments.some(({ type }) => type === "SpreadElement") && node.callee.type === "Identifier")
        return UNREADABLE;
      return { kind: "call", callee: codeOf(node.callee), args: all(node.arguments), span };
    case "ObjectExpression":
    case "ObjectPattern": {
      const entries = node.properties.map((each): [Code, Code] =>
        each.type === "Property" ? [keyOf(each.key, each.computed), codeOf(each.value)] : [OTHER, codeOf(each)],
      );
      return { kind: "object", entries, span };
    }
    case "ArrayExpression":
    case "ArrayPattern":
      return { kind: "list", parts: all(node.elements) };
    case "SpreadElement":
    case "RestElement":
      return { kind: "other", parts: [codeOf(node.argument)] };
    case "LogicalExpression": {
      const left = codeOf(node.left);
      return { kind: "either", parts: [left, codeOf(node.right)] };
    }
    case "BinaryExpression": {
      const parts = all([node.left, node.right]);
      if (node.operator === "+") return { kind: "join", parts };
      if (/^[=!]==?$/.test(node.operator)) return { kind: "equal", parts };
      return { kind: /^[<>]=?$/.test(node.operator) ? "test" : "other", parts };
    }
    case "UnaryExpression":
      if (node.operator === "typeof") return { kind: "block", parts: [codeOf(node.argument), OTHER] };
      return { kind: node.operator === "!" ? "test" : "other", parts: [codeOf(node.argument)] };
    case "UpdateExpression":
      return { kind: "assign", target: codeOf(node.argument), value: COUNT };
    case "AssignmentPattern":
      return { kind: "either", parts: all([node.left, node.right]) };
    case "AssignmentExpression": {
      const [target, value] = [codeOf(node.left), codeOf(node.right)];
      if (node.operator === "=") return { kind: "assign", target, value };
      return {
        kind: "assign",
        target,
        value: { kind: node.operator === "+=" ? "join" : "other", parts: [target, value] },
      };
    }
    case "VariableDeclaration":
      return { kind: "block", parts: all(node.declarations) };
    case "VariableDeclarator": {
      const value: Code = node.init ? codeOf(node.init) : { kind: "literal", text: "null", isBare: true };
      return { kind: "assign", target: codeOf(node.id), value, declares: true };
    }
    case "FunctionDeclaration":
      return declaration(node.id?.name ?? "default", functionOf(node));
    case "FunctionExpression":
    case "ArrowFunctionExpression":
      return functionOf(node);
    case "IfStatement":
    case "ConditionalExpression":
      return { kind: "if", test: codeOf(node.test), arms: all([node.consequent, node.alternate]) };
    case "SwitchStatement": {
      const labels: Code = { kind: "either", parts: all(node.cases.flatMap(({ test }) => test ?? [])) };
      const arms = node.cases.map(({ consequent }): Code => ({ kind: "block", parts: all(consequent) }));
      const test: Code = { kind: "equal", parts: [codeOf(node.discriminant), labels] };
      // A loop is what `break` leaves.
      return { kind: "loop", over: OTHER, body: { kind: "if", test, arms: [...arms, EMPTY] } };
    }
    case "ForOfStatement":
    case "ForInStatement": {
      const target = node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left;
      return { kind: "loop", target: codeOf(target), over: codeOf(node.right), body: codeOf(node.body) };
    }
    case "ForStatement": {
      const over: Code = { kind: "block", parts: all([node.init, node.test, node.update]) };
      return { kind: "loop", over, body: codeOf(node.body) };
    }
    case "WhileStatement":
    case "DoWhileStatement":
      return { kind: "loop", over: codeOf(node.test), body: codeOf(node.body) };
    case "TryStatement":
      return {
        kind: "try",
        body: codeOf(node.block),
        handlers: node.handler ? [codeOf(node.handler)] : [],
        last: codeOf(node.finalizer),
      };
    case "CatchClause":
      return {
        kind: "block",
        parts: [{ kind: "assign", target: codeOf(node.param), value: OTHER, declares: true }, codeOf(node.body)],
      };
    case "ReturnStatement":
      return { kind: "return", value: codeOf(node.argument), span };
    case "ThrowStatement":
      return { kind: "throw", value: codeOf(node.argument), span };
    case "BreakStatement":
    case "ContinueStatement":
      return { kind: "break" };
    case "ImportDeclaration": {
      const object: Code = { kind: "import", module: String(node.source.value) };
      const names = node.specifiers.map((each) =>
        declaration(
          each.local.name,
          each.type === "ImportSpecifier" ? { kind: "member", object, key: keyOf(each.imported, false), span } : object,
        ),
      );
      return { kind: "block", parts: [object, ...names] };
    }
    case "ExportNamedDeclaration":
      return node.source ? UNREADABLE : codeOf(node.declaration);
    case "ExpressionStatement":
    case "ChainExpression":
      return codeOf(node.expression);
    case "AwaitExpression":
      return codeOf(node.argument);
    case "SequenceExpression":
      return { kind: "block", parts: all(node.expressions) };
    case "EmptyStatement":
    case "MetaProperty":
      return OTHER;
    default:
      return UNREADABLE;
  }
}
