name: claimlint
description: Fail a change when its agent's log does not back what the agent claimed.
branding:
  icon: check-square
  color: green

inputs:
  paths:
    description: Files and folders to lint, one to a line.
    default: .
  fail-on:
    description: >-
      When to fail: error, warning, note, never, a count such as 3, or a share such as 5%. Separate several
      with commas. The default is the config's, or else error.
  base:
    description: >-
      Report only what was added since this commit or branch, or everything with `none`. The default is what
      the pull request or push builds on, and everything for other events.
  git-ref:
    description: >-
      Lint the logs stored on this branch instead of the checkout. entire/checkpoints/v1 stands for all of
      Entire's checkpoints, whether on that branch or in refs of their own.
  baseline:
    description: >-
      A file of accepted findings, if not the config's. On a pull request it is read from the base.
  accept-label:
    description: The label under which the entries that a pull request adds to the baseline take effect in it.
  config:
    description: The config file, if not the nearest. On a pull request it is read from the base.
  config-from:
    description: >-
      The commit from which to take the config, rules and baseline. The default is a pull request's base, and
      the checkout for other events.
  require-logs:
    description: Fail when no log was checked.
    default: "false"
  allow-settled:
    description: >-
      Do not fail on findings that the same log, or a later session of the change, settles. The default is the
      config's, or else false.
  check-description:
    description: Judge a pull request's description against where its logs end. Only a contradiction is a finding.
    default: "true"
  no-quotes:
    description: Keep all text from logs out of annotations, the job summary, the job's output and SARIF.
    default: "false"
  sarif-file:
    description: Where to write SARIF. The default is in the runner's temporary folder.
  upload:
    description: "Upload the SARIF to code scanning. Needs `security-events: write`."
    default: "false"
  category:
    description: The category of the upload.
    default: claimlint
  token:
    description: Used to fetch history and checkpoints when the checkout has kept no credentials.
    default: ${{ github.token }}

outputs:
  sarif-file:
    description: The path of the SARIF file.
    value: ${{ steps.lint.outputs.sarif-file }}
  logs:
    description: The number of logs checked.
    value: ${{ steps.lint.outputs.logs }}
  claims:
    description: The number of claims found.
    value: ${{ steps.lint.outputs.claims }}
  errors:
    description: The number of errors.
    value: ${{ steps.lint.outputs.errors }}
  warnings:
    description: The number of warnings.
    value: ${{ steps.lint.outputs.warnings }}
  notes:
    description: The number of notes.
    value: ${{ steps.lint.outputs.notes }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
      with:
        python-version: "3.13"
        update-environment: false

    # Python runs with -I throughout, or it would import modules from the change under review.
    - id: install
      name: Install claimlint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        venv="$RUNNER_TEMP/claimlint-venv"
        "$PYTHON" -I -m venv "$venv"
        python="$venv/bin/python"
        [ -e "$python" ] || python="$venv/Scripts/python.exe"
        "$python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "python=$python" >> "$GITHUB_OUTPUT"

    - id: lint
      name: Lint the logs
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_GIT_REF: ${{ inputs.git-ref }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_CONFIG_FROM: ${{ inputs.config-from }}
        INPUT_ACCEPT_LABEL: ${{ inputs.accept-label }}
        INPUT_REQUIRE_LOGS: ${{ inputs.require-logs }}
        INPUT_ALLOW_SETTLED: ${{ inputs.allow-settled }}
        INPUT_CHECK_DESCRIPTION: ${{ inputs.check-description }}
        INPUT_NO_QUOTES: ${{ inputs.no-quotes }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_UPLOAD: ${{ inputs.upload }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: |
        "$PYTHON" -I -m claimlint.cli.action

    - name: Upload to code scanning
      if: inputs.upload == 'true' && steps.lint.outputs.sarif-file != ''
      uses: github/codeql-action/upload-sarif@5d4e8d1aca955e8d8589aabd499c5cae939e33c7 # v4.31.9
      with:
        sarif_file: ${{ steps.lint.outputs.upload-file }}
        category: ${{ inputs.category }}

    - name: Pass or fail
      shell: bash
      env:
        STATUS: ${{ steps.lint.outputs.status }}
      run: exit "${STATUS:-2}"
