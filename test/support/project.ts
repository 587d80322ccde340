import { projectOf } from "../../src/engine/project.ts";
import { ENGLISH } from "../../src/messages/language.ts";

export const PLAN = {
  rules: [],
  language: ENGLISH,
  startDirs: ["."],
  payloadDirs: ["templates", "node_modules"],
  isIgnored: () => false,
};

export const projectOver = (snapshot, plan = {}) => projectOf(snapshot, { ...PLAN, ...plan });

/** A rule that is on, with its default options. */
export function planned(rule) {
  const base = { severity: rule.severity === "off" ? "warn" : rule.severity, options: rule.options?.defaults ?? {} };
  return { rule, base, isOn: true, settingFor: () => base, optionSets: [base.options] };
}
