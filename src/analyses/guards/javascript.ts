import type { AnyNode, Function as FunctionNode, Program } from "acorn";
import { library } from "../../text/libraries.ts";
import { COUNT, declaration, EMPTY, type Expression, literal, OTHER, UNREADABLE } from "./syntax.ts";

export function parseJavaScript(text: string): Expression {
  let program: Program;
  try {
    program = library("acorn").parse(text, {
      ecmaVersion: "latest",
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
      allowImportExportEverywhere: true,
    });
    return expressionOf(program);
  } catch {
    return UNREADABLE;
  }
}

function all(nodes: readonly (AnyNode | null | undefined)[]): Expression[] {
  return nodes.map(expressionOf);
}

function keyOf(key: AnyNode, isComputed: boolean): Expression {
  return key.type === "Identifier" && !isComputed ? literal(key.name) : expressionOf(key);
}

function functionOf({ params, body }: FunctionNode): Expression {
  const parameters = params.map((node) =>
    node.type === "AssignmentPattern"
      ? { target: expressionOf(node.left), fallback: expressionOf(node.right) }
      : { target: expressionOf(node) },
  );
  const code: Expression =
    body.type === "BlockStatement" ? expressionOf(body) : { kind: "return", value: expressionOf(body), span: body };
  return { kind: "function", parameters, body: code };
}

function expressionOf(node: AnyNode | null | undefined): Expression {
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
        ...(tail ? [] : [expressionOf(node.expressions[index])]),
      ]);
      return { kind: "join", parts };
    }
    case "Identifier":
      return { kind: "name", name: node.name };
    case "MemberExpression":
      return { kind: "member", object: expressionOf(node.object), key: keyOf(node.property, node.computed), span };
    case "CallExpression":
    case "NewExpression":
      if (node.arguments.some(({ type }) => type === "SpreadElement") && node.callee.type === "Identifier")
        return UNREADABLE;
      return { kind: "call", callee: expressionOf(node.callee), args: all(node.arguments), span };
    case "ObjectExpression":
    case "ObjectPattern": {
      const entries = node.properties.map((each): [Expression, Expression] =>
        each.type === "Property"
          ? [keyOf(each.key, each.computed), expressionOf(each.value)]
          : [OTHER, expressionOf(each)],
      );
      return { kind: "object", entries, span };
    }
    case "ArrayExpression":
    case "ArrayPattern":
      return { kind: "list", parts: all(node.elements) };
    case "SpreadElement":
    case "RestElement":
      return { kind: "other", parts: [expressionOf(node.argument)] };
    case "LogicalExpression": {
      const left = expressionOf(node.left);
      return { kind: "either", parts: [left, expressionOf(node.right)] };
    }
    case "BinaryExpression": {
      const parts = all([node.left, node.right]);
      if (node.operator === "+") return { kind: "join", parts };
      if (/^[=!]==?$/.test(node.operator)) return { kind: "equal", parts };
      return { kind: /^[<>]=?$/.test(node.operator) ? "test" : "other", parts };
    }
    case "UnaryExpression":
      if (node.operator === "typeof") return { kind: "block", parts: [expressionOf(node.argument), OTHER] };
      return { kind: node.operator === "!" ? "test" : "other", parts: [expressionOf(node.argument)] };
    case "UpdateExpression":
      return { kind: "assign", target: expressionOf(node.argument), value: COUNT };
    case "AssignmentPattern":
      return { kind: "either", parts: all([node.left, node.right]) };
    case "AssignmentExpression": {
      const target = expressionOf(node.left);
      const value = expressionOf(node.right);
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
      const value: Expression = node.init ? expressionOf(node.init) : { kind: "literal", text: "null", isBare: true };
      return { kind: "assign", target: expressionOf(node.id), value, declares: true };
    }
    case "FunctionDeclaration":
      return declaration(node.id?.name ?? "default", functionOf(node));
    case "FunctionExpression":
    case "ArrowFunctionExpression":
      return functionOf(node);
    case "IfStatement":
    case "ConditionalExpression":
      return { kind: "if", test: expressionOf(node.test), arms: all([node.consequent, node.alternate]) };
    case "SwitchStatement": {
      const labels: Expression = { kind: "either", parts: all(node.cases.flatMap(({ test }) => test ?? [])) };
      const arms = node.cases.map(({ consequent }): Expression => ({ kind: "block", parts: all(consequent) }));
      const test: Expression = { kind: "equal", parts: [expressionOf(node.discriminant), labels] };
      // A loop is what `break` leaves.
      return { kind: "loop", over: OTHER, body: { kind: "if", test, arms: [...arms, EMPTY] } };
    }
    case "ForOfStatement":
    case "ForInStatement": {
      const target = node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left;
      return {
        kind: "loop",
        target: expressionOf(target),
        over: expressionOf(node.right),
        body: expressionOf(node.body),
      };
    }
    case "ForStatement": {
      const over: Expression = { kind: "block", parts: all([node.init, node.test, node.update]) };
      return { kind: "loop", over, body: expressionOf(node.body) };
    }
    case "WhileStatement":
    case "DoWhileStatement":
      return { kind: "loop", over: expressionOf(node.test), body: expressionOf(node.body) };
    case "TryStatement":
      return {
        kind: "try",
        body: expressionOf(node.block),
        handlers: node.handler ? [expressionOf(node.handler)] : [],
        last: expressionOf(node.finalizer),
      };
    case "CatchClause":
      return {
        kind: "block",
        parts: [
          { kind: "assign", target: expressionOf(node.param), value: OTHER, declares: true },
          expressionOf(node.body),
        ],
      };
    case "ReturnStatement":
      return { kind: "return", value: expressionOf(node.argument), span };
    case "ThrowStatement":
      return { kind: "throw", value: expressionOf(node.argument), span };
    case "BreakStatement":
    case "ContinueStatement":
      return { kind: "break" };
    case "ImportDeclaration": {
      const object: Expression = { kind: "import", module: String(node.source.value) };
      const names = node.specifiers.map((each) =>
        declaration(
          each.local.name,
          each.type === "ImportSpecifier" ? { kind: "member", object, key: keyOf(each.imported, false), span } : object,
        ),
      );
      return { kind: "block", parts: [object, ...names] };
    }
    case "ExportNamedDeclaration":
      return node.source ? UNREADABLE : expressionOf(node.declaration);
    case "ExpressionStatement":
    case "ChainExpression":
      return expressionOf(node.expression);
    case "AwaitExpression":
      return expressionOf(node.argument);
    case "SequenceExpression":
      return { kind: "block", parts: all(node.expressions) };
    case "EmptyStatement":
    case "MetaProperty":
      return OTHER;
    default:
      return UNREADABLE;
  }
}
