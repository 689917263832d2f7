"""Runs the failing tests under small edits to the suspects. What comes of it is evidence, and never a proof."""
