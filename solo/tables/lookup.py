"""From what a user typed, an id or a file, to the tables that they meant."""

import os
from pathlib import Path

from solo.errors import SoloError, Where, suggest
from solo.tables.library import ENDINGS, STANDARD_INPUT, Library
from solo.tables.rowtext import named_tables
from solo.tables.table import Table

MOST_LISTED = 40


def as_file(text: str) -> Path | None:
    """The path, if the text is written like one or names a file. A dash is standard input."""
    path = Path(text)
    if text == "-":
        return STANDARD_INPUT
    if os.path.isdir(path) and "/" in text:  # noqa: PTH112
        raise SoloError(
            "This is a folder.", "Name a file in it, or add it with --tables and name a table.", Where(text)
        )
    # An id such as `lists.text` or `loot.table` is no file unless there is one.
    return path if os.path.isfile(path) or "/" in text or path.suffix.lower() in set(ENDINGS) - {".table"} else None  # noqa: PTH113


def tables_named(library: Library, text: str, file: Path | None) -> list[Table]:
    """Those of a file, those with a stem, or the one with an id. The library must already hold the file."""
    if file:
        tables = library.file(file.stem).values()
        return [each for each in tables if each.rows[-1].origin.path.resolve() == file.resolve() and not each.inner]
    if table := library.find(text):
        return [table]
    return [each for each in library.file(text).values() if not each.inner] or [library.table(text)]


def picked(tables: list[Table], word: str, among: str) -> Table:
    """By its key, its name, its number in the file, or a part of its key that fits no other."""
    wanted, part = word.casefold(), "-".join(word.casefold().replace("_", " ").split())
    for fitting in (
        [table for table in tables if table.origin.key.casefold() == part],
        [table for table in tables if table.name.casefold() == wanted],
        tables[int(word) - 1 : int(word)] if word.isascii() and word.isdigit() and len(word) < 7 else [],
        [table for table in tables if part in table.origin.key.casefold()],
    ):
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            raise SoloError(f"'{word}' could be several tables.", f"Name one of: {_listed(fitting)}.")
    keys = [table.origin.key for table in tables]
    raise SoloError(f"'{among}' has no table '{word}'.", suggest(part, keys, f"Name one of: {_listed(tables)}."))


def table_to_roll(library: Library, text: str, file: Path | None, word: str | None) -> Table:
    """Of several tables, the one that is named, or `origin`, or the only one that no other rolls on."""
    tables = tables_named(library, text, file)
    if word:
        return picked(tables, word, text)
    if len(tables) == 1 or any(table.origin.key == "origin" for table in tables):
        return next((table for table in tables if table.origin.key == "origin"), tables[0])
    named = set()
    for table in library.file(tables[0].origin.stem).values():
        for row in table.rows:
            try:
                named |= {name.rpartition(".")[2] for name in named_tables(row.text)} - {table.origin.key}
            except SoloError as error:
                raise error.at(row.where()) from None
    if len(roots := [table for table in tables if table.origin.key not in named]) == 1:
        return roots[0]
    mend = f"Name one: solo roll {text if ' ' not in text else repr(text)} --table {tables[0].origin.key}"
    raise SoloError(f"'{text}' has several tables: {_listed(tables)}.", mend)


def _listed(tables: list[Table]) -> str:
    more = f" and {len(tables) - MOST_LISTED} more, which `solo tables list` names" * (len(tables) > MOST_LISTED)
    return ", ".join(table.origin.key for table in tables[:MOST_LISTED]) + more
