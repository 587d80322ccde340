#!/usr/bin/env bash
# Finds the commit to compare with, and fetches as much history as that takes. With none, everything is linted.
set -euo pipefail

fail() {
  echo "::error title=lint-instructions::$1"
  exit 2
}

# A checkout need not have kept its credentials. The empty value drops a header that it did keep.
fetch() {
  local key="http.$GITHUB_SERVER_URL/.extraheader"
  GIT_CONFIG_COUNT=2 GIT_CONFIG_KEY_0="$key" GIT_CONFIG_VALUE_0="" GIT_CONFIG_KEY_1="$key" \
    GIT_CONFIG_VALUE_1="Authorization: basic $(printf 'x-access-token:%s' "$TOKEN" | base64 | tr -d '\n')" \
    git fetch --quiet --no-tags --no-recurse-submodules "$@"
}

is_shallow() { [ "$(git rev-parse --is-shallow-repository)" = true ]; }
has_merge_base() { git merge-base "$base" "$head" >/dev/null 2>&1; }

head=$(git rev-parse HEAD)
base=$BASE_SHA

if [ "$GITHUB_EVENT_NAME" = pull_request_target ] && [ "$head" = "$GITHUB_SHA" ]; then
  fail "The checkout is the base branch, so the pull request would not be checked. Run this on pull_request."
fi

# GitHub's trial merge. Its first parent is the base branch as it is now, which may be later than the event says.
if [[ $GITHUB_REF == refs/pull/*/merge && $head == "$GITHUB_SHA" ]]; then
  base=$(git cat-file commit "$head" | sed -n '2s/^parent //p')
fi

# The first push of a branch has only zeros, and a scheduled run nothing.
if [[ $base =~ ^[0-9a-f]+$ && $base =~ [^0] ]]; then
  for depth in --depth=2 --depth=100 --depth=2000 --unshallow; do
    if has_merge_base; then break; fi
    if ! is_shallow; then
      fetch origin "$base" || true
      break
    fi
    fetch "$depth" origin "$head" "$base" || break
  done
  if has_merge_base; then echo "since=$base" >>"$GITHUB_OUTPUT"; fi
fi

if [ "$IS_PROPOSED" = true ]; then
  has_merge_base || fail "Could not fetch the base of the pull request. The token needs contents: read."
  echo "untrusted=true" >>"$GITHUB_OUTPUT"
elif ! has_merge_base; then
  echo "There is no earlier commit to compare with, so the whole repository is linted."
fi
