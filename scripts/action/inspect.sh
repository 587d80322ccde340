#!/usr/bin/env bash
# Says what the job lacks. A checkout or a Node that it has is left as it is, for the steps that follow ours.
set -euo pipefail

if [ ! -e "$REPOSITORY_PATH/.git" ]; then
  # actions/checkout would empty the folder.
  if [ -n "$(ls -A "$REPOSITORY_PATH" 2>/dev/null)" ]; then
    echo "::error title=lint-instructions::The folder has files, but no git repository. Set the path input to your checkout."
    exit 2
  fi
  echo "needs-checkout=true" >>"$GITHUB_OUTPUT"
fi

# Away from the repository, where a version manager would read its files. The build needs require() of ES modules.
cd "$GITHUB_ACTION_PATH"
if ! node -e 'process.exit(process.features.require_module ? 0 : 1)' 2>/dev/null || ! command -v npm >/dev/null; then
  echo "needs-node=true" >>"$GITHUB_OUTPUT"
fi
