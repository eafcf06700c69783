"""Codex: rollout files in their old, envelope, code-mode and paginated shapes."""

from claimlint.readers.agents.codex.rollout import CodexReader

READER = CodexReader
