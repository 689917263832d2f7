"""Labelled bugs, as they are stored."""
