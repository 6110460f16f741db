"""The rulebooks, behind one protocol."""
