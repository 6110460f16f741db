"""Fights, and the contests that are played like them."""
