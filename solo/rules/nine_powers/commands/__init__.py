"""A command for each thing that a Nine Powers player does. Each gathers its result's JSON keys."""
