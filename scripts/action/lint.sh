#!/usr/bin/env bash
# One lint gives the annotations, the findings in the job summary and the exit code.
set -uo pipefail

program="$GITHUB_ACTION_PATH/dist/cli.js"
options=(${SINCE:+"--since=$SINCE"} ${UNTRUSTED:+--untrusted} ${CONFIG:+"--config=$CONFIG"} ${REPORT_LANG:+"--lang=$REPORT_LANG"} --no-color)

node "$program" "${options[@]}" ${MAX_WARNINGS:+"--max-warnings=$MAX_WARNINGS"} \
  --format github --summary-file "$GITHUB_STEP_SUMMARY"
status=$?

# 2 means that nothing could be checked, and the cause has been printed.
if [ "$status" -le 1 ] && [ -n "$SINCE" ]; then
  { echo && node "$program" loads "${options[@]}" --format markdown; } >>"$GITHUB_STEP_SUMMARY" || status=2
fi
exit "$status"
