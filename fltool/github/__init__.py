"""The GitHub API and the Action."""
