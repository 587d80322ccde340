// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell variables
import { expect, test } from "vitest";
import { planFor } from "../../src/session/core.ts";
import { recordWatch } from "../../src/watch/record.ts";
import { touches } from "../../src/watch/watch.ts";
import { snapshotOf } from "../support/memory.ts";
import { ruleCases } from "../support/rule-cases.ts";

const SETTINGS = ".claude/settings.json";
const INTERPRETERS = { sh: "bash", py: "python3", js: "node" };

const hooksFile = (handler, event = "PreToolUse") =>
  JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: "command", ...handler }] }] } }, null, 2);
const running = (command, event) => ({ [SETTINGS]: hooksFile({ command }, event) });
const guard = (type, text, after = "", event = undefined) => ({
  ...running(`${INTERPRETERS[type]} "$CLAUDE_PROJECT_DIR"/guard.${type}${after}`, event),
  [`guard.${type}`]: text,
});
const COMMAND = `${SETTINGS}:8:24`;

const READ = "command=$(jq -r .tool_input.command)\n";
const sh = (refusal, before = "") =>
  `${READ}${before}if [[ $command == *sudo* ]]; then echo No >&2\n  ${refusal}\nfi\n`;
const PY = 'import json, sys\ncommand = json.load(sys.stdin)["tool_input"]["command"]\n';
const py = (refusal, before = "") =>
  `${PY}${before}if "sudo" in command:\n    print("No", file=sys.stderr)\n    ${refusal}\n`;
const JS = 'const { tool_input: { command } } = JSON.parse(require("fs").readFileSync(0, "utf8"));\n';
const js = (refusal, before = "") =>
  `${JS}${before}if (command.includes("sudo")) { console.error("No");\n  ${refusal}\n}\n`;
const DENY = '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny"}}';
const SOURCING = guard("sh", sh("refuse", '. "$(dirname "$0")/lib/common.sh"\n'));
const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
const codex = (text) => ({ ".codex/hooks.json": hooksFile({ command: "bash guard.sh" }), "guard.sh": text });

