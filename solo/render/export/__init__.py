"""From a journal to a manuscript. Nothing here reads a table, so the same journal gives the same bytes."""
