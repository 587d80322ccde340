// biome-ignore-all lint/suspicious/noTemplateCurlyInString: agents name variables this way
import { expect, test } from "vitest";
import { maskOf } from "../../src/analyses/secrets/mask.ts";
import { secretsIn } from "../../src/analyses/secrets/secrets.ts";
import { Content } from "../../src/snapshot/content.ts";
import { ANTHROPIC_KEY, drawn, GITHUB_KEY, HEX, jwt, LETTERS, privateKey, TOKEN } from "../support/keys.ts";
import { lintFiles } from "../support/lint.ts";
import { BRIDGED, CODER, ruleCases } from "../support/rule-cases.ts";

const json = (value) => `${JSON.stringify(value, undefined, 2)}\n`;
const server = (fields) => ({ ".mcp.json": json({ mcpServers: { ledger: fields } }) });
const withEnv = (env) => server({ command: "ledger", env });
const remote = (url, headers) => server({ type: "http", url, headers });
const settings = (fields) => ({ ".claude/settings.json": json(fields) });
const hook = (command) => settings({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } });
const PASSWORD = drawn(14);

/** The finding is where one of the keys starts. */
function row(files, says, also = []) {
  const keys = [ANTHROPIC_KEY, GITHUB_KEY, TOKEN, PASSWORD, "-----BEGIN"];
  const at = Object.entries(files).flatMap(([path, text]) =>
    text
      .split("\n")
      .flatMap((line, index) =>
        keys.filter((key) => line.includes(key)).map((key) => `${path}:${index + 1}:${line.indexOf(key) + 1}`),
      ),
  );
  return { files, says, also, at };
}

const SKILL = { ".claude/skills/a/SKILL.md": "---\nname: a\ndescription: Runs.\n---\nRun scripts/run.py.\n" };
const HOST = "https://mcp.ledger.dev/mcp";

