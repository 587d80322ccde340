// From cursor.com/docs/reference/plugins and the schemas in cursor/plugins. We have not run Cursor, so little is checked.
import { type ConfigReader, configReader } from "../../loading/config-file.ts";
import { pluginLoader } from "../../loading/plugins/loader.ts";
import { type Validator, valueMistakesOf } from "../../text/validator.ts";
import { textOf, valueAt } from "../../text/values.ts";
import { descriptor } from "./descriptor.ts";
import { validateManifest, validateMarketplace } from "./plugins.validators.ts";

function readerOf(validate: Validator): ConfigReader {
  return configReader({ syntax: "JSON", allows: ["bom"], check: (value) => valueMistakesOf(validate, value) });
}

export const plugins = pluginLoader(descriptor, {
  reader: readerOf(validateManifest),
  paths: ["rules", "agents", "skills", "commands", "hooks", "mcpServers", "logo"].map((key) => ({ at: [key] })),
  skillsField: "skills",
  expandsGlobs: true,
  marketplace: {
    reader: readerOf(validateMarketplace),
    sourceOf: ({ at }, { meant }) => ({
      at: [...at, "source"],
      prefix: textOf(valueAt(meant, ["metadata", "pluginRoot"])),
    }),
  },
});
