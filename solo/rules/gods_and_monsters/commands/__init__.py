"""The commands that belong to Gods & Monsters."""
