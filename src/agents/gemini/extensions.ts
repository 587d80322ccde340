import { configReader } from "../../loading/config-file.ts";
import { pluginLoader } from "../../loading/plugins/loader.ts";
import { violationsOf } from "../../text/validator.ts";
import { descriptor } from "./descriptor.ts";
import { validateManifest } from "./extensions.validators.ts";

export const extensions = pluginLoader(descriptor, {
  reader: configReader({ syntax: "JSON", check: (value) => violationsOf(validateManifest, value) }),
  paths: [{ at: ["contextFileName"] }],
});
