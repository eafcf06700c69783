# The hooks are verbose, or pre-commit would hide the warnings of a run that passes.

- id: claimlint
  name: claimlint
  description: Lint the agent logs that a commit adds or changes.
  entry: claimlint check --skip-unknown
  language: python
  files: \.jsonl(\.gz|\.zst)?$|(^|/)\.specstory/history/
  require_serial: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: claimlint-export
  name: claimlint (export)
  description: Add slim copies of this branch's local agent sessions to the commit.
  entry: claimlint export --stage
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"

- id: claimlint-pre-push
  name: claimlint (this branch's sessions)
  description: Lint the local agent sessions that worked on the branch being pushed, and say which of their claims it lacks.
  entry: claimlint audit --this-branch --allow-settled
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-push]
  minimum_pre_commit_version: "3.2.0"

# It runs on every commit and takes every file: deleting one can break memory, and config can add to the list.
- id: memory-check
  name: claimlint (memory)
  description: Judge what a commit adds to an agent's memory files.
  entry: claimlint memory-check --staged --skip-unknown
  language: python
  always_run: true
  require_serial: true
  verbose: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
