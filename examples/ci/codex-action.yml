# Codex does a task, and its job fails when its log does not back what it reported.
# Copy to .github/workflows/codex.yml, and replace OWNER and COMMIT with those of claimlint's repository.
name: codex

on: workflow_dispatch

permissions:
  contents: read

jobs:
  codex:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      # The action has no output for its log, which Codex keeps in its home folder.
      - run: mkdir "$RUNNER_TEMP/codex-home"
      - uses: openai/codex-action@e0fdf01220eb9a88167c4898839d273e3f2609d1 # v1.8
        with:
          openai-api-key: ${{ secrets.OPENAI_API_KEY }}
          codex-home: ${{ runner.temp }}/codex-home
          prompt: Fix the failing tests.
      - uses: OWNER/claimlint@COMMIT # zizmor: ignore[unpinned-uses]
        with:
          paths: ${{ runner.temp }}/codex-home/sessions
          # Not from the checkout, which the agent could edit.
          config-from: ${{ github.sha }}
          allow-settled: true
          require-logs: true
      # Steps that push the work, or post the answer, go here: they run only if the gate has passed.
