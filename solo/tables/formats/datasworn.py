"""Datasworn 0.0.10 and 0.1.0: the oracles of Ironsworn and Starforged."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from solo.tables.formats.dice import totals_of
from solo.tables.formats.found import Found, FoundRow, Link, Part, joined
from solo.tables.formats.words import without_markdown

PLACEHOLDER = re.compile(r"\{\{(?:text\d?|result)[:>]([^{}]*)\}\}")
MACRO = re.compile(r"\{\{\w+[:>][^{}]*\}\}")
LINK = re.compile(r"\[([^\[\]]*)\]\((?:datasworn:)?(?:id:)?([^()\s]*)\)")
# Parts a table's id from other dice to roll it with.
WITH_DICE = "\0"
MOST_ROLLS = 20
MOST_OTHER_DICE = 100


def is_datasworn(document: Any) -> bool:
    """A whole book, or a collection or a table cut out of one."""
    first = document[0] if isinstance(document, list) and document else document
    return isinstance(first, dict) and (
        "datasworn_version" in first or "oracle_type" in first or isinstance(first.get("oracles"), dict)
    )


def read_datasworn(document: Any) -> list[Found]:
    """Wherever in the document they are: under oracles, moves, assets or truths."""
    tables = [_table(data, names, number) for number, (data, names) in enumerate(_walk(document, ()))]
    by_id = {table.ids[0]: table for table in tables}
    links = [part for table in tables for row in table.rows for part in row.parts if isinstance(part, Link)]
    # Published books have links that leave out a table's innermost collection.
    shortened: dict[str, list[Found]] = {}
    for id in by_id:
        shortened.setdefault(re.sub(r"/[^/]+(/[^/]+)$", r"\1", id), []).append(by_id[id])
    for target in dict.fromkeys(link.target for link in links if link.target not in by_id):
        if len(meant := shortened.get(target, [])) == 1:
            meant[0].ids.append(target)
    for target in list(dict.fromkeys(link.target for link in links if WITH_DICE in link.target))[:MOST_OTHER_DICE]:
        id, _, dice = target.partition(WITH_DICE)
        if (table := by_id.get(id)) and (totals := totals_of(dice)):
            reached = [row for row in table.rows if row.span and (row.span[0] or 0) <= totals[-1]]
            rows = [row for row in reached if row.span and (row.span[1] or 0) >= totals[0]]
            tables.append(Found(table.name, rows, dice, [target], f"{table.key} {dice}", inner=True))
    return tables


def _walk(value: Any, names: tuple[str, ...]) -> Iterator[tuple[dict[str, Any], tuple[str, ...]]]:
    if isinstance(value, dict):
        names = (*names[-1:], value["name"]) if isinstance(value.get("name"), str) else names
        if isinstance(value.get("rows"), list):
            yield value, names
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        if isinstance(part, dict | list):
            yield from _walk(part, names)


def _table(data: dict[str, Any], names: tuple[str, ...], number: int) -> Found:
    id = str(data.get("_id") or "")
    # Names repeat, so the key is the path that the id gives below its book.
    steps = (step for step, _ in groupby(re.split("[/.]", id.rpartition(":")[2])[1:]))
    key = "-".join([step for step in steps if step not in ("oracles", "collections")] or names)
    table = Found(names[-1] if names else "table", [], str(data.get("dice") or "d100"), [id or f"#{number}"], key)
    unread = 0
    for row in (row for row in data["rows"] if isinstance(row, dict)):
        ends = row["roll"] if isinstance(row.get("roll"), dict) else row
        low, high = (re.fullmatch(r"(-?[0-9]{1,9})(?:\.0)?", str(ends.get(end))) for end in ("min", "max"))
        if low and high:
            table.rows.append(_row(row, table.ids[0]))
            table.rows[-1].span = int(low[1]), int(high[1])
        else:
            unread += ends.get("min") is not None or ends.get("max") is not None
    table.notes += [f"{unread} of its rows have no roll that can be read, and are left out"] * bool(unread)
    return table


def _words(text: str) -> str:
    return without_markdown(MACRO.sub("", LINK.sub(r"\1", text)))


def _link(target: str, inflections: str = "") -> Link:
    words = target.partition(WITH_DICE)[0].rpartition("/")[2].replace("_", " ")
    return Link(target, words, inflections=inflections, travels=True)


def _row(row: dict[str, Any], own_id: str) -> FoundRow:
    texts = {key: row[key] for key in ("text", "text2", "text3") if isinstance(row.get(key), str)}
    cells: list[list[Part]] = [[_words(text)] for text in texts.values()]
    shown = "".join(map(str, joined(cells)))
    template = row["template"] if isinstance(row.get("template"), dict) else {}
    if any(isinstance(template.get(key), str) for key in texts):
        filled = [_filled(template.get(key)) or cell for key, cell in zip(texts, cells, strict=True)]
        return FoundRow(joined(filled), shown=shown)
    text = texts.get("text", "")
    links = [Link(id, _words(label), optional=True, travels=True) for label, id in LINK.findall(text) if "oracle" in id]
    is_only_links = bool(LINK.search(text)) and not re.search(r"\w", LINK.sub("", text))
    rolls: list[list[Part]] = [[link] for link in list(_further_rolls(row, own_id)) or links * is_only_links]
    if not rolls:
        return FoundRow([shown])
    if is_only_links:
        return FoundRow(joined([joined(rolls, "; "), *cells[1:]]), shown=shown)
    lead = f"{shown} " if shown.endswith(("?", "!")) else f"{shown.rstrip('.:')}: "
    return FoundRow([lead, *joined(rolls, "; ")], shown=shown)


def _further_rolls(row: dict[str, Any], own_id: str) -> Iterator[Link]:
    for roll in row["oracle_rolls"][:MOST_ROLLS] if isinstance(row.get("oracle_rolls"), list) else ():
        if isinstance(roll, dict):
            count, target = roll.get("number_of_rolls"), str(roll.get("oracle") or own_id)
            count = min(count, MOST_ROLLS) if type(count) is int else 1
            is_unique = roll.get("duplicates", "reroll") == "reroll" and (count > 1 or target == own_id)
            target += f"{WITH_DICE}{roll['dice']}" if roll.get("dice") else ""
            yield from [_link(target, "|unique" * is_unique)] * count


def _filled(template: Any) -> list[Part]:
    pieces = PLACEHOLDER.split(template) if isinstance(template, str) else []
    return [_link(piece) if index % 2 else piece for index, piece in enumerate(pieces)]
