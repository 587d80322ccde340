# Runs every recorded case on each agent's newest release. A job fails if the agent no longer does what was recorded.
name: Drift
on:
  schedule:
    - cron: "23 4 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  record:
    strategy:
      fail-fast: false
      matrix:
        agent: [claude-code, cline, codex, copilot, droid, gemini, kilo, opencode, qwen]
    runs-on: ubuntu-latest
    timeout-minutes: 180
    env:
      AGENT: ${{ matrix.agent }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      # Ubuntu forbids them by default, and the recorder keeps each agent off the network with one.
      - name: Allow user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Record
        shell: bash # with pipefail
        run: npm run --silent record -- --agent "$AGENT" --release latest --jobs 4 2>&1 | tee "$RUNNER_TEMP/record.log"
      - name: Report the drift
        if: failure()
        run: |
          {
            echo "## $AGENT has drifted, or could not be recorded"
            echo
            echo "To store what it does now: npm run record -- --agent $AGENT --release latest --write"
            echo
            tail -n 1000 "$RUNNER_TEMP/record.log" | cut -c 1-500 | sed 's/^/    /'
          } >> "$GITHUB_STEP_SUMMARY"
