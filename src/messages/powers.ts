// The words for what an agent may do. They state what a file says, and judge nothing.

import type { Caveat, PowerChange, PowerKind, PowerPart, PowerRole, ShownPower, WhyIgnored } from "../model/powers.ts";
import { type Language, phrasebook } from "./language.ts";
import { wordReason } from "./reasons.ts";
import { listOf, numberOf } from "./wording.ts";

const CAVEATS: Record<Caveat, string> = {
  untrusted: "with --print, even before the folder is trusted",
  "no-trust": "it asks for no trust",
  terminal: "in a terminal",
  reviewed: "once each person has reviewed it",
  "over-user": "over the user's own setting",
  "user-hooks": "turns off the user's own hooks too",
  typed: "without asking, when a person calls it",
};

interface Naming {
  readonly kind: PowerKind;
  readonly role: PowerRole;
  readonly name: string;
  readonly isAtStart?: boolean;
}

export const POWERS = phrasebook("powers", {
  heading: () => "what it may do",
  onlyPowers: () => "no change in tokens",
  columns: () => ({ power: "Power", what: "What", where: "Where", note: "Note" }),
  kind: ({ kind }: { kind: PowerKind }): string => kind,
  label: ({ kind, role, name, isAtStart }: Naming) => {
    if (role === "prompts") return `prompts to ${name}`;
    if (role === "proxy") return `requests through ${name}`;
    if (role === "telemetry") return `telemetry to ${name}`;
    if (kind === "sends" && role === "server") return `tool calls to ${name}`;
    if (kind === "sends" && (role === "hook" || role === "guard")) return `events to ${name}`;
    return isAtStart ? `${name} at start-up` : name;
  },
  role: ({ role, source, matcher }: { role: PowerRole; source: string; matcher?: string }) => {
    const hook = `${/^`?[aeio]/i.test(source) ? "an" : "a"} ${source} ${role}${matcher ? ` for ${matcher}` : ""}`;
    const roles: Record<PowerRole, string> = {
      hook,
      guard: hook,
      server: `the server ${source}`,
      helper: source,
      "status-line": "the status line",
      plugin: "a plugin",
      marketplace: "a marketplace of plugins",
      tool: "a custom tool",
      "skill-command": "when it is called",
      variable: "decides what its commands start",
      setting: "",
      ask: "unless the user approves",
      directory: "an extra directory",
      prompts: source,
      proxy: source,
      telemetry: source,
      "rules-file": "rules that may allow or deny, and were not read",
      unread: "could not be read, so it may give any power",
    };
    return roles[role];
  },
  owner: ({ name }: { name: string }) => `in ${name}`,
  elsewhere: ({ elsewhere, home }: { elsewhere: "start" | "plugin" | "editor"; home: string }) =>
    ({
      start: `only when started in ${home}`,
      plugin: "only where its plugin is installed",
      editor: "only in the editor",
    })[elsewhere],
  caveat: ({ caveat }: { caveat: Caveat }) => CAVEATS[caveat],
  ignored: ({ because }: { because: string }) => `ignored: ${because}`,
  nowIgnored: ({ because }: { because: string }) => `now ignored: ${because}`,
  whyIgnored: ({
    cause,
  }: {
    cause: "not-from-project" | "invalid-value" | "dead-rule" | "not-in-plugin" | "script-fails";
  }) =>
    ({
      "not-from-project": "this file may not set it",
      "invalid-value": "the value is not valid here",
      "dead-rule": "the rule matches nothing",
      "not-in-plugin": "a plugin may not set it",
      "script-fails": "its script is missing or cannot start",
    })[cause],
  changed: ({ part, keys }: { part: PowerPart; keys: readonly string[] }) =>
    `${part} changed${keys.length ? ` (${listOf(keys, Infinity)})` : ""}`,
  was: ({ text }: { text: string }) => `was ${text}`,
  script: ({ script, status }: { script: string; status: "added" | "modified" | "deleted" }) =>
    `${script} was ${status === "modified" ? "edited" : status}`,
  more: ({ count }: { count: number }) => `${numberOf(count)} more`,
  leftOut: ({ count }: { count: number }) => `${numberOf(count)} characters left out`,
});

export type PowerWords = typeof POWERS.english;

export interface PowerStyle {
  /** Makes users' text fit to stand in the report. */
  quote(text: string): string;
  /** Without it, nothing says why a power is ignored. */
  why?(ignored: WhyIgnored): string;
}

export interface WordedPower {
  readonly label: string;
  readonly notes: readonly string[];
}

/** A power that is no part of a change is worded as one that is gained. */
export function wordPower(change: PowerChange<ShownPower>, say: PowerWords, { quote, why }: PowerStyle): WordedPower {
  const { power } = change;
  const { kind, role, name, isAtStart, ignored, caveats = [] } = power;
  const notesOn = ({ role, source = "", matcher, owner, elsewhere, home }: ShownPower): string[] => [
    say.role({ role, source: quote(source), matcher: matcher && quote(matcher) }),
    owner ? say.owner({ name: quote(owner) }) : "",
    elsewhere ? say.elsewhere({ elsewhere, home: quote(home) }) : "",
  ];
  const worded = (label: string, notes: string[]): WordedPower => ({
    label,
    notes: [...new Set(notes)].filter(Boolean),
  });
  if (change.change === "script") {
    const label = say.script({ script: quote(change.script), status: change.status });
    return worded(label, [power, ...change.others].flatMap(notesOn));
  }
  const label = say.label({ kind, role, name: quote(name), isAtStart: isAtStart && !ignored });
  const notes = notesOn(power);
  const because = change.change === "lost" ? change.because : undefined;
  if (power.fails || because?.cause === "script-fails") notes.push(say.whyIgnored({ cause: "script-fails" }));
  else if (because && why) notes.push(say.nowIgnored({ because: why(because) }));
  if (change.change === "lost") return worded(label, notes);
  if (ignored) return worded(label, [why ? say.ignored({ because: why(ignored) }) : "", ...notes]);
  if (change.change === "gained") return worded(label, [...notes, ...caveats.map((caveat) => say.caveat({ caveat }))]);
  const parts = change.parts.map(({ part, keys }) => say.changed({ part, keys: keys.map(quote) }));
  return worded(label, [...notes, ...parts, change.was === undefined ? "" : say.was({ text: quote(change.was) })]);
}

export function wordWhyIgnored(why: WhyIgnored, language: Language): string {
  switch (why.cause) {
    case "not-from-project":
    case "invalid-value":
    case "dead-rule":
    case "not-in-plugin":
    case "script-fails":
      return POWERS.in(language).whyIgnored(why);
    default:
      return wordReason(why, language);
  }
}

/** Its start and its end, so that padding hides nothing. It is cut between words, since half a key cannot be masked. */
export function shortened(text: string, most: number, say: PowerWords): string {
  const tight = text.replace(/[^\S\n]{2,}/g, " ").replace(/ ?\n\s*/g, "\n");
  if (tight.length <= most) return tight;
  const start = tight.slice(0, most / 2).replace(/[\w+/=-]{1,120}$/, "");
  const end = tight.slice(-most / 2).replace(/^[\w+/=-]{1,120}/, "");
  return `${start} …(${say.leftOut({ count: tight.length - start.length - end.length })})… ${end}`;
}
