"""Cut a log down to the evidence that judging needs, so that it is fit to commit."""
