# For a project with no package.json. Save it in .github/workflows/, and set SOURCE.
name: Instruction files
on: pull_request
permissions:
  contents: read
jobs:
  pull-request:
    runs-on: ubuntu-latest
    env:
      BASE: origin/${{ github.base_ref }}
      # Where you keep lint-instructions: a git URL with a tag or commit, or a tarball. Never its bare name.
      SOURCE: git+https://example.com/lint-instructions.git#TAG-OR-COMMIT
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # --since needs the merge base
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install
        run: |
          npm install --prefix "$RUNNER_TEMP/tools" "$SOURCE"
          echo "$RUNNER_TEMP/tools/node_modules/.bin" >> "$GITHUB_PATH"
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
