"""The places that every generator shares."""

from collections.abc import Sequence

from solo.errors import SoloError, suggest
from solo.frozen import frozen, frozen_by_keyword
from solo.story.setting import is_town_off, needed, pointed_words
from solo.story.storyteller import Setting, Storyteller
from solo.tables.library import Library
from solo.tables.prose import Prose, Referent
from solo.tables.records import Worded, from_row
from solo.tables.table import Row

SHARED_PLACES = "places.kinds"
OTHER_WORDS = {"wild": "wilds", "tavern": "inn", "pub": "inn", "store": "shop"}


@frozen_by_keyword
class PlacePart(Worded):
    """`key` is its kind, and `keeper` the trade of whoever runs it."""

    key: str
    name: str
    at: str = "at"
    keeper: str = ""


@frozen
class Spot:
    """A place that text can mention by `id`. Its kind and its setting are its `facts`."""

    id: str
    name: str
    kind: str
    description: Prose
    keeper: str
    facts: tuple[str, ...]


def kinds(library: Library) -> list[str]:
    """Every kind of place and every setting."""
    rows = library.table(SHARED_PLACES).rows
    return list(dict.fromkeys(word for row in rows for word in _facts(row)))


def kind_named(library: Library, word: str) -> str:
    known, lower = kinds(library), word.casefold()
    if (kind := lower if lower in known else OTHER_WORDS.get(lower)) in known:
        return str(kind)
    raise SoloError(f"There is no kind of place '{word}'.", suggest(word, known))


def draw_spot(teller: Storyteller, among: Sequence[str]) -> Spot:
    """A place of one of these kinds or settings."""
    if is_town_off(teller.library):
        needed(teller.drawer, "places")
        return named_place(teller, pointed_words(teller.drawer, "places"))
    part = from_row(PlacePart, teller.draw(SHARED_PLACES, only=lambda row: not set(among).isdisjoint(_facts(row))))
    id = teller.enter(Referent(part.name, part.name, at=part.at))
    keeper = part.keeper or ("innkeeper" if part.key == "inn" else "")
    return Spot(id, part.name, part.key, teller.fill(part.row), keeper, _facts(part.row))


def named_spot(teller: Storyteller, text: str) -> Spot:
    """A place of the kind that the text names, or else one of the user's own by that name."""
    if text.casefold() in (*kinds(teller.library), *OTHER_WORDS):
        return draw_spot(teller, [kind_named(teller.library, text)])
    return named_place(teller, text)


def named_place(teller: Storyteller, name: str) -> Spot:
    return Spot(teller.enter(Referent(name, name)), name, "", (), "", (Setting.TOWN,))


def _facts(row: Row) -> tuple[str, ...]:
    return (str(row.fields.get("key")), *row.tags)