ruleCases("no-secret", {
  silent: {
    variables: withEnv({
      A_TOKEN: "${A_TOKEN}",
      B_TOKEN: "${B_TOKEN:-}",
      C_TOKEN: "LEDGER_V2_TOKEN_2B",
      D_TOKEN: `op://vault/${drawn(26)}/token`,
    }),
    placeholders: withEnv({
      A_TOKEN: `ghp_${"x".repeat(36)}`,
      B_TOKEN: "your-token-goes-here",
      C_TOKEN: "<paste-1t-here-b4-use>",
      D_TOKEN: "a1b2c3d4e5f6g7h8i9j0",
      E_TOKEN: `ghp_${"1234567890".repeat(3)}abcdef`,
      F_TOKEN: `${drawn(20)}...`,
      AWS_SECRET_ACCESS_KEY: `${drawn(30)}EXAMPLEKEY`,
    }),
    "publishable keys": withEnv({
      STRIPE_API_KEY: `pk_live_${TOKEN}`,
      NEXT_PUBLIC_API_KEY: TOKEN,
      SUPABASE_API_KEY: jwt({ iss: "supabase", role: "anon" }),
      SENTRY_DSN: `https://${drawn(32, "a", HEX)}@o1.ingest.sentry.io/2`,
    }),
    "local defaults": withEnv({
      DATABASE_URL: "postgres://postgres:postgres@db.ledger.dev/app",
      CACHE_URL: `redis://app:${PASSWORD}@localhost:6379`,
      DB_PASSWORD: "Orchard2024Local",
      SA_PASSWORD: "Str0ngP@ssw0rd!",
      APP_PASSWORD: "MyS3cur3L0g1n!",
      JWT_SECRET: "super-secret-jwt-token-with-at-least-32-characters-long",
      SERVICE_ROLE_KEY: jwt({ iss: "supabase-demo", role: "service_role" }),
      AUTH: `Basic ${btoa("administrator:admin")}`,
    }),
    "ids and paths": withEnv({
      PROJECT_KEY: TOKEN,
      CLIENT_ID: TOKEN,
      GOOGLE_CREDENTIALS: `./keys/app-${drawn(12)}.json`,
    }),
    "a value of no known form in prose": { "CLAUDE.md": `A reply has \`"token": "${TOKEN}"\`.\n` },
    "a key for web pages in prose": { "CLAUDE.md": `Maps takes AIza${drawn(35)}.\n` },
    "a file that its skill does not name": {
      ...SKILL,
      ".claude/skills/a/scripts/run.py": "",
      ".claude/skills/a/data.txt": GITHUB_KEY,
    },
    "a file that no agent reads": { ...BRIDGED, "docs/a.md": GITHUB_KEY },
  },
  reports: {
    "in a guide": row({ "CLAUDE.md": `Use ${ANTHROPIC_KEY}.\n` }, /Anthropic key.*ANTHROPIC_KEY.*revoke/),
    "in an import": row({ "CLAUDE.md": "@a.md\n", "a.md": `\uFEFF# A\r\nキーは${GITHUB_KEY}です\r\n` }, /GitHub key/),
    "a private key in a skill": row(
      { ".claude/skills/a/SKILL.md": `---\nname: a\ndescription: Signs.\n---\n${privateKey()}\n` },
      /private key/,
    ),
    "in a hook's script": row({ ...hook("sh tools/a.sh"), "tools/a.sh": `T=${GITHUB_KEY}\n` }, /GitHub key/),
    "in a plugin's manifest": row(
      { ".claude-plugin/plugin.json": json({ name: "a", description: GITHUB_KEY }) },
      /GitHub/,
    ),
    "a server's environment": row(
      withEnv({ LEDGER_TOKEN: TOKEN }),
      /in LEDGER_TOKEN.*Write \$\{LEDGER_TOKEN\} instead/,
    ),
    "a variable's default": row(withEnv({ LEDGER_TOKEN: `\${LEDGER_TOKEN:-${TOKEN}}` }), /LEDGER_TOKEN/),
    "a header": row(remote(HOST, { Authorization: `Bearer ${TOKEN}` }), /Authorization.*\$\{LEDGER_KEY\}/),
    "a URL's query": row(remote(`${HOST}?a=1&apiKey=${TOKEN}`), /in apiKey/),
    "a URL's password": row(withEnv({ DB: `postgres://app:${PASSWORD}@db.ledger.dev/app` }), /this password/),
    "an argument": row(server({ command: "ledger", args: ["--api-key", TOKEN] }), /in --api-key/),
    "a hook's command": row(hook(`curl -H "X-Api-Key: ${TOKEN}" ${HOST}`), /Write \$API_KEY instead/),
    "the settings' env": row(
      settings({ env: { ANTHROPIC_AUTH_TOKEN: TOKEN } }),
      /Move it to .claude\/settings.local.json/,
    ),
    "a personal file in git": {
      ...row(
        { ".gitignore": "settings.local.json\n", ".claude/settings.local.json": json({ env: { A_TOKEN: TOKEN } }) },
        /git rm --cached/,
        ["override-files-gitignored"],
      ),
    },
    "a script that a skill names": row(
      { ...SKILL, ".claude/skills/a/scripts/run.py": `KEY = "${GITHUB_KEY}"\n` },
      /GitHub key/,
    ),
    "the helper that prints a key": row(
      { ...settings({ apiKeyHelper: "sh tools/key.sh" }), "tools/key.sh": `echo ${ANTHROPIC_KEY}\n` },
      /Anthropic key/,
    ),
    "a subagent's server": row(
      {
        [CODER]: `---\nname: coder\ndescription: Codes.\nmcpServers:\n  - a:\n      command: a\n      env:\n        A_TOKEN: ${TOKEN}\n---\nCode.\n`,
      },
      /A_TOKEN/,
    ),
    "a file that does not parse": row(
      { ".mcp.json": withEnv({ A_TOKEN: TOKEN })[".mcp.json"].slice(0, -9) },
      /A_TOKEN/,
      ["claude-settings"],
    ),
    "Codex's environment": row(
      { ".codex/config.toml": `[mcp_servers.a]\ncommand = "a"\nenv = { A_TOKEN = "${TOKEN}" }\n` },
      /env_vars = \["A_TOKEN"\]/,
    ),
    "Codex's header": row(
      {
        ".codex/config.toml": `[mcp_servers.a]\nurl = "${HOST}"\nhttp_headers = { Authorization = "Bearer ${TOKEN}" }\n`,
      },
      /bearer_token_env_var/,
    ),
    OpenCode: row(
      { "opencode.json": json({ mcp: { a: { type: "local", command: ["a"], environment: { A_TOKEN: TOKEN } } } }) },
      /\{env:A_TOKEN\} instead, and OpenCode/,
    ),
    Cursor: row(
      { ".cursor/mcp.json": json({ mcpServers: { a: { command: "a", env: { A_TOKEN: TOKEN } } } }) },
      /\$\{env:A_TOKEN\} instead, and Cursor/,
    ),
  },
});

