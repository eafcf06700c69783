"""Pick what in the ledger bears on a claim, and give it as plain facts. Nothing here decides."""
