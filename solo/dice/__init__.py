"""The roller, dice notation and exact odds."""
