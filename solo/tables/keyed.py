"""Tables used for looking things up rather than for rolling."""

from solo.errors import SoloError
from solo.tables.table import Row, Table


def variants(table: Table, key: str | int) -> list[Row]:
    """The rows with this `key`, of which there must be one."""
    if rows := [row for row in table.rows if row.fields.get("key") == key]:
        return rows
    raise SoloError(f"No row has the key '{key}'.", "Add one.", table.origin.where())


def entry(table: Table, key: str | int) -> Row:
    """The last row with this `key`, so that a pack which extends the table overrides it."""
    return variants(table, key)[-1]
