"""Campaigns: the journal, the state that it adds up to, and the moves of play."""
