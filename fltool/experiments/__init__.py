"""Which run to make next, and what it shows: triage, and undoing parts of the change."""
