"""Java source, parsed into methods, statements and calls."""
