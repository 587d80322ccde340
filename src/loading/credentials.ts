import { nameOf } from "../snapshot/paths.ts";

const SAMPLE = /(?:^|[.-])(?:example|sample|template|dist|defaults?|schema)(?:\.|$)/i;
const SURE =
  /^(?:\.env(?:\..+)?|\.(?:envrc|netrc|npmrc|pgpass|pypirc|git-credentials)|id_(?:rsa|dsa|ecdsa|ed25519)|.+\.(?:pem|p12|pfx))$/;
const LIKELY =
  /^(?:.+\.(?:env|key)|\.?(?:credentials|secrets?|service[-_]account(?:[-_]key)?)(?:\.(?:json|ya?ml|toml|ini|txt))?)$/i;

/** By its name alone: we never read such a file to find out. */
export function isCredential(path: string): boolean {
  return isSurelyCredential(path) || (LIKELY.test(nameOf(path)) && !SAMPLE.test(nameOf(path)));
}

/** Names that can only mean a credential file, even if it does not exist, unlike `@process.env` or `@acme/secrets`. */
export function isSurelyCredential(path: string): boolean {
  return (SURE.test(nameOf(path)) && !SAMPLE.test(nameOf(path))) || path.endsWith("/.aws/credentials");
}
