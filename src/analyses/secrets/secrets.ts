import { oncePer } from "../../collections.ts";
import type { Content } from "../../snapshot/content.ts";
import { credentialsIn } from "./credentials.ts";
import { keysIn, type Secret } from "./formats.ts";

/** Every key and credential in a text, in order. Overlapping matches are merged. */
export const secretsIn = oncePer((content: Content): readonly Secret[] => {
  const { text } = content;
  const secrets: Secret[] = [];
  for (const next of [...keysIn(text), ...credentialsIn(text)].sort((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (!last || last.end <= next.start) secrets.push(next);
    else secrets[secrets.length - 1] = joined(last, next);
  }
  return secrets;
});

function joined(first: Secret, second: Secret): Secret {
  const known = [first, second].find(({ issuer, isCertain }) => issuer && isCertain);
  return {
    ...first,
    end: Math.max(first.end, second.end),
    issuer: known?.issuer,
    name: first.name ?? second.name,
    isCertain: first.isCertain || second.isCertain,
  };
}
