"""The memory gate: rules for the files that an agent writes for its later sessions."""
