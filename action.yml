name: lint-instructions
description: Finds the instruction files that coding agents silently ignore, and shows what a change gives them.
branding:
  icon: check-circle
  color: green
inputs:
  max-warnings:
    description: Fail if there are more warnings than this. By default, only errors fail.
  config:
    description: The config file, if it is not one that is found by itself.
  lang:
    description: The language of the findings, en or ja.
  path:
    description: Where in the workspace the repository is, or is to be checked out.
    default: .
  token:
    description: Reads the repository, to check it out and to fetch the commit that a change is compared with.
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - name: See what the job has
      id: job
      shell: bash
      env:
        REPOSITORY_PATH: ${{ inputs.path }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/inspect.sh"
    - if: steps.job.outputs.needs-checkout
      uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      with:
        path: ${{ inputs.path }}
        token: ${{ inputs.token }}
        persist-credentials: false
    - if: steps.job.outputs.needs-node
      uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
      with:
        node-version: 24
        package-manager-cache: false
    # The repository's own copy is never run: a pull request could have replaced it.
    - name: Build lint-instructions
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action/build.sh"
    - name: Find the base
      id: base
      shell: bash
      working-directory: ${{ inputs.path }}
      env:
        TOKEN: ${{ inputs.token }}
        BASE_SHA: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        IS_PROPOSED: ${{ github.event.pull_request != null || github.event.merge_group != null }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/find-base.sh"
    - name: Lint
      shell: bash
      working-directory: ${{ inputs.path }}
      env:
        SINCE: ${{ steps.base.outputs.since }}
        UNTRUSTED: ${{ steps.base.outputs.untrusted }}
        MAX_WARNINGS: ${{ inputs.max-warnings }}
        CONFIG: ${{ inputs.config }}
        REPORT_LANG: ${{ inputs.lang }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/lint.sh"
