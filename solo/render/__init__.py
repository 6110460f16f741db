"""Results as terminal text, Markdown and JSON."""
