"""Fights, arguments and trials of craft, round by round."""
