# Claude works on an issue labelled "claude", and its job fails when its log does not back what it reported.
# Copy to .github/workflows/claude.yml, and replace OWNER and COMMIT with those of claimlint's repository.
name: claude

on:
  issues:
    types: [labeled]

permissions: {}

jobs:
  claude:
    if: github.event.label.name == 'claude'
    runs-on: ubuntu-latest
    permissions:
      contents: write
      issues: write
      pull-requests: write
      id-token: write
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          # Claude's action fetches the branch that it is to work on.
          persist-credentials: true
      - id: claude
        uses: anthropics/claude-code-action@24dcd50c0568f0fc9e9211213a4fd2d9eb15c4e0 # v1.0.200
        with:
          anthropic_api_key: ${{ secrets.ANTHROPIC_API_KEY }}
      # There is no log when the action found that the event was not for it.
      - if: steps.claude.outputs.execution_file != ''
        uses: OWNER/claimlint@COMMIT # zizmor: ignore[unpinned-uses]
        with:
          paths: ${{ steps.claude.outputs.execution_file }}
          # Not from the checkout, which the agent could edit.
          config-from: ${{ github.sha }}
          allow-settled: true
          require-logs: true
