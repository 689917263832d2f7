"""Running tests again."""
