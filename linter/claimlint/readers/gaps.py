"""Why a log may lack some of its session: the reasons that readers give in a Gap event."""

CONTINUED = "the log continues a session whose start it does not hold"
COMPACTED = "the log starts after a compaction"
UNREADABLE = "a line of the log could not be read"
