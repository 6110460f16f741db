"""Datasworn 0.0.10 and 0.1.0: the oracles of Ironsworn and Starforged."""

import re
from collections.abc import Iterator
from typing import Any

from solo.tables.formats.found import Found, FoundRow, Link, Part, joined
from solo.tables.formats.words import without_markdown

PLACEHOLDER = re.compile(r"\{\{text\d?[:>]([^{}]*)\}\}")
MACRO = re.compile(r"\{\{\w+[:>][^{}]*\}\}")
LINK = re.compile(r"\[([^\[\]]*)\]\((?:datasworn:)?(?:id:)?([^()\s]*)\)")
MOST_ROLLS = 20


def read_datasworn(document: Any) -> list[Found]:
    """Wherever in the document they are: under oracles, moves, assets or truths."""
    return [table for data, names in _walk(document, ()) if (table := _table(data, names)).rows]


def _walk(value: Any, names: tuple[str, ...]) -> Iterator[tuple[dict[str, Any], tuple[str, ...]]]:
    if isinstance(value, dict):
        names = (*names, value["name"]) if isinstance(value.get("name"), str) else names
        if isinstance(value.get("rows"), list):
            yield value, names
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        if isinstance(part, dict | list):
            yield from _walk(part, names)


def _table(data: dict[str, Any], names: tuple[str, ...]) -> Found:
    id, name = str(data.get("_id") or ""), names[-1] if names else "table"
    # Names repeat, so the key is the path that the id gives below its book.
    path = [step for step in re.split("[/.]", id.rpartition(":")[2])[1:] if step not in ("oracles", "collections")]
    table = Found(
        name, [], str(data.get("dice") or "d100"), [id or f"unnamed {len(names)} {name}"], "-".join(path or names[-2:])
    )
    for row in (row for row in data["rows"] if isinstance(row, dict)):
        ends = row.get("roll") if isinstance(row.get("roll"), dict) else row
        if ends and type(ends.get("min")) is int and type(ends.get("max")) is int:
            table.rows.append(_row(row, table.ids[0]))
            table.rows[-1].span = ends["min"], ends["max"]
    return table


def _words(text: str) -> str:
    return without_markdown(MACRO.sub("", LINK.sub(r"\1", text)))


def _row(row: dict[str, Any], own_id: str) -> FoundRow:
    texts = {key: row[key] for key in ("text", "text2", "text3") if isinstance(row.get(key), str)}
    words = joined([[_words(text)] for text in texts.values()])
    template = row["template"] if isinstance(row.get("template"), dict) else {}
    if any(isinstance(template.get(key), str) for key in texts):
        cells: list[list[Part]] = [
            _filled(template[key]) if isinstance(template.get(key), str) else [_words(text)]
            for key, text in texts.items()
        ]
        return FoundRow(joined(cells), shown="".join(map(str, words)))
    rolls: list[list[Part]] = []
    for roll in row["oracle_rolls"] if isinstance(row.get("oracle_rolls"), list) else ():
        if isinstance(roll, dict):
            count, target = roll.get("number_of_rolls"), str(roll.get("oracle") or own_id)
            is_unique = target == own_id or (roll.get("duplicates", "reroll") == "reroll" and count not in (1, None))
            link = Link(target, target.rpartition("/")[2].replace("_", " "), inflections="|unique" * is_unique)
            rolls += [[link] for _ in range(min(count, MOST_ROLLS) if type(count) is int else 1)]
    text = texts.get("text", "")
    is_only_links = bool(LINK.search(text)) and not LINK.sub("", text).strip(" +,&;▶>")
    if not rolls and is_only_links:
        rolls = [[Link(found[2], found[1], optional=True)] for found in LINK.finditer(text) if "oracle" in found[2]]
    if not rolls:
        return FoundRow(words)
    shown = "".join(map(str, words))
    return FoundRow([*[f"{shown.rstrip('.:')}: "] * (not is_only_links), *joined(rolls, "; ")], shown=shown)


def _filled(template: str) -> list[Part]:
    pieces = PLACEHOLDER.split(template)
    return [
        Link(piece, piece.rpartition("/")[2].replace("_", " ")) if index % 2 else piece
        for index, piece in enumerate(pieces)
    ]
