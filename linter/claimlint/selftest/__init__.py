"""Run the examples in rule files.

The module named after a rule folder offers `failures(table, book)`: a sentence for each failing example
of one whole file. It may also offer `problems(table, book)`: a sentence for each mistake that the folder's
schema cannot express. A user's file with a problem does not load.
"""
