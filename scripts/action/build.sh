#!/usr/bin/env bash
# Builds the Action's own checkout, unless an earlier step has.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

if [ ! -f dist/cli.js ]; then
  npm ci --include=dev --ignore-scripts --no-audit --no-fund
  npm run --silent build
fi
