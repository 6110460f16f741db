"""Finding the faults that only show when rows are filled in: unknown references and endless cycles."""

from collections.abc import Iterator

from solo.errors import SoloError, suggest
from solo.tables.drawing import bound_name
from solo.tables.library import Library
from solo.tables.rowtext import Slot, slots
from solo.tables.table import Row, Table

# What a generator may bind in any file. A scheme's rows may also mention whatever has a `key` in its own file.
STOCK_NAMES = (
    "hero", "person", "patron", "foe", "rival", "schemer", "host", "local",
    "prize", "here", "goal", "culprit", "time", "cover", "thing",
)  # fmt: skip


def bindable(library: Library, stem: str) -> list[str]:
    """The names that rows of this file may mention, unless the file has a table of that name."""
    tables = library.inspect(stem)[0]
    rows = [row for table in tables.values() for row in table.rows]
    given = [name for row in rows if isinstance(names := row.fields.get("given"), list) for name in names]
    keys = [*(row.fields.get("key") for row in rows), *given]
    return list(dict.fromkeys(name for name in (*STOCK_NAMES, *keys) if isinstance(name, str) and name not in tables))


def file_faults(library: Library, stem: str) -> list[SoloError]:
    tables, faults = library.inspect(stem)
    if faults:
        return faults
    names = bindable(library, stem)
    found = [fault for table in tables.values() for row in table.rows for fault in _row_faults(library, row, names)]
    return found or list(_cycle_faults(library, list(tables.values())))


def _row_faults(library: Library, row: Row, names: list[str]) -> Iterator[SoloError]:
    for text in row.texts():
        try:
            has_subject = False
            for slot in slots(text):
                has_subject = has_subject or bool(slot.name) or slot.keeps is not None
                if not has_subject:
                    raise SoloError(f"{{:{slot.verb}}} has no subject before it.", f"Write {{someone:{slot.verb}}}.")
                _check_slot(library, slot, row.origin.stem, names)
        except SoloError as error:
            yield error.at(row.where(text))


def _check_slot(library: Library, slot: Slot, stem: str, names: list[str]) -> None:
    for name in slot.keeps or ():
        library.table(name, stem)
    if slot.keeps is not None or slot.name in library.kept_names(stem):
        return
    if slot.dice is not None or not slot.name or bound_name(slot)[0] in names:
        return
    table = library.find(slot.name, stem)
    if table is None:
        forms = [f"{name}.{form}" for name in names for form in ("name", "they", "them", "their")]
        raise library.unknown(slot.name, stem, [*names, *forms])
    tags = list(dict.fromkeys(tag for row in table.rows for tag in row.tags))
    if slot.tag and slot.tag not in tags:
        mend = suggest(slot.tag, tags, "Tag a row, or leave the tag out.")
        raise SoloError(f"No row of {table.id} has the tag '{slot.tag}'.", mend)


def _cycle_faults(library: Library, tables: list[Table]) -> Iterator[SoloError]:
    """A table may name itself, as long as some row of it comes to an end."""
    needs: dict[Table, list[list[Table]]] = {}
    waiting = list(tables)
    while waiting:
        if (table := waiting.pop()) not in needs:
            needs[table] = [_named_tables(library, row) for row in table.rows]
            waiting += [named for row in needs[table] for named in row]
    endless = dict(needs)
    while ending := [table for table, rows in endless.items() if any(endless.keys().isdisjoint(row) for row in rows)]:
        for table in ending:
            del endless[table]
    reported: set[Table] = set()
    for table in (table for table in tables if table in endless):
        path = [table]
        while path[-1] not in path[:-1]:
            path.append(next(named for named in endless[path[-1]][0] if named in endless))
        if reported.isdisjoint(path):
            what = f"It is in an endless cycle: {' -> '.join(step.id for step in path)}."
            yield SoloError(what, "Give one of these tables a row that names none of them.", table.origin.where())
        reported.update(path)


def _named_tables(library: Library, row: Row) -> list[Table]:
    try:
        found = [library.find(slot.name, row.origin.stem) for slot in slots(row.text) if slot.dice is None]
    except SoloError:
        # The fault lies in another file, and is reported when that file is checked.
        return []
    return [table for table in found if table]
