// The words of `explain` that are no rule's own.
import { phrasebook } from "./language.ts";
import { listOf } from "./wording.ts";

export const EXPLAIN = phrasebook("explain", {
  whenOn: ({ severity, agents }: { severity: string; agents?: readonly string[] }) =>
    `Default: \`${severity}\`.${
      agents
        ? ` Runs where ${listOf(
            agents.map((id) => `\`${id}\``),
            Infinity,
            "or",
          )} is in use.`
        : ""
    }`,
  forOneRule: () => "For one rule's page, run lint-instructions explain <rule>.",
});
