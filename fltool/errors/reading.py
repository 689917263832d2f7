"""Reading a build."""
