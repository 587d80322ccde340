import { isUtf16 } from "../src/agents/claude-code/settings/settings.ts";
import { AGENT_PATH } from "../src/agents/names.ts";
import { defineRule } from "../src/engine/rule.ts";
import { isProse } from "../src/loading/names.ts";
import type { Content } from "../src/snapshot/content.ts";

export default defineRule({
  name: "file-encoding",
  severity: "error",
  docs: {
    summary: "Instruction files are UTF-8.",
    why: "Agents decode every file as UTF-8. UTF-16, which Windows PowerShell writes by default, and Shift-JIS arrive garbled; imports and frontmatter in UTF-16 do nothing. A UTF-8 BOM and CRLF are fine.",
    fix: "None, because the encoding can only be guessed. Save the file as UTF-8.",
    bad: { "CLAUDE.md": { base64: "//5OAG8AdABlAHMADQAKAA==" } },
    good: { "CLAUDE.md": "Notes\n" },
    evidence: ["claude-md-utf16le", "claude-md-utf16le-bridge", "subagent-utf16le", "codex-utf16"],
  },
  *check({ project }) {
    for (const { path, content } of project.files) {
      // Imported code or data is in the encoding that its own tools want.
      if (content.isText || !(isProse({ path }) || AGENT_PATH.test(path))) continue;
      yield { path, ...describe(content) };
    }
  },
});

function describe(content: Content): { message: string; help: string; span?: { start: number; end: number } } {
  const save = "Save it as UTF-8. In VS Code: Reopen with Encoding, then Save with Encoding.";
  if (isUtf16(content) || (content.bytes[0] === 0xfe && content.bytes[1] === 0xff)) {
    return {
      message: "Agents get this file garbled: it is UTF-16",
      help: `${save} In PowerShell, write with -Encoding utf8.`,
    };
  }
  if (content.bytes.includes(0))
    return { message: "Agents get this file garbled: it holds NUL bytes, as binary files and UTF-16 do", help: save };
  const start = content.text.indexOf("\uFFFD");
  return { message: "Agents get this file garbled: it is not UTF-8", help: save, span: { start, end: start + 1 } };
}
