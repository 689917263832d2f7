"""What an issue's text says about the code."""
