"""A linter for what coding agents say."""

__version__ = "0.1.0"
