"""Trouble that turns up by itself, and the countdown that brings it."""

from solo.dice.notation import parse
from solo.dice.rolling import roll
from solo.errors import SoloError
from solo.frozen import frozen, frozen_by_keyword
from solo.story.storyteller import Setting, Storyteller
from solo.tables.drawing import Drawer
from solo.tables.prose import Prose
from solo.tables.records import Worded, from_row


@frozen_by_keyword
class ComplicationPart(Worded):
    unchecked: str


@frozen_by_keyword
class CountdownRule(Worded):
    add: int
    dice: str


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


def draw_complication(drawer: Drawer, setting: Setting) -> Complication:
    part = from_row(ComplicationPart, drawer.draw(drawer.library.table("complications.fun"), [setting]))
    return Complication(drawer.fill(part.row, {}), drawer.fill(part.row, {}, part.unchecked))


def step_countdown(teller: Storyteller, markers: int, setting: Setting) -> Countdown:
    """Add a marker, then roll. At or under the markers, a complication comes and they are cleared."""
    rule = from_row(CountdownRule, teller.library.table("countdown.rule").rows[-1])
    try:
        thrown = roll(parse(rule.dice), teller.dice)
    except SoloError as error:
        raise error.at(rule.row.where()) from None
    against = markers + rule.add
    if thrown.total > against:
        return Countdown(teller.line("countdown-waits"), thrown.faces, thrown.total, against, against, None)
    complication = draw_complication(teller.drawer, setting)
    return Countdown(complication.text, thrown.faces, thrown.total, against, 0, complication)
