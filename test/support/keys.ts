// Values with the form of keys. They are made as the tests run, so that no file of ours looks like one to a scanner.
import { createHash } from "node:crypto";

const DIGITS = "0123456789";
export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
export const HEX = `${DIGITS}abcdef`;

export function drawn(length, seed = "a", alphabet = LETTERS + DIGITS) {
  const bytes = createHash("shake256", { outputLength: length }).update(`${seed}${length}`).digest();
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join("");
}

export const ANTHROPIC_KEY = `sk-ant-api03-${drawn(93)}AA`;
export const GITHUB_KEY = `ghp_${drawn(36)}`;
export const TOKEN = drawn(32);

export function privateKey() {
  const line = (word) => `-----${word} RSA PRIVATE KEY-----`;
  return [line("BEGIN"), ...`MII${drawn(637)}`.match(/.{64}/g), line("END")].join("\n");
}

export function jwt(claims) {
  const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  return [encoded({ alg: "HS256", typ: "JWT" }), encoded(claims), drawn(43)].join(".");
}
