"""Shell lines, taken apart into the simple commands that they run. Nothing is ever executed."""
