"""What rulebooks that have nothing of their own to say about it can share."""
