"""Each agent's log format, turned into the events of `claimlint.model.events`."""
