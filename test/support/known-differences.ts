// Too rare to be worth their code. docs/claude-code.md lists them too.
export const KNOWN_DIFFERENCES = {
  "import-in-unbalanced-emphasis": "its Markdown parser pairs unbalanced asterisks differently",
  "import-in-tag-as-link-definition": "its Markdown parser takes more lines for link definitions",
  "import-in-tag-right-below-list": "its Markdown parser ends a list at any line that starts with a tag",
  "subagent-tag-with-braces": "its YAML parser allows more characters in a tag",
  "rule-paths-two-leading-double-stars": "its matcher wants a folder for a second leading **/",
};
