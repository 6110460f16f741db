"""Writing tables as tidy TOML."""

from collections.abc import Iterable

import tomlkit

from solo.tables.table import Row, Table


def as_toml(tables: Iterable[Table]) -> str:
    return "\n".join(map(_table, tables))


def _value(value: object) -> str:
    return str(tomlkit.item(value).as_string())


def _table(table: Table) -> str:
    head = {
        "name": table.name * (table.name != table.origin.key and not table.inner),
        "dice": table.dice,
        "uneven": table.uneven,
        "inner": table.inner,
        "extend": table.extends,
    }
    lines = [
        f"[{tomlkit.key(table.origin.key).as_string()}]",
        *(f"{key} = {_value(value)}" for key, value in head.items() if value),
    ]
    return "\n".join([*lines, "rows = [", *(f"  {_row(row, has_dice=bool(table.dice))}," for row in table.rows), "]\n"])


def _row(row: Row, *, has_dice: bool) -> str:
    roll = (
        f"<={row.high}"
        if row.low is None
        else f"{row.low}+"
        if row.high is None
        else row.low
        if row.low == row.high
        else f"{row.low}-{row.high}"
    )
    keys: dict[str, object] = {"roll": roll} if has_dice else {}
    keys |= {"text": row.text} | ({"weight": row.weight} if row.weight != 1 else {})
    keys |= {key: list(words) for key in ("tags", "when", "unless") if (words := getattr(row, key))} | dict(row.fields)
    if list(keys) == ["text"]:
        return _value(row.text)
    inline = tomlkit.inline_table()
    inline.update(keys)
    return f"{{ {inline.as_string()[1:-1]} }}"
