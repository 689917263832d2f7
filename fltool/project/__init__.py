"""The user's repository: its layout, git, the change as hunks, Java source and edits to it."""
