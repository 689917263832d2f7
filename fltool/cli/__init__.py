"""Flags, exit codes and progress. Heavy imports wait until a command needs them."""
