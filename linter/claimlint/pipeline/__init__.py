"""From paths to reports: inputs, one pass over each log, workers, and the examples in rule files."""
