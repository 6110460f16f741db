"""Rage, Precognition, Grace, by Jeff Moore."""
