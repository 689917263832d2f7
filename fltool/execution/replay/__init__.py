"""The one way to run chosen tests again: as the build launched them, and without the build tool."""
