"""Seeding faults."""
