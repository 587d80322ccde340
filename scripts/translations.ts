// Checks the Japanese catalogue, as the build does. `--confirm <id>...` first notes that those translations are current.
import { parseArgs } from "node:util";
import { checkTranslations, confirm } from "./translation-check.ts";

const { values, positionals } = parseArgs({ options: { confirm: { type: "boolean" } }, allowPositionals: true });
if (values.confirm) confirm(positionals);
if (!checkTranslations()) process.exitCode = 1;
