"""Splitting a row's text into words and slots. It is done once for each row, and nothing is ever run as code."""

import re
from functools import lru_cache

from solo.dice.notation import Expression, looks_like_dice, parse
from solo.errors import SoloError, suggest
from solo.frozen import frozen
from solo.tables.prose import INFLECTIONS, REPLACING

COUNTED = "counted"
UNIQUE = "unique"
AFTER_A_BAR = (*INFLECTIONS, COUNTED, UNIQUE)
PIECE = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
SLOT = re.compile(r"(?P<name>[^#:]*)(?:#(?P<tag>[^#:]+))?(?::(?P<verb>[\w']+))?")


@frozen
class Slot:
    """`{name#tag:verb|inflection}`. Whether the name is a table or someone bound is settled when it is filled.

    `{name=table}` `keeps` a roll on each of its tables under the name, and `{name=}` forgets what was last kept.
    """

    name: str
    tag: str = ""
    verb: str = ""
    inflections: tuple[str, ...] = ()
    dice: Expression | None = None
    keeps: tuple[str, ...] | None = None


@lru_cache(maxsize=20_000)
def split(text: str) -> tuple[str | Slot, ...]:
    parts: list[str | Slot] = []
    position = 0
    for piece in PIECE.finditer(text):
        parts.append(text[position : piece.start()])
        position = piece.end()
        if piece[1] is not None:
            parts.append(_slot(piece[1]))
        elif len(piece[0]) == 2:
            parts.append(piece[0][0])
        else:
            near = text[max(0, piece.start() - 15) : piece.end() + 15]
            raise SoloError(f"A brace has no partner in '{near}'.", f"Add one, or write {piece[0] * 2} for a brace.")
    return tuple(part for part in (*parts, text[position:]) if part)


def slots(text: str) -> list[Slot]:
    return [part for part in split(text) if isinstance(part, Slot)]


def named_tables(text: str) -> list[str]:
    """Every name in the text that may be a table's."""
    return [
        name
        for slot in slots(text)
        if slot.dice is None
        for name in (slot.keeps if slot.keeps is not None else [slot.name])
        if name
    ]


def _slot(inside: str) -> Slot:
    head, *inflections = (part.strip() for part in inside.split("|"))
    name, equals, tables = head.partition("=")
    if equals and not inflections:
        return Slot(name.strip(), keeps=tuple(filter(None, map(str.strip, tables.split(",")))))
    for inflection in inflections:
        if inflection not in AFTER_A_BAR and not REPLACING.fullmatch(inflection):
            raise SoloError(f"'|{inflection}' is not an inflection.", suggest(inflection, AFTER_A_BAR))
    if looks_like_dice(head):
        return Slot(head, inflections=tuple(inflections), dice=parse(head))
    match = SLOT.fullmatch(head)
    if not match or not (match["name"] or match["verb"]):
        raise SoloError(
            f"{{{inside}}} is not a slot.", "Write {table}, {2d6} or {person.they:verb}, or {{ for a brace."
        )
    return Slot(match["name"].strip(), (match["tag"] or "").strip(), match["verb"] or "", tuple(inflections))


def long_words(text: str) -> list[str]:
    """The words outside a text's slots that are long enough to say what it is about."""
    return re.findall(r"[a-z]{4,}", re.sub(r"\{.*?\}", "", text.lower()))
