"""The GitHub Action's own scripts. They are no part of the wheel."""
