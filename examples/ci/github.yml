# Copy to .github/workflows/claimlint.yml, and replace OWNER and COMMIT with those of claimlint's repository.
name: claimlint

on:
  pull_request:
    # The gate also runs again when the description or the labels change.
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]
  push:
    branches: [main]
  workflow_dispatch:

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
          allow-settled: true
          baseline: claimlint-baseline.json
          accept-label: claimlint-accepted
