// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how agents write variables
import { ruleCases } from "../support/rule-cases.ts";

const CODEX = ".codex/config.toml";
const COPILOT = { ".github/copilot-instructions.md": "Be brief.\n" };
const KIT = { "kit/.claude-plugin/plugin.json": '{ "name": "kit" }' };
const mcp = (fields, key = "mcpServers") => `{ "${key}": { "db": { ${fields} } } }\n`;
const placeOf = (lines) => `${lines.length}:${lines.at(-1).length + 1}`;
const one = (fields) => ({ ".mcp.json": mcp(fields) });
/** The finding starts at the first `mark`. */
const row = (mark, path, text, says, fixed, others = {}) => ({
  files: { [path]: text, ...others },
  at: `${path}:${placeOf(text.slice(0, text.indexOf(mark)).split("\n"))}`,
  says,
  fixed: fixed && { [path]: fixed },
});
const claude = (mark, fields, says, fixed, others) =>
  row(mark, ".mcp.json", mcp(fields), says, fixed && mcp(fixed), others);

ruleCases("mcp-server", {
  silent: {
    "a program on the PATH": one('"command": "ledger-mcp"'),
    "a script that is built": { ...one('"command": "node", "args": ["dist/db.js"]'), ".gitignore": "dist\n" },
    "a program whose path has spaces": one('"command": "/Applications/My Tools.app/mcp"'),
    "a container's home": one('"command": "/home/node/bin/db"'),
    "a home folder that is only an argument": one('"command": "docker", "args": ["run", "/home/ann/db.js"]'),
    "a remark among the servers": { ".mcp.json": '{ "mcpServers": { "_note": { "text": "hi" }, "//": "hi" } }' },
    "a server that is turned off": {
      ...one('"command": "./gone.sh"'),
      ".claude/settings.json": '{ "disabledMcpjsonServers": ["db"] }',
    },
    "Copilot's form, where only Copilot shows signs": { ...one('"type": "local", "command": "db"'), ...COPILOT },
    "a plugin's servers need no key": { ...KIT, "kit/.mcp.json": '{ "db": { "command": "db" } }' },
    "another product's plugin": {
      "kit/.codex-plugin/plugin.json": '{ "name": "kit" }',
      "kit/.mcp.json": mcp('"url": "https://example.com/mcp"'),
    },
    "a Codex server whose command is in the user's config": { [CODEX]: "[mcp_servers.db]\nenabled = true\n" },
    "a script below cwd": {
      [CODEX]: '[mcp_servers.db]\ncommand = "node"\nargs = ["a.js"]\ncwd = "db"\n',
      "db/a.js": "",
    },
    "an OpenCode switch": { "opencode.json": mcp('"enabled": true', "mcp") },
    "Gemini CLI's own mcp key": { ".gemini/settings.json": '{ "mcp": { "allowed": ["db"] } }' },
    "the editors' own files": {
      "AGENTS.md": "Be brief.\n",
      ".github/hooks/none.json": "{}",
      ".cursor/mcp.json": mcp('"command": "npx -y db", "env": { "A": "${env:A}" }'),
      ".vscode/mcp.json": `// ours\n${mcp('"url": "https://example.com"', "servers")}`,
    },
    "a file that a script passes by name": {
      ".claude/mcp.json": mcp('"command": "db"'),
      "package.json": '{ "scripts": { "ai": "claude --mcp-config .claude/mcp.json" } }',
    },
  },
  reports: {
    "VS Code's key": row(
      '"servers"',
      ".mcp.json",
      mcp('"command": "db"', "servers"),
      /not "servers".*VS Code/s,
      mcp('"command": "db"'),
    ),
    "no key": row('"db"', ".mcp.json", '{ "db": { "command": "db" } }\n', /Copilot/, mcp('"command": "db"')),
    "a URL without a type, and the reader that keeps it": claude(
      '"url"',
      '"url": "https://example.com/mcp"',
      /Claude Code does not start the server "db", though Copilot does/,
      '"type": "http", "url": "https://example.com/mcp"',
      { ...COPILOT, "CLAUDE.md": "Be brief.\n" },
    ),
    "Gemini CLI's URL": claude(
      '"httpUrl"',
      '"httpUrl": "https://a.example"',
      /Gemini CLI/,
      '"type": "http", "url": "https://a.example"',
    ),
    "OpenCode's server": claude(
      '"command"',
      '"type": "local", "command": ["npx", "db"]',
      /must be a string.*OpenCode/s,
      '"type": "stdio", "command": "npx", "args": ["db"]',
    ),
    "arguments in the command": claude(
      '"npx',
      '"command": "npx -y db", "args": ["-v"]',
      /name of a program/,
      '"command": "npx", "args": ["-y", "db", "-v"]',
    ),
    "a line for a shell": claude('"cd', '"command": "cd db && npm start"', /name of a program/),
    "a number keeps its digits": claude(
      '"V"',
      '"command": "db", "env": { "V": 3.10 }',
      /env\.V must be a string/,
      '"command": "db", "env": { "V": "3.10" }',
    ),
    "Claude Code's server in OpenCode, on many lines and in CRLF": row(
      '"command"',
      "opencode.json",
      '{\r\n  "mcp": {\r\n    "db": {\r\n      "command": "npx",\r\n      "args": ["db"]\r\n    }\r\n  }\r\n}\r\n',
      /OpenCode does not start at all/,
      '{\r\n  "mcp": {\r\n    "db": {\r\n      "type": "local",\r\n      "command": ["npx", "db"]\r\n    }\r\n  }\r\n}\r\n',
    ),
    "a whole pasted block": row(
      '"mcpServers"',
      "opencode.json",
      mcp('"command": "npx", "args": ["db"]'),
      /not "mcpServers"/,
      mcp('"type": "local", "command": ["npx", "db"]', "mcp"),
    ),
    "the key in every header": row(
      "mcpServers",
      CODEX,
      '[mcpServers.db]\ncommand = "npx db" # ours\n\n[mcpServers.db.env]\nA = "1"\n',
      /"mcp_servers"/,
      '[mcp_servers.db]\ncommand = "npx" # ours\nargs = ["db"]\n\n[mcp_servers.db.env]\nA = "1"\n',
    ),
    "a name with a space": row('"my db"', CODEX, '[mcp_servers."my db"]\ncommand = "db"\n', /space/),
    "a table for a URL": row("url", CODEX, '[mcp_servers.db.url]\nhost = "a"\n', /url must be a string/),
    "nothing to start": claude('"db"', '"args": []', /no command/),
    "a missing script": claude('"db.js"', '"command": "node", "args": ["db.js"]', /db\.js does not exist/),
    "a script behind a shell": claude(
      '"node db',
      '"command": "sh", "args": ["-c", "node db.js"]',
      /db\.js does not exist/,
    ),
    "an editor's variable": claude(
      '"${',
      '"command": "${workspaceFolder}/db.sh"',
      /workspaceFolder\} is not filled in/,
    ),
    "a tilde": claude('"~', '"command": "node", "args": ["~/db.js"]', /~ is not filled in/),
    "one person's home": claude('"C:', '"command": "C:\\\\Users\\\\ann\\\\db.exe"', /only one person/),
    "a file that nobody reads": row("{", ".claude/mcp.json", mcp('"command": "db"'), /Move them to \.mcp\.json/),
    "a file that another hides": row("{", ".github/mcp.json", mcp('"command": "db"'), /is read instead/, undefined, {
      ...COPILOT,
      ".mcp.json": "{}",
    }),
    "Cursor's file is broken": row("]", ".cursor/mcp.json", '{ "mcpServers": ] }', /Cursor.*not valid JSON/),
    "VS Code's file has the wrong key": row(
      '"mcpServers"',
      ".vscode/mcp.json",
      mcp('"command": "db"'),
      /VS Code does not/,
      mcp('"command": "db"', "servers"),
    ),
    "a key that another reader of the same file needs": row(
      '"mcpServers"',
      ".mcp.json",
      mcp('"command": "db"'),
      /VS Code does not start these servers, though Claude Code and Copilot do/,
      undefined,
      { ...COPILOT, "CLAUDE.md": "Be brief.\n", ".vscode/mcp.json": { symlink: "../.mcp.json" } },
    ),
    "a plugin's script is missing": row(
      '"${',
      "kit/.mcp.json",
      mcp('"command": "${CLAUDE_PLUGIN_ROOT}/db.sh"'),
      /kit\/db\.sh does not exist/,
      undefined,
      KIT,
    ),
  },
});
