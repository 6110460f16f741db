"""Trouble that turns up by itself, and the countdown that brings it."""

from collections.abc import Callable, Set

from solo.dice.notation import parse
from solo.dice.roller import Roller
from solo.dice.rolling import roll
from solo.frozen import frozen, frozen_by_keyword
from solo.story.setting import is_pointed, needed
from solo.story.storyteller import Setting, Storyteller
from solo.tables.drawing import Drawer
from solo.tables.prose import Prose
from solo.tables.records import Worded, from_row
from solo.tables.rowtext import long_words


@frozen_by_keyword
class ComplicationPart(Worded):
    unchecked: str = ""


@frozen_by_keyword
class KeyedComplication(ComplicationPart):
    """One that brings back something of the sort `key`."""

    key: str


@frozen_by_keyword
class CountdownRule(Worded):
    add: int
    dice: str

    def __post_init__(self) -> None:
        parse(self.dice)
        if self.add < 1:
            raise ValueError("a step must add at least one marker")


@frozen
class Complication:
    """`unchecked` is what follows if it is ignored."""

    text: Prose
    unchecked: Prose


@frozen
class Countdown:
    """One step. `total` was rolled against `against` markers, and `markers` are left."""

    text: Prose
    dice: tuple[int, ...]
    total: int
    against: int
    markers: int
    complication: Complication | None


def draw_complication(drawer: Drawer, setting: Setting, avoiding: Set[str] = frozenset()) -> Complication:
    """If it can be helped, one with none of the words to avoid: a passing ghost would muddle a haunting."""
    if is_pointed(drawer.library, "complications"):
        return Complication(needed(drawer, "complications"), ())
    table = drawer.library.table("complications.fun")
    rows = drawer.fitting(table, [setting], lambda _: True)[0]
    apart = [row for row in rows if avoiding.isdisjoint(long_words(row.text))] if avoiding else rows
    part = from_row(ComplicationPart, drawer.fresh(apart or rows))
    return Complication(drawer.fill(part.row, {}), drawer.fill(part.row, {}, part.unchecked))


def step_countdown(
    teller: Storyteller,
    markers: int,
    setting: Setting,
    dice: Roller | None = None,
    complicate: Callable[[Setting], Complication] | None = None,
) -> Countdown:
    """Add a marker, then roll. At or under the markers, a complication comes and they are cleared.

    The teller's own dice are thrown, and any complication drawn, unless others are given.
    """
    rule = from_row(CountdownRule, teller.library.table("countdown.rule").rows[-1])
    thrown = roll(parse(rule.dice), dice or teller.dice)
    against = markers + rule.add
    if thrown.total > against:
        return Countdown(teller.line("countdown-waits"), thrown.faces, thrown.total, against, against, None)
    complication = complicate(setting) if complicate else draw_complication(teller.drawer, setting)
    return Countdown(complication.text, thrown.faces, thrown.total, against, 0, complication)
