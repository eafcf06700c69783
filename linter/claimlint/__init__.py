"""A linter for what coding agents say."""
