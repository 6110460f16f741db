"""What the play shell hands to the commands that it runs, and gets back from them."""

from pathlib import Path
from typing import Any

import click


class Listener:
    """`faces` are the player's own dice, if they roll them: at first none, so that the command says which it needs.

    `session` is the number of this sitting, which is logged with its first command: only looking in changes nothing.
    """

    def __init__(self, folder: Path, *, plain: bool) -> None:
        self.folder, self.plain = folder, plain
        self.session = 0
        self.faces: list[int] | None = None
        self.result: dict[str, Any] | None = None
        self.has_moved = False


def listener() -> Listener | None:
    context = click.get_current_context(silent=True)
    return context.find_object(Listener) if context else None


def publish(view: dict[str, Any] | None) -> None:
    """The command's own JSON object, for `solo play --json`."""
    if shell := listener():
        shell.result = view
