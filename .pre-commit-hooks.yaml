# No --restage: pre-commit could not put back unstaged edits that touch a line which the hook staged.
# Outside a commit, as under --all-files, --staged lints the working tree: see docs/hooks-and-ci.md.
- id: lint-instructions
  name: lint-instructions
  description: Finds and repairs the instruction files that coding agents silently ignore.
  entry: lint-instructions --staged --fix
  language: node
  # A deletion or an imported file can break an instruction file, so the hook reads the index itself.
  pass_filenames: false
  always_run: true
  # pre-commit would hide the warnings of a hook that passes.
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
