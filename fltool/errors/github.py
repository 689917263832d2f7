"""GitHub and the Action."""
