"""The commands that this rulebook brings."""
