import { agentPathsOf, defineRule, isProse } from "../src/kit.ts";

const SAVE = "Save it as UTF-8. In VS Code: Reopen with Encoding, then Save with Encoding.";

export default defineRule({
  name: "file-encoding",
  severity: "error",
  docs: {
    summary: "Instruction files are UTF-8.",
    bad: { "CLAUDE.md": { base64: "//5OAG8AdABlAHMADQAKAA==" } },
    good: { "CLAUDE.md": "Notes\n" },
    evidence: ["claude-md-utf16le", "claude-md-utf16le-bridge", "subagent-utf16le", "codex-utf16"],
  },
  messages: {
    "utf-16": () => ({
      message: "Agents get this file garbled: it is UTF-16",
      help: `${SAVE} In PowerShell, write with -Encoding utf8.`,
    }),
    nul: () => ({
      message: "Agents get this file garbled: it contains NUL bytes, as binary files and UTF-16 do",
      help: SAVE,
    }),
    other: () => ({ message: "Agents get this file garbled: it is not UTF-8", help: SAVE }),
  },
  *check({ project }) {
    for (const { path, content } of project.files) {
      // Imported code or data is in the encoding that its own tools want.
      if (content.isText || !(isProse({ path }) || agentPathsOf(project).has(path))) continue;
      const start = content.text.indexOf("\uFFFD");
      if (hasUtf16Mark(content.bytes)) yield { path, say: ["utf-16"] };
      else if (content.bytes.includes(0)) yield { path, say: ["nul"] };
      else yield { path, span: { start, end: start + 1 }, say: ["other"] };
    }
  },
});

function hasUtf16Mark([first, second]: Uint8Array): boolean {
  return (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
}
