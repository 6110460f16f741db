"""Tables used for looking things up rather than for rolling."""

from collections.abc import Mapping

from solo.errors import SoloError
from solo.tables.rowtext import slots, split
from solo.tables.table import Row, Table


def variants(table: Table, key: str | int) -> list[Row]:
    """The rows with this `key`, of which there must be one."""
    if rows := [row for row in table.rows if row.fields.get("key") == key]:
        return rows
    raise SoloError(f"No row has the key '{key}'.", "Add one.", table.origin.where())


def entry(table: Table, key: str | int) -> Row:
    """The last row with this `key`, so that a pack which extends the table overrides it."""
    return variants(table, key)[-1]


def worded(table: Table, key: str, words: Mapping[str, object]) -> str:
    """That row's text, with these words in its slots just as they are."""
    row = entry(table, key)
    for slot in slots(row.text):
        if slot.name not in words:
            raise SoloError(
                f"{{{slot.name}}} is not given to this row.", f"Use only: {', '.join(words) or 'words'}.", row.where()
            )
    return "".join(part if isinstance(part, str) else str(words[part.name]) for part in split(row.text))
