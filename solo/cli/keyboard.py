"""Where the shell's lines come from."""

import sys
from typing import Protocol, TextIO

from solo.campaign.campaign import Campaign
from solo.cli.typed import readable


class Interrupted(Exception):
    """Ctrl-C, or with `is_end` Ctrl-D. `text` is what had been typed."""

    def __init__(self, text: str = "", *, is_end: bool = False) -> None:
        self.text, self.is_end = text, is_end


class Keyboard(Protocol):
    def read(self, prompt: str) -> str: ...

    def know(self, campaign: Campaign, status: str) -> None:
        """For completion and the status line."""


class PlainKeyboard:
    """Whole lines, from a pipe or for a screen reader. A pipe shows no prompt."""

    def __init__(self, lines: TextIO, *, echoes: bool) -> None:
        self.lines, self.echoes = lines, echoes

    def read(self, prompt: str) -> str:
        try:
            sys.stdout.write(prompt * self.echoes)
            sys.stdout.flush()
            line = self.lines.readline()
        except KeyboardInterrupt:
            sys.stdout.write("\n" * self.echoes)
            raise Interrupted from None
        if not line:
            sys.stdout.write("\n" * self.echoes)
            raise Interrupted(is_end=True)
        return readable(line).rstrip("\r\n")

    def know(self, campaign: Campaign, status: str) -> None:
        """A plain shell prints the status with the moves."""
