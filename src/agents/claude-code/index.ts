import { defineAgent } from "../../loading/define-agent.ts";
import { descriptor } from "./descriptor.ts";
import { guards } from "./guards.ts";
import { configuredHomes } from "./homes.ts";
import { agentsMdLosses } from "./instructions/agents-md-losses.ts";
import { importLosses, importsOf, unportableImports } from "./instructions/imports.ts";
import { listArrivals } from "./instructions/items.ts";
import { scopeLosses } from "./instructions/scope-losses.ts";
import { cutWhenLater, previewOnly, tooLarge, unchecked } from "./instructions/size-losses.ts";
import { listSkipped } from "./instructions/skipped.ts";
import { swallowedLosses } from "./instructions/swallowed.ts";
import { misplacedLosses } from "./misplaced.ts";
import { powerTable } from "./powers.ts";
import { skills } from "./skills/index.ts";
import { subagents } from "./subagents/index.ts";

export const claudeCode = defineAgent(
  descriptor,
  {
    instructions: (snapshot, launch) => [
      ...listArrivals(snapshot, launch),
      ...(launch.arrivalsOnly ? [] : listSkipped(snapshot, launch.start)),
    ],
    imports: importsOf,
    powerTable,
    homes: ({ snapshot }) => configuredHomes(snapshot),
    losses: {
      ...agentsMdLosses,
      // Imports
      "broken-import": importLosses,
      "unportable-import": unportableImports,
      "swallowed-text": swallowedLosses,
      // Scope and size
      ...scopeLosses,
      "too-large": tooLarge,
      "cut-when-later": cutWhenLater,
      "preview-only": previewOnly,
      unchecked,
      // Skills
      misplaced: misplacedLosses,
    },
  },
  ...skills,
  ...subagents,
  guards,
);
