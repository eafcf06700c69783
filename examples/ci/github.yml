# Copy to .github/workflows/claimlint.yml, and replace OWNER and COMMIT with those of claimlint's repository.
name: claimlint

on:
  pull_request:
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
