"""Frozen value types. Importing them loads no third-party library."""
