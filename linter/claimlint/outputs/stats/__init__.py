"""The outputs of `claimlint stats`: each module lays out a summary."""
