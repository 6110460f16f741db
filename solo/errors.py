"""The one kind of error that users see: where, what, and how to mend it."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Where:
    """A spot in a user's file, as exactly as it is known."""

    file: str = ""
    line: int | None = None
    table: str = ""
    row: int | None = None

    def __str__(self) -> str:
        parts = (
            self.file,
            self.line and f"line {self.line}",
            self.table and f"table {self.table}",
            self.row and f"row {self.row}",
        )
        return ", ".join(part for part in parts if part)


class SoloError(Exception):
    """A refusal. `what` names the cause and `mend` the way out, each in whole sentences."""

    def __init__(self, what: str, mend: str, where: Where | None = None) -> None:
        super().__init__(what, mend, where)
        self.what, self.mend, self.where = what, mend, where

    def __str__(self) -> str:
        return f"{f'{self.where}: ' if self.where else ''}{self.what} {self.mend}"

    def at(self, where: Where) -> "SoloError":
        """The same error, placed, unless it already knows a place."""
        return self if self.where else SoloError(self.what, self.mend, where)


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """What was probably meant, if anything is close."""
    import difflib

    spelled = {name.casefold(): name for name in known}
    matches = difflib.get_close_matches(word.casefold(), spelled, 1, cutoff)
    return spelled[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A mend for a mistyped word: the nearest match, else `otherwise`, else all the choices."""
    choices = list(known)
    if match := nearest(word, choices):
        return f"Did you mean '{match}'?"
    return otherwise or f"Use one of: {', '.join(choices)}."