const exitsOne = (type, text, at, fixed = text.replace(/(exit[ (]|return |= ?)1/, "$12")) => ({
  files: guard(type, text),
  at: `guard.${type}:${at}`,
  says: "exit code 1 does not block",
  unsafely: fixed === text ? {} : { [`guard.${type}`]: fixed },
});

const denies = (print) => ({
  files: guard("sh", sh(print)),
  at: "guard.sh:3:3",
  unsafely: { "guard.sh": sh(print.replace("deny", "block")) },
});

ruleCases("hook-works", {
  silent: {
    "a decision that printf fills in": guard("sh", sh(`printf '${DENY.replace("deny", "%s")}\\n' deny`)),
    "a decision in a template literal": guard(
      "js",
      js(`console.log(\`${DENY.replace("deny", "${verdict}")}\`)`, 'const verdict = "deny";\n'),
    ),
    "an exit code that arithmetic has changed": guard("sh", sh("exit $code", "code=1\n((code++))\n")),
    "exit 1 without a tool": guard("sh", `command -v jq >/dev/null || exit 1\n${sh('echo "$command" >> log')}`),
    "exit 1 on empty input": guard(
      "sh",
      `${READ}[ -z "$command" ] && exit 1\n[ "$command" = null ] && exit 1\nexit 0\n`,
    ),
    "exit 1 when its own work fails": guard("sh", sh("mkdir logs || exit 1")),
    "exit 1 on a missing key": guard(
      "py",
      'import json, sys\nif "command" not in json.load(sys.stdin)["tool_input"]:\n    sys.exit(1)\n',
    ),
    "exit 1 on another tool": guard("sh", '[ "$(jq -r .tool_name)" = Bash ] || exit 1\n'),
    "exit 1 in a handler": guard("py", py("try: open('log')\n    except OSError: sys.exit(1)")),
    "exit 1 beside exit 2": guard("sh", sh("exit 1", "[[ $command == *mkfs* ]] && exit 2\n")),
    "exit 1 in a subshell that is a test": guard("sh", `(${sh("exit 1")}) || echo seen >> log\n`),
    "exit 1 after a tool": guard("sh", sh("exit 1"), "", "PostToolUse"),
    "exit 1 for a call that is none of its business": guard(
      "sh",
      `${READ}[[ $command != git* ]] && exit 1\necho Seen.\n`,
    ),
    "a default that is exit 2": guard("sh", sh("exit ${code:-2}", "[ -f lenient ] && code=1\n")),
    "exit 1 with a comment": guard("sh", sh("exit 1  # Shown to the user, and no more.")),
    "a trap": guard("sh", sh("exit 1", "trap 'exit 2' EXIT\n")),
    "a program that may print the decision": guard("sh", sh("policy deny; exit 1")),
    "a sourced function that exits 2": { ...SOURCING, "lib/common.sh": "refuse() { exit 2; }\n" },
    "a sourced file that is not there": guard("sh", sh("exit 1", ". ~/common.sh\n")),
    "a delegate whose status is passed on": {
      ...guard("sh", 'bash "$CLAUDE_PROJECT_DIR/inner.sh"\ncode=$?\nexit $code\n'),
      "inner.sh": sh("exit 2"),
    },
    "a subshell under set -e": guard("sh", `set -e\n(${sh("exit 2")})\nexit 0\n`),
    "a module of its own": guard("py", py("sys.exit(1)", "import policy\n")),
    "a throw that is turned into exit 2": guard(
      "js",
      `try {\n${js("throw new Error('no');")}} catch { process.exit(2); }\n`,
    ),
    "a status that is set for later": guard("js", js("process.exitCode = 2;")),
    "a decision that is completed later": guard(
      "py",
      py(`out = {"permissionDecision": "deny"}; out.update(more); print(json.dumps(out))`),
    ),
    "a decision behind || true": guard("sh", sh(`echo '${DENY}'`), " || true"),
    "a decision after text in another branch": guard("sh", sh(`echo '${DENY}'`, "[ -f debug ] && echo checking\n")),
    "a decision for another event": guard(
      "sh",
      `if [ "$1" = copilot ]; then echo '{"permissionDecision":"deny"}'; fi\n`,
      " claude",
    ),
    "a field with a fallback": guard(
      "py",
      'import json, sys\nd = json.load(sys.stdin)\nif "sudo" in d.get("tool_input", d).get("command"):\n    sys.exit(2)\n',
    ),
    "a field that may be new": guard("sh", '[ "$(jq -r .agent_type)" = reviewer ] && exit 2\nexit 0\n'),
    "an argument with stdin to fall back on": guard(
      "sh",
      'text=${1:-$(cat)}\necho "$text" | grep -q sudo && exit 2\nexit 0\n',
    ),
    "an argument that selects a mode": guard("sh", 'if [ "$1" = check ]; then exit 1; fi\n'),
    "a relative path to a script that only logs": { ...running("bash log.sh"), "log.sh": "cat >> log\n" },
    "a script that does not parse": guard("py", py("sys.exit(1)", "def (\n")),
    "a script that calls itself": guard("sh", sh("exit 1", 'bash "$0"; bash "$0"\n')),
    "exit 1 under a comment": guard("sh", sh("# Only a warning.\n  exit 1")),
    "a relative path that no shell starts": {
      [SETTINGS]: hooksFile({ command: "node", args: ["guard.js"] }),
      "guard.js": js("process.exit(2);"),
    },
    "an object that holds itself": guard(
      "js",
      js(
        `const o = {};${Array.from({ length: 200 }, (_, n) => `o.k${n} = o;`).join("")} console.log(JSON.stringify(o));`,
      ),
    ),
    "a script with endless branches": guard("sh", `if a; then b; ${"elif a; then b; ".repeat(6000)}fi`),
    "a script that nests too deep": guard(
      "js",
      js("process.exit(1);", `x = ${"[".repeat(5000)}${"]".repeat(5000)};\n`),
    ),
  },
  reports: {
    "a script that is too long": {
      files: guard("sh", sh("exit 1", "# filler\n".repeat(12_000))),
      at: "guard.sh:1:1",
      says: "was not checked",
    },
    "exit 1 after a test in a comprehension": exitsOne(
      "py",
      `${PY}if any(word in command for word in ["sudo"]):\n    print("No", file=sys.stderr)\n    sys.exit(1)\n`,
      "5:14",
    ),
    "exit 1 in a script that imports its reader": exitsOne(
      "js",
      `import { readFileSync } from "node:fs";\n${js("process.exit(1)").replace('require("fs").', "")}`,
      "4:16",
    ),
    "exit 1": exitsOne("sh", sh("exit 1"), "3:8"),
    "exit 1 after an early exit": exitsOne(
      "sh",
      `${READ}echo "$command" | grep -q sudo || exit 0\necho No\nexit 1\n`,
      "4:6",
    ),
    "exit 1 in a loop over patterns": exitsOne(
      "sh",
      `${READ}for p in sudo mkfs; do\n  if [[ $command =~ $p ]]; then echo No; exit 1; fi\ndone\n`,
      "3:47",
    ),
    "exit 1 from Windows": exitsOne("py", windows(py("sys.exit(1)")), "5:14"),
    "exit 1 by way of a flag": exitsOne(
      "py",
      `${PY}def is_bad(text):\n    for word in ["sudo"]:\n        if word in text:\n            return True\n    return False\nif is_bad(command):\n    print("No")\n    sys.exit(1)\n`,
      "10:14",
    ),
    "exit 1 in a listener": exitsOne(
      "js",
      'let text = "";\nprocess.stdin.on("data", (chunk) => (text += chunk));\nprocess.stdin.on("end", () => {\n  const { command } = JSON.parse(text).tool_input;\n  if ([/sudo/].some((p) => p.test(command))) { console.error("No"); process.exit(1); }\n});\n',
      "5:82",
    ),
    "exit 1 by way of a counter": exitsOne(
      "js",
      `let count = 0;\n${js("count++;")}if (count > 0) {\n  console.error("No");\n  process.exit(1);\n}\n`,
      "8:16",
    ),
    "Claude Code's fields in Copilot": {
      files: {
        ".github/hooks/guard.json": '{ "version": 1, "hooks": { "preToolUse": [{ "bash": "bash guard.sh" }] } }',
        "guard.sh": sh("exit 1"),
      },
      at: "guard.sh:1:11",
      says: 'Or name the event "PreToolUse"',
      unsafely: { "guard.sh": sh("exit 1").replace("tool_input", "toolArgs") },
    },
    "exit 1 after a promise": exitsOne(
      "js",
      `const text = await new Promise((resolve) => {\n  const chunks = [];\n  process.stdin.on("data", (chunk) => chunks.push(chunk));\n  process.stdin.on("end", () => resolve(Buffer.concat(chunks).toString()));\n});\n${js("process.exit(1);").replace(/require.*"utf8"\)/, "text")}`,
      "8:16",
    ),
    "sys.exit with a text": exitsOne("py", py('sys.exit("No sudo.")'), "5:5"),
    "exit 1 in a sourced file": {
      files: { ...SOURCING, "lib/common.sh": "refuse() { exit 1; }\n" },
      at: "lib/common.sh:1:17",
      unsafely: { "lib/common.sh": "refuse() { exit 2; }\n" },
    },
    "exit 1 that errors share": exitsOne(
      "sh",
      sh("die", "die() { exit 1; }\n[ -d logs ] || die\n"),
      "2:14",
      sh("die", "die() { exit 1; }\n[ -d logs ] || die\n"),
    ),
    "exit 1 in the command": {
      files: running("jq -r .tool_input.command | grep -q sudo && { echo No; exit 1; } || exit 0"),
      at: COMMAND,
    },
    "exit 2 in a pipeline": {
      files: guard(
        "sh",
        `${READ}echo "$command" | while read line; do\n  [[ $line == sudo* ]] && exit 2\ndone\nexit 0\n`,
      ),
      at: "guard.sh:3:32",
      says: "exit code 2 is dropped",
    },
    "|| true": {
      files: guard("sh", sh("exit 2"), " || true"),
      at: COMMAND,
      unsafely: { [SETTINGS]: guard("sh", "")[SETTINGS] },
    },
    "exit 2 with its message on stdout, in Codex": {
      files: codex(sh("exit 2").replace(" >&2", "")),
      at: "guard.sh:3:8",
      says: "only with a message",
    },
    "a decision on stderr": {
      files: guard("sh", sh(`echo '${DENY}' >&2`)),
      at: "guard.sh:3:3",
      says: "printed to stderr",
    },
    "a decision for another event": {
      files: guard("sh", sh(`echo '${DENY.replace("Pre", "Post")}'`)),
      at: "guard.sh:3:3",
      says: DENY,
    },
    "a decision in a here-document": denies('cat <<EOF\n{"decision": "deny", "reason": "$command"}\nEOF'),
    "a decision that jq builds": denies(`jq -n --arg r "$command" '{decision: "deny", reason: $r}'`),
    "block: true": {
      files: guard("js", js("console.log(JSON.stringify({ block: true, command }));")),
      at: "guard.js:3:3",
    },
    "an argument": {
      files: guard("sh", 'echo "$1" | grep -q sudo && exit 2\nexit 0\n'),
      at: "guard.sh:1:7",
      says: "tests $1, which",
    },
    "a field that is tested together with the tool's name": {
      files: guard(
        "py",
        'import json, sys\nd = json.load(sys.stdin)\nif d["tool_name"] == "Bash" and "sudo" in d["command"]:\n    sys.exit(2)\n',
      ),
      at: "guard.py:3:43",
      says: 'Read "tool_input.command"',
    },
    "a variable": {
      files: guard("sh", "[[ $CLAUDE_TOOL_INPUT == *sudo* ]] && exit 2\nexit 0\n"),
      at: "guard.sh:1:4",
      says: "never sets",
    },
    "a result under another name": {
      files: guard(
        "py",
        'import json, sys\nif "FAILED" in str(json.load(sys.stdin).get("tool_output")):\n    print("See above.")\n',
        "",
        "PostToolUse",
      ),
      at: "guard.py:2:20",
      says: 'Read "tool_response"',
      unsafely: {
        "guard.py":
          'import json, sys\nif "FAILED" in str(json.load(sys.stdin).get("tool_response")):\n    print("See above.")\n',
      },
    },
  },
});

test("the hook wakes for a guard and what it sources, and for nothing else", async () => {
  const files = { ...SOURCING, "lib/common.sh": "refuse() { exit 2; }\n", "lib/other.sh": "true\n" };
  const watch = recordWatch(snapshotOf(files).place, await planFor(undefined));
  const wakes = (path) => touches(watch, new Map([[path, { status: "M" }]]));
  expect(["guard.sh", "lib/common.sh", "lib/other.sh"].map(wakes)).toEqual([true, true, false]);
});
