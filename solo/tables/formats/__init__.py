"""Reading the tables that people already own, as they really save them."""
