// Findings for a model to read. They stay in its context, so they are few and have no frames.
import type { Finding } from "../engine/finding.ts";
import type { LintResult } from "../engine/result.ts";
import { ENGLISH } from "../messages/language.ts";
import { REPORT } from "../messages/report.ts";
import { excerpt } from "../messages/wording.ts";
import { byCause } from "./findings.ts";
import { plain } from "./plain-text.ts";

const MAX_CAUSES = 8;
const MAX_PLACES = 3;
const MAX_LINE_LENGTH = 500;

export function forModel({ findings, language = ENGLISH }: LintResult): string {
  const say = REPORT.in(language);
  const isError = ([{ severity }]: [Finding, ...Finding[]]): number => Number(severity === "error");
  const causes = byCause(findings).sort((a, b) => isError(b) - isError(a));
  const lines = causes.slice(0, MAX_CAUSES).flatMap((alike) => {
    const [{ severity, rule, message, help }] = alike;
    const places = alike.slice(0, MAX_PLACES).map(({ path, line }) => `${path}:${line}`);
    const others = alike.length > MAX_PLACES ? ` ${say.morePlaces({ count: alike.length - MAX_PLACES })}` : "";
    return [
      `${say.severity({ severity })}[${rule}] ${places.join(", ")}${others}: ${message}`,
      ...(help ? [`${say.help()} ${help}`] : []),
    ];
  });
  const count = causes.slice(MAX_CAUSES).flat().length;
  return [
    say.toModel(),
    ...lines.map((line) => excerpt(plain(line), MAX_LINE_LENGTH)),
    ...(count ? [say.findingsLeftOut({ count })] : []),
  ].join("\n");
}
