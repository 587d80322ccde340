// Finds credentials that have no known format, by the name that they are assigned to or by their place in a URL.

import { Buffer } from "node:buffer";
import type { Secret } from "./formats.ts";
import { isPlaceholder, looksRandom } from "./placeholders.ts";

const QUOTE = String.raw`\\?["']`;
const NAME_END = "key|token|secret|password|passwd|pass|pwd|[_-]pat|authorization|auth|credentials?";
/** `NAME=`, `"name": "`, `${NAME:-`, or after a flag a space or the next item of a list. */
const GIVEN = String.raw`(?:${QUOTE})?[ \t]{0,40}(?::-|[:=])\s{0,40}|(?<=--[\w-]{1,40})(?:${QUOTE},\s{0,80}|\r?\n[ \t]{0,40}- | )`;
const SCHEME = "(?:bearer|basic|token) ";
/** In quotes, a value may hold what would end a word. */
const VALUE = String.raw`(?<=["'])[^\s"'\\$<{][^\s"'\\]{7,4096}|[^\s"'\x60\\$<{(][^\s"'\x60\\,;&)}]{7,4096}`;
const NAMED = new RegExp(`(?:(${NAME_END})(?:${GIVEN})(?:${QUOTE})?(?:${SCHEME})?|bearer )(${VALUE})`, "gi");
/** `://user:password@host`, and curl's `-u user:password`. */
const LOGIN =
  /(:\/\/[^\s:/@"']{0,100}:|\s(?:-u|--user) \\?["']?[\w.@-]{1,100}:)([^\s/@"'\\]{8,200})(?:@([\w.-]{1,200}))?/g;

/** Names ending in "key" that surely mean a credential. Many others do not, such as "cacheKey". */
const SURE_KEY = /(?:^--|[?&]|api|secret|access|private|auth|license|admin|master|role|subscription|account)[_-]?key$/i;
const PUBLIC_NAME =
  /public|publishable|anon|search[_-]?(?:only|api)|^(?:vite|react_app)_|(?:page|next|csrf)[_-]?token/i;
/** Stripe's, Clerk's, Mapbox's, Supabase's and PostHog's keys for web pages, and an address on a blockchain. */
const PUBLIC_VALUE = /^(?:pk[_.-]|sb_publishable_|phc_|0x[\dA-Fa-f]{40}$)/;
/** A variable, a template, a call, a path, a URL or a reference into a vault. */
const REFERENCE =
  /\$[{(]|\$[A-Z_]{3}|\{\{|^%\w+%$|^[[!@]|^\w+\(|<[^<]*>|^[~.]{0,2}\/|^[a-z][\w+.-]*:[/:a-z]|\.[a-z]{2,5}$|[^!-~]/;
/** This machine, a container's name, or a name that is kept for examples. */
const LOCAL_HOST =
  /^(?:[^.]*|127\.[\d.]+|0\.0\.0\.0|host\.docker\.internal)$|(?:^|\.)(?:example(?:\.\w+)?|localhost|test|invalid)$/;

export function* credentialsIn(text: string): Generator<Secret> {
  for (const { 0: whole, 1: nameEnd, 2: value = "", index } of text.matchAll(NAMED)) {
    const lead = /[?&]?[\w-]*$/.exec(text.slice(Math.max(0, index - 48), index))?.[0] ?? "";
    const name = nameEnd === undefined ? "Authorization" : lead + nameEnd;
    if (PUBLIC_NAME.test(name) || !mayBeSecret(value)) continue;
    const isPassword = /(?:password|passwd|(?<![a-z])pass|pwd)$/i.test(name);
    const isSureName = isPassword || SURE_KEY.test(name) || !/(?:key|pass)$/i.test(name);
    const isRandom = isGenerated(value, isPassword ? 10 : 16);
    if (!isRandom && !(isPassword && isMixed(value)) && !(isSureName && isShortSecret(value))) continue;
    const end = index + whole.length;
    const start = end - value.length;
    yield { start, hiddenFrom: start, end, name: name.replace(/^[?&]/, ""), isCertain: isSureName && isRandom };
  }
  for (const { 1: lead = "", 2: value = "", 3: host, index } of text.matchAll(LOGIN)) {
    const isUrl = lead.startsWith(":");
    if ((isUrl && host === undefined) || !mayBeSecret(value)) continue;
    const isRandom = isGenerated(value, 10);
    if (!isRandom && !isMixed(value)) continue;
    const start = index + lead.length;
    const isLocal = host !== undefined && LOCAL_HOST.test(host);
    yield { start, hiddenFrom: start, end: start + value.length, isCertain: isRandom && !isLocal };
  }
}

function mayBeSecret(value: string): boolean {
  return !REFERENCE.test(value) && !PUBLIC_VALUE.test(value) && !isPlaceholder(value) && !isPublicJwt(value);
}

function isGenerated(value: string, minLength: number): boolean {
  // A variable's name, and words with a number in or after them, such as "dev-key-2024" or "s3cr3t".
  if (value.length < minLength || /^[A-Z\d]+(?:_[A-Z\d]+)+$/.test(value)) return false;
  const changes = value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  const hasLongPart = /[^_.-]{10}/.test(value) || (/[A-Z]/.test(value) && changes >= 5);
  return changes >= 3 && hasLongPart && looksRandom(value) && !isEncodedWords(value) && !isDisguisedWords(value);
}

const LOOKALIKES: Readonly<Record<string, string>> = { 0: "o", 1: "i", 3: "e", 4: "a", 5: "s", "@": "a", $: "s" };

/** Words with digits in place of letters, such as "Str0ngS3cr3t!", which are common in manuals. */
function isDisguisedWords(value: string): boolean {
  if (value.length > 24 || !/[A-Z]/.test(value)) return false;
  return !looksRandom(value.replace(/[01345@$]/g, (sign) => LOOKALIKES[sign] ?? sign));
}

/** Looks like a password that a person chose. It could be a default, so it is masked but not reported. */
function isMixed(value: string): boolean {
  return /[a-z]/.test(value) && /[A-Z]/.test(value) && /\d/.test(value);
}

/** Looks random, but is too short to be sure of, so it is masked but not reported. Identifiers in code are ruled out. */
function isShortSecret(value: string): boolean {
  return (
    /^[A-Za-z\d]+$/.test(value) &&
    /[a-z][A-Z\d]|\d[A-Za-z]/.test(value) &&
    looksRandom(value) &&
    !/key|token|secret/i.test(value)
  );
}

/** Basic authentication with a login such as "admin:admin". */
function isEncodedWords(value: string): boolean {
  const password = /^[ -9;-~]*:([ -~]*)$/.exec(Buffer.from(value, "base64").toString("latin1"))?.[1];
  return password !== undefined && (password.length < 10 || !looksRandom(password));
}

/** Supabase's key for web pages, those of its local stack, and the sample on jwt.io. */
function isPublicJwt(value: string): boolean {
  const claims = /^eyJ[\w-]+\.([\w-]+)\./.exec(value)?.[1] ?? "";
  return /"role": ?"anon"|"supabase-demo"|"sub": ?"1234567890"/.test(Buffer.from(claims, "base64url").toString());
}
