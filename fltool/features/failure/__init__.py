"""What the failing tests are, and what they threw."""
