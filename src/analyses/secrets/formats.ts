// Finds keys by their format, such as the "ghp_" of a GitHub token, anywhere in a text.

import { once } from "../../collections.ts";
import { library } from "../../text/libraries.ts";
import type { Span } from "../../text/text.ts";
import { isPlaceholder, looksRandom } from "./placeholders.ts";

/** A value that must not be printed. */
export interface Secret extends Span {
  /** The offset at which masking starts, after the prefix that all such keys share. */
  readonly hiddenFrom: number;
  /** The service that issued the key, if the format shows it. */
  readonly issuer?: string;
  /** The variable, header, flag or parameter that it is given as. */
  readonly name?: string;
  /** False if it may be a default, a public key or an id. It is hidden all the same. */
  readonly isCertain: boolean;
}

interface KeyFormat {
  readonly issuer: string;
  /** The source of a pattern for how it starts, with no capturing group. */
  readonly prefix: string;
  /**
   * A secretlint rule or a pattern that matches what follows the prefix. Without it, a match is masked but never certain.
   */
  readonly rest?: string | RegExp;
}

const FORMATS: readonly KeyFormat[] = [
  { issuer: "Anthropic", prefix: "sk-ant-api\\d\\d-", rest: "anthropic" },
  { issuer: "OpenAI", prefix: "sk-(?:proj|svcacct|admin)-|sk-(?=\\w{20}T3BlbkFJ)", rest: "openai" },
  { issuer: "GitHub", prefix: "gh[pousr]_|github_pat_", rest: "github" },
  { issuer: "GitLab", prefix: "glpat-", rest: "gitlab" },
  { issuer: "Slack", prefix: "xox[bpaor]-|xapp-|https://hooks\\.slack\\.com/services/", rest: "slack" },
  { issuer: "npm", prefix: "npm_", rest: "npm" },
  { issuer: "Groq", prefix: "gsk_", rest: "groq" },
  { issuer: "Hugging Face", prefix: "hf_", rest: "huggingface" },
  { issuer: "Linear", prefix: "lin_api_", rest: "linear" },
  { issuer: "Notion", prefix: "ntn_", rest: "notion" },
  { issuer: "SendGrid", prefix: "SG\\.(?=[\\w-]{22}\\.)", rest: "sendgrid" },
  { issuer: "Shopify", prefix: "shp(?:pa|ca|at|ss)_", rest: "shopify" },
  { issuer: "Grafana", prefix: "glc_|glsa_", rest: "grafana" },
  { issuer: "1Password", prefix: "ops_(?=ey)", rest: "1password" },
  { issuer: "Vault", prefix: "hv[sbr]\\.", rest: "hashicorp-vault" },
  { issuer: "Vercel", prefix: "vc[piark]_", rest: "vercel" },
  { issuer: "Databricks", prefix: "dapi", rest: "databricks" },
  { issuer: "Docker", prefix: "dckr_pat_", rest: "docker" },
  { issuer: "Figma", prefix: "figd_", rest: "figma" },
  // secretlint has no rule for these, which agents and their servers often take.
  { issuer: "Anthropic", prefix: "sk-ant-(?:admin|oat|ort)\\d\\d-", rest: /^[\w-]{80,}/ },
  { issuer: "OpenRouter", prefix: "sk-or-v1-", rest: /^[\da-f]{64}\b/ },
  { issuer: "xAI", prefix: "xai-", rest: /^[A-Za-z\d]{80}\b/ },
  { issuer: "Perplexity", prefix: "pplx-", rest: /^[A-Za-z\d]{48}\b/ },
  { issuer: "Tavily", prefix: "tvly-(?:dev-|prod-)?", rest: /^[A-Za-z\d]{32}\b/ },
  { issuer: "Context7", prefix: "ctx7sk-", rest: /^[\da-f-]{36}\b/ },
  { issuer: "Stripe", prefix: "[sr]k_live_", rest: /^[A-Za-z\d]{24,}\b/ },
  { issuer: "Supabase", prefix: "sbp_", rest: /^[\da-f]{40}\b/ },
  { issuer: "Supabase", prefix: "sb_secret_", rest: /^[\w-]{31,}/ },
  { issuer: "Sentry", prefix: "sntryu_", rest: /^[\da-f]{64}\b/ },
  { issuer: "Atlassian", prefix: "ATATT3", rest: /^[\w=-]{180,}/ },
  { issuer: "DigitalOcean", prefix: "do[por]_v1_", rest: /^[\da-f]{64}\b/ },
  { issuer: "PyPI", prefix: "pypi-AgEIcHlwaS5vcmc", rest: /^[\w-]{50,}/ },
  // Maps and Firebase put keys of this form in web pages.
  { issuer: "Google", prefix: "AIza" },
  // The id of a key, which opens nothing alone.
  { issuer: "AWS", prefix: "AKIA|ASIA" },
];

