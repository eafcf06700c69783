"""Claude Code: session files of every version, and the records of `--output-format stream-json`."""

from claimlint.readers.agents.claude.session import ClaudeReader

READER = ClaudeReader
