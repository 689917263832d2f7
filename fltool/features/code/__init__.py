"""The project's code, and what its own structure and text say."""
