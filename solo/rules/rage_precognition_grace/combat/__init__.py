"""Fights, turn by turn, and the spells that are cast in and out of them."""
