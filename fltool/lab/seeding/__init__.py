"""Makes simulated training cases: one fault at a time is seeded into a copy of a project with green tests."""