test.each([
  ["OpenAI", `sk-proj-${drawn(74)}T3BlbkFJ${drawn(74, "b")}`],
  ["OpenAI", `sk-${drawn(20)}T3BlbkFJ${drawn(20, "b")}`],
  ["GitHub", `github_pat_${drawn(22)}_${drawn(59)}`],
  ["GitLab", `glpat-${drawn(20)}`],
  ["Slack", `xoxb-${drawn(12, "a", "0123456789")}-${drawn(13, "b", "0123456789")}-${drawn(24)}`],
  ["Slack", `https://hooks.slack.com/services/T${drawn(8)}/B${drawn(10)}/${drawn(24)}`],
  ["npm", `npm_${drawn(36)}`],
  ["Groq", `gsk_${drawn(52)}`],
  ["Hugging Face", `hf_${drawn(34, "a", LETTERS)}`],
  ["Linear", `lin_api_${drawn(40)}`],
  ["Notion", `ntn_${drawn(11, "a", "0123456789")}${drawn(35)}`],
  ["SendGrid", `SG.${drawn(22)}.${drawn(43)}`],
  ["Shopify", `shpat_${drawn(32, "a", HEX)}`],
  ["Grafana", `glsa_${drawn(32)}_${drawn(8, "a", HEX)}`],
  ["1Password", `ops_${btoa(JSON.stringify({ secretKey: drawn(120) }))}`],
  ["Vault", `hvs.${drawn(95)}`],
  ["Vercel", `vcp_${drawn(56)}`],
  ["Databricks", `dapi${drawn(32, "a", HEX)}`],
  ["Docker", `dckr_pat_${drawn(27)}`],
  ["Figma", `figd_${drawn(40)}`],
  ["Anthropic", `sk-ant-oat01-${drawn(95)}`],
  ["OpenRouter", `sk-or-v1-${drawn(64, "a", HEX)}`],
  ["Stripe", `sk_live_${drawn(99)}`],
  ["Supabase", `sbp_${drawn(40, "a", HEX)}`],
])("a key of %s is known by its form", (issuer, key) => {
  const end = "Use ".length + key.length;
  expect(secretsIn(Content.of(`Use ${key}.`))).toMatchObject([{ issuer, isCertain: true, start: 4, end }]);
});

test("no more than one drawn key in a hundred is taken for a placeholder", () => {
  const lines = Array.from({ length: 500 }, (_, seed) => `ghp_${drawn(36, seed)} A_TOKEN=${drawn(32, seed, HEX)}`);
  expect(secretsIn(Content.of(lines.join("\n"))).filter(({ isCertain }) => isCertain).length).toBeGreaterThan(990);
});

test("a frame keeps its columns, and shows only what all such keys start with", async () => {
  const findings = await lintFiles({ "CLAUDE.md": `Use ${GITHUB_KEY} here.\n` });
  expect(findings.find(({ rule }) => rule === "no-secret").frame.text).toBe(`Use ghp_${"*".repeat(36)} here.`);
});

test("a frame hides a neighbour that is too short to be reported", async () => {
  const findings = await lintFiles(hook(`A_TOKEN=${TOKEN} B_SECRET=${drawn(10, "b", LETTERS)} notify`));
  expect(findings.map(({ frame }) => frame.text)).toEqual([
    expect.stringContaining(`B_SECRET=${"*".repeat(10)} notify`),
  ]);
});

test("a key is hidden however it is cut, and the words in a password stay readable elsewhere", () => {
  const mask = maskOf([Content.of(`${GITHUB_KEY} A_TOKEN=${TOKEN} PASSWORD=Greenhouse2024`)]);
  expect(mask(`${GITHUB_KEY.slice(0, 8)}… …${GITHUB_KEY.slice(-9)} ${TOKEN.slice(0, 20)}...`)).toBe(
    `ghp_****… …********* ${"*".repeat(20)}...`,
  );
  expect(mask("skills/greenhouse takes Greenhouse2024")).toBe(`skills/greenhouse takes ${"*".repeat(14)}`);
});