/** A key starts a word, or follows an escape such as "\n" or "%20". */
const START = String.raw`(?:\b|(?<=_|\\[nrt]|%[\dA-F]{2}))`;

/** Bounded, so that no pattern of secretlint's ever sees a long text. */
const candidates = once(
  () => new RegExp(`${START}(?:${FORMATS.map(({ prefix }) => `(${prefix})`).join("|")})[\\w.+/=-]{16,1400}`, "g"),
);

const PRIVATE_KEY =
  /(-----BEGIN [A-Z ]{0,12}PRIVATE KEY(?: BLOCK)?-----)([\w+/=\s\\]{100,10000})(?:-----END [A-Z ]{0,30}-----)?/g;
const AWS_SECRET = /(secret_?access_?key["']?[ \t]{0,40}(?:=>|[:=])[ \t]{0,8}["']?)([A-Za-z\d/+]{40})(?![\w/+])/gi;

export function* keysIn(text: string): Generator<Secret> {
  const pattern = new RegExp(candidates());
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [word, ...prefixes] = match;
    const index = prefixes.findIndex((prefix) => prefix !== undefined);
    const { issuer, rest } = FORMATS[index] as KeyFormat;
    const prefix = prefixes[index] as string;
    const body = word.slice(prefix.length);
    const firstPart = /^[\w-]*/.exec(body)?.[0] ?? "";
    // Most words with such a start are names or placeholders, for which secretlint is not loaded.
    const sample = firstPart.length < 16 ? body : firstPart;
    const isRandom = looksRandom(sample);
    if (!isRandom && (/[^A-Za-z\d]/.test(sample) || isPlaceholder(sample))) continue;
    const length = typeof rest === "string" ? lengthBy(rest, word) - prefix.length : rest?.exec(body)?.[0].length;
    const isKey = length !== undefined && length > 0;
    if (!isKey && (!isRandom || firstPart.length < 16)) continue;
    const hiddenFrom = match.index + prefix.length;
    const end = hiddenFrom + (isKey ? length : firstPart.length);
    const isCertain = isKey && looksRandom(text.slice(hiddenFrom, end));
    yield { start: match.index, hiddenFrom, end, issuer, isCertain };
    pattern.lastIndex = end;
  }
  for (const { 1: lead = "", 2: value = "", index } of text.matchAll(AWS_SECRET)) {
    const start = index + lead.length;
    if (looksRandom(value))
      yield { start, hiddenFrom: start, end: start + value.length, issuer: "AWS", isCertain: true };
  }
  for (const { 0: block, 1: lead = "", 2: body = "", index } of text.matchAll(PRIVATE_KEY)) {
    const hiddenFrom = index + lead.length;
    // A real one starts with a fixed header, in which characters do repeat.
    const isCertain = lengthBy("privatekey", block) > 0 && looksRandom(body.replace(/\s|\\n/g, "").slice(64, 128));
    yield { start: index, hiddenFrom, end: hiddenFrom + body.length, issuer: "PEM", isCertain };
  }
}

/**
 * The length of the key with which `text` starts, by one of secretlint's rules, or 0. Its runner is asynchronous, but
 * these rules are not, so we give them their context ourselves.
 */
function lengthBy(name: string, text: string): number {
  const { rules } = library("@secretlint/secretlint-rule-preset-recommend");
  const rule = rules.find(({ meta }) => meta.id === `@secretlint/secretlint-rule-${name}`);
  if (!rule) throw new Error(`secretlint has no rule called ${name}`);
  let length = 0;
  const context = {
    createTranslator: () => () => undefined,
    report({ range: [start, end] }: { range: [number, number] }): void {
      if (start === 0) length = end;
    },
  };
  rule.create(context as never, {}).file?.({ content: text, filePath: "text" } as never);
  return length;
}
