"""What every generator works with."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import TYPE_CHECKING

from solo.dice.roller import Roller
from solo.rules.ruleset import Ruleset
from solo.tables.drawing import Drawer
from solo.tables.english import IT
from solo.tables.keyed import entry
from solo.tables.library import Library
from solo.tables.prose import HERO, YOU, Prose, Referent
from solo.tables.table import Row

if TYPE_CHECKING:
    from solo.tables.memory import Memory


class Setting(StrEnum):
    TOWN = "town"
    HOUSE = "house"
    WILDS = "wilds"
    UNDERGROUND = "underground"


class Storyteller:
    """`dice` throws a command's own check, and may be scripted. Every other draw is seeded, and made without repeats.

    `referents` holds whoever the current result mentions, under ids that begin with `prefix`.
    """

    def __init__(
        self, library: Library, rules: Ruleset, dice: Roller, memory: "Memory | None" = None, prefix: str = "mention"
    ) -> None:
        self.library, self.rules, self.dice, self.prefix = library, rules, dice, prefix
        self.drawer = Drawer(library, dice.fork("content"), memory)
        self.roller = self.drawer.roller
        self.referents = {HERO: YOU}

    def begin(self) -> None:
        """Start a new result. The rows that have been used stay used."""
        self.referents = {HERO: YOU}

    def enter(self, referent: Referent) -> str:
        """The id by which text can mention someone or something new."""
        id = f"{self.prefix}-{len(self.referents)}"
        self.referents[id] = referent
        return id

    @property
    def names(self) -> list[str]:
        """Of the people in the current result."""
        return [each.name for id, each in self.referents.items() if id != HERO and each.pronouns != IT]

    def draw(self, table: str, facts: Iterable[str] = (), only: Callable[[Row], object] = lambda _: True) -> Row:
        return self.drawer.draw(self.library.table(table), facts, only)

    def fill(self, row: Row, text: str | None = None, /, **bindings: str | Prose) -> Prose:
        return self.drawer.fill(row, bindings, text)

    def line(self, key: str, /, **bindings: str | Prose) -> Prose:
        """A result's first line, worded by the table `lines.first`."""
        return self.fill(entry(self.library.table("lines.first"), key), **bindings)
