// Findings for a model to read. They stay in its context, so they are few and have no frames.
import type { Finding } from "../engine/finding.ts";
import type { LintResult } from "../engine/result.ts";
import { plain } from "../messages/display/plain-text.ts";
import { ENGLISH } from "../messages/language.ts";
import { REPORT } from "../messages/report.ts";
import { excerpt } from "../messages/wording.ts";
import { byCause, type FindingGroup } from "./findings.ts";

const MAX_CAUSES = 8;
const MAX_PLACES = 3;
const MAX_LINE_LENGTH = 500;

export function forModel({ findings, language = ENGLISH }: LintResult): string {
  const say = REPORT.in(language);
  const isError = ({ alike: [{ severity }] }: FindingGroup): number => Number(severity === "error");
  const causes = byCause(findings).sort((a, b) => isError(b) - isError(a));
  const placesOf = (some: readonly Finding[]): string => {
    const places = some.slice(0, MAX_PLACES).map(({ path, line }) => `${path}:${line}`);
    return (
      places.join(", ") + (some.length > MAX_PLACES ? ` ${say.morePlaces({ count: some.length - MAX_PLACES })}` : "")
    );
  };
  const lines = causes.slice(0, MAX_CAUSES).flatMap(({ alike, likewise }) => {
    const [{ severity, rule, message, help }] = alike;
    return [
      `${say.severity({ severity })}[${rule}] ${placesOf(alike)}: ${message}`,
      ...(help ? [`${say.help()} ${help}`] : []),
      ...(likewise.length ? [`${say.likewise()} ${placesOf(likewise)}`] : []),
    ];
  });
  const count = causes.slice(MAX_CAUSES).flatMap(({ alike, likewise }) => [...alike, ...likewise]).length;
  return [
    say.toModel(),
    ...lines.map((line) => excerpt(plain(line), MAX_LINE_LENGTH)),
    ...(count ? [say.findingsLeftOut({ count })] : []),
  ].join("\n");
}
