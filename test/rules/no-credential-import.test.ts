import { ruleCases } from "../support/rule-cases.ts";

const row = (text, at, says, more = {}) => ({ files: { ...more, "CLAUDE.md": text }, at: `CLAUDE.md:${at}`, says });

ruleCases("no-credential-import", {
  silent: {
    "words that only look like one": { "CLAUDE.md": "Read @process.env through @acme/secrets only\n" },
    "a mention": { "CLAUDE.md": "Never print `@.env`.\n" },
    "an import that fails, and is not to be mended": { "CLAUDE.md": "設定は@.envを参照\n", ".env": "KEY=1\n" },
  },
  reports: {
    ".env, though this clone has none": row("@.env\n", "1:1", /even if it is gitignored/, { ".gitignore": ".env\n" }),
    "a code span in a list, which does import": row("- Run `cat @.env now`\n", "1:12", /sends \.env/),
    "a key in the home directory": row("@~/.ssh/id_ed25519\n", "1:1", /once the import is approved/),
    "secrets that exist": row("@config/secrets.yaml\n", "1:1", /secrets.yaml/, { "config/secrets.yaml": "a: 1\n" }),
    "a key that its extension saves": row("@server.pem\n", "1:1", /only its extension/, { "server.pem": "KEY\n" }),
    "a gitignored one, for Gemini CLI": {
      files: { "GEMINI.md": "@./.env\n", ".gitignore": ".env\n" },
      at: "GEMINI.md:1:1",
      says: /Gemini CLI sends .env/,
    },
    "for Gemini CLI": {
      files: { "GEMINI.md": "@./server.pem\n", "server.pem": "KEY\n" },
      at: "GEMINI.md:1:1",
      says: /Gemini CLI sends server.pem/,
    },
  },
});
