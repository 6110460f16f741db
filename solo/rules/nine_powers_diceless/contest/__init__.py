"""Contested skill use: maneuver points, turn by turn."""
