"""Where templates are looked for before the built-in ones. It is apart so that setting it does not import Jinja."""

from pathlib import Path

folders: list[Path] = []
