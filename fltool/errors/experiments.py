"""Proving a cause."""
