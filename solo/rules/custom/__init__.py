"""A player's own game, read from a TOML file."""
