# One gate for a whole organisation. Keep this file in a shared repository, as .github/workflows/claimlint.yml,
# and replace OWNER and COMMIT with those of claimlint's repository. Each repository then needs only:
#
#   on:
#     pull_request:
#       types: [opened, synchronize, reopened, edited, labeled, unlabeled]
#   permissions:
#     contents: read
#   jobs:
#     claimlint:
#       uses: YOUR-ORG/SHARED-REPOSITORY/.github/workflows/claimlint.yml@main
name: claimlint

on:
  workflow_call:
    inputs:
      paths:
        description: Files and folders to lint, one to a line.
        type: string
        default: .
      git-ref:
        description: The branch that holds the logs, if they are not in the checkout.
        type: string
        default: ""
      baseline:
        description: The file of accepted findings.
        type: string
        default: claimlint-baseline.json

permissions:
  contents: read

jobs:
  claimlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/claimlint@COMMIT # zizmor: ignore[unpinned-uses]
        with:
          paths: ${{ inputs.paths }}
          git-ref: ${{ inputs.git-ref }}
          baseline: ${{ inputs.baseline }}
          # The organisation's policy, which callers cannot change.
          fail-on: error
          allow-settled: true
          accept-label: claimlint-accepted
          no-quotes: true
