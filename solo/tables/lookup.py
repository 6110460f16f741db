"""From what a user typed, an id or a file, to the tables that they meant."""

from pathlib import Path

from solo.errors import SoloError, Where
from solo.tables.library import Library
from solo.tables.rowtext import slots
from solo.tables.table import Table


def as_file(text: str) -> Path | None:
    """The path, if the text is written like one or names a file."""
    path = Path(text)
    if path.suffix.lower() == ".toml":
        return path
    if path.is_file() or "/" in text:
        raise SoloError("Tables are read from files that end in .toml.", "Name such a file.", Where(text))
    return None


def tables_named(library: Library, text: str, file: Path | None) -> list[Table]:
    """Those of a file, those with a stem, or the one with an id. The library must already hold the file."""
    if file:
        tables = library.file(file.stem).values()
        return [table for table in tables if table.rows[-1].origin.path.resolve() == file.resolve()]
    if table := library.find(text):
        return [table]
    return list(library.file(text).values()) or [library.table(text)]


def table_to_roll(library: Library, text: str, file: Path | None) -> Table:
    """Of several tables, the one that no other names, if there is just one such."""
    tables = tables_named(library, text, file)
    named = set()
    for table in tables if tables[1:] else ():
        for row in table.rows:
            try:
                named |= {library.find(slot.name, row.origin.stem) for slot in slots(row.text)} - {table}
            except SoloError as error:
                raise error.at(row.where()) from None
    roots = [table for table in tables if table not in named]
    if len(roots) == 1:
        return roots[0]
    mend = f"Name one: solo roll {tables[0].id}{f' --tables {text}' if file else ''}"
    raise SoloError(f"'{text}' has several tables: {', '.join(table.origin.key for table in tables)}.", mend)
