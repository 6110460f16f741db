"""The game master: running a prepared adventure, and keeping its secrets."""
