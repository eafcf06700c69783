"""What goes in (events) and what comes out (judgements, findings and reports)."""
