// The powers that an agent's table finds in a settings file, or in the header of a skill or a subagent.

import type { Power, PowerKind, PowerSetting, WhyIgnored } from "../../model/powers.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { JsonPath } from "../../text/json.ts";
import type { Span } from "../../text/text.ts";
import { isRecord } from "../../text/values.ts";
import { canonical, commandLineOf, fieldsBesides, hostOf } from "./names.ts";

export interface SettingsSource extends Pick<Power, "path" | "home" | "owner" | "elsewhere"> {
  readonly values: unknown;
  readonly isPlugin: boolean;
  spanAt(at: JsonPath): Span | undefined;
  /** Why the agent ignores this setting, whatever its value is. */
  ignoredAt(at: JsonPath): WhyIgnored | undefined;
}

interface Placed {
  readonly at: JsonPath;
  readonly value: unknown;
}

export function settingPowers(snapshot: Snapshot, source: SettingsSource, settings: readonly PowerSetting[]): Power[] {
  const { path, home, owner, elsewhere, isPlugin } = source;
  const taken = new Set<string>();
  return settings.flatMap((setting) =>
    placesOf(source.values, setting).flatMap(({ at, value }): Power[] => {
      const kind = kindOf(setting, value);
      const id = canonical([at, value]);
      if (!kind || taken.has(id)) return [];
      taken.add(id);
      const { role = "setting", caveats, isAtStart } = setting;
      const ignored = source.ignoredAt(at) ?? setting.ignored?.(value, { snapshot, home, isPlugin });
      const span = (): Span | undefined => source.spanAt(at);
      const place = { path, span, home, owner, elsewhere };
      const level = setting.levels?.includes(String(value)) ? setting.levels.indexOf(String(value)) : undefined;
      return [{ kind, role, level, caveats, isAtStart, ignored, ...place, ...named(setting, { at, value }, home) }];
    }),
  );
}

function placesOf(values: unknown, { key, shows, split }: PowerSetting): Placed[] {
  let places: Placed[] = [{ at: [], value: values }];
  for (const step of key.split(".")) {
    const pattern = new RegExp(`^${step.replaceAll("*", ".*")}$`, "s");
    places = places.flatMap(entriesOf).flatMap(({ at, value }) =>
      Object.entries(isRecord(value) ? value : {})
        .filter(([name]) => pattern.test(name))
        .map(([name, inner]) => ({ at: [...at, name], value: inner })),
    );
  }
  if (split) return places.flatMap(({ at, value }) => split(value).map((entry) => ({ at, value: entry })));
  return shows === undefined || shows === "value" ? places.flatMap(entriesOf) : places;
}

function entriesOf({ at, value }: Placed): Placed[] {
  return Array.isArray(value) ? value.map((entry, index) => ({ at: [...at, index], value: entry })) : [{ at, value }];
}

function kindOf({ kind, only, shows }: PowerSetting, value: unknown): PowerKind | undefined {
  const text = typeof value === "object" ? canonical(value) : String(value);
  if (value === null || text === "" || (only !== undefined && text !== only)) return undefined;
  if (shows === "command" && isRecord(value) && !value.command && !addressIn(value)) return undefined;
  if (typeof kind === "string") return kind;
  if (Object.hasOwn(kind, text)) return kind[text];
  return kind["*"];
}

type Naming = Pick<Power, "name" | "source" | "parts" | "command"> & { readonly kind?: PowerKind };

function named({ shows, role }: PowerSetting, { at, value }: Placed, home: string): Naming {
  const key = at.filter((step) => typeof step === "string").join(".");
  const lastKey = String(at.at(-1));
  switch (shows) {
    case "value": {
      // A plugin may be listed with its options, which may hold a key.
      const [first, ...options] = [value].flat();
      const name = typeof first === "string" ? first : key;
      const command = role === "plugin" ? { text: name, directories: [home] } : undefined;
      return { name, source: key, parts: { options: typeof first === "string" ? options : value }, command };
    }
    case "key":
      return { name: key, source: key, parts: { value } };
    case "last-key":
      return { name: withOrigin(lastKey, value), source: key, parts: { value } };
    case "host":
      return { name: hostOf(value) ?? key, source: key, parts: { address: value } };
    case "command":
      return { source: role === "server" ? lastKey : key, ...commandIn(value, home) };
    default:
      return { name: `${key}: ${typeof value === "string" ? value : canonical(value)}`, source: key };
  }
}

/** A marketplace is known by where it comes from. */
function withOrigin(name: string, value: unknown): string {
  const { repo, path, url } =
    isRecord(value) && isRecord(value.source) ? value.source : ({} as Record<string, unknown>);
  const address =
    typeof url === "string" ? url.replace(/\/\/[^/\\]*@|[?#].*/gs, (part) => (part[0] === "/" ? "//" : "")) : path;
  const origin = repo ?? address;
  return typeof origin === "string" ? `${name} (${origin})` : name;
}

function addressIn(fields: Record<string, unknown>): unknown {
  return fields.url ?? fields.httpUrl;
}

function commandIn(value: unknown, home: string): Naming {
  const fields = isRecord(value) ? value : { command: value };
  const { command, args, env, environment = env, headers } = fields;
  const known = ["type", "padding", "command", "args", "env", "environment", "headers", "url", "httpUrl"];
  const parts = { env: environment, headers, options: fieldsBesides(fields, known) };
  if (!command) {
    const address = addressIn(fields);
    return { kind: "sends", name: hostOf(address) ?? "?", parts: { ...parts, address } };
  }
  const isLine = typeof command === "string" && args === undefined;
  const text = isLine ? command : commandLineOf([command, args ?? []].flat());
  return { name: text, parts, command: { text, directories: [home] } };
}
