"""Random tables: reading them, drawing from them, and the English of their rows."""
