"""People, places and plots, drawn from tables."""
