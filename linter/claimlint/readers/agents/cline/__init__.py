"""Cline, and Roo Code, which began as a fork of it. Each of the files that they keep has a reader."""
