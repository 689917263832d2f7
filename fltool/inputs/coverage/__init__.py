"""Coverage reports of other tools."""
