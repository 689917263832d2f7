"""One ranking, rendered in each output format."""
