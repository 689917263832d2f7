"""What a build left behind, and the issue: one module for each format."""
