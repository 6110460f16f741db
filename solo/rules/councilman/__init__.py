"""An untitled game of 2d8 and Advantage, by Aaron Councilman."""
