"""What the tests ran."""
