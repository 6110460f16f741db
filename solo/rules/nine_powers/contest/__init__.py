"""Contests: physical, social and crafting."""
