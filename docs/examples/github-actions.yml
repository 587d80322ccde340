# For a project whose package.json has lint-instructions. Save it in .github/workflows/.
name: Instruction files
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  pull-request:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    env:
      BASE: origin/${{ github.base_ref }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # --since needs the merge base
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install
        run: |
          npm ci
          echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"
      - name: Lint
        run: lint-instructions --since "$BASE" --format github
      - name: Write the job summary
        if: ${{ !cancelled() }}
        run: |
          {
            lint-instructions --since "$BASE" --format markdown || [ $? = 1 ]
            echo
            lint-instructions loads --since "$BASE" --format markdown
          } >> "$GITHUB_STEP_SUMMARY"

  # Leave this job out if the repository has no code scanning.
  code-scanning:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read # in a private repository
      security-events: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install
        run: npm ci
      - name: Lint
        run: node_modules/.bin/lint-instructions --format sarif --output-file instructions.sarif
      - if: ${{ !cancelled() && hashFiles('instructions.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: instructions.sarif
