"""Rolls, odds and tables as other programs and the templates see them."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from solo.dice.odds import Odds
from solo.dice.rolling import Roll, Thrown
from solo.tables.rolling import TableRoll
from solo.tables.table import Row, Table

View = dict[str, Any]


def dice_json(expression: str, roll: Roll, seed: str) -> View:
    return {"text": str(roll.total), "expression": expression, **_thrown(roll), "seed": seed}


def table_roll_json(result: TableRoll, seed: str) -> View:
    return {"text": result.text, "table": result.table, **(_thrown(result.roll) if result.roll else {}), "seed": seed}


def labelled(odds: Odds) -> dict[str, Fraction]:
    """By total. The last of an endless list is written `19+`."""
    last = max(odds.ways)
    return {f"{total}{'+' * (odds.endless and total == last)}": chance for total, chance in odds.chances().items()}


def odds_json(chances: Mapping[str, Fraction]) -> View:
    return {"odds": {label: f"{chance.numerator}/{chance.denominator}" for label, chance in chances.items()}}


def odds_lines(chances: Mapping[str, Fraction]) -> list[View]:
    """`share` is of the likeliest outcome's chance, for the length of a bar."""
    likeliest, at_least, lines = max(chances.values()), Fraction(1), []
    for label, chance in chances.items():
        share = float(chance / likeliest)
        lines.append(
            {
                "label": label,
                "chance": _percent(chance),
                "at_least": _percent(at_least),
                "exact": str(chance),
                "share": share,
            }
        )
        at_least -= chance
    return lines


def shown(row: Row) -> str:
    """A row as its author wrote it: in its own words if it was imported with links, and with single braces."""
    bare = re.sub(r"\{\{|\}\}", "", row.text)
    return str(row.fields.get("shown") or (row.text if "{" in bare else re.sub(r"([{}])\1", r"\1", row.text)))


def dice_line(expression: str, roll: Roll) -> str:
    """Just what dice.txt.j2 prints on a pipe, which for a long run of rolls would take most of the time."""
    working = "".join([part if isinstance(part, str) else f"[{' '.join(map(_face, part))}]" for part in roll.working])
    return f"{expression} = {roll.total}   {working}\n"


def _face(die: Thrown) -> str:
    faces = (
        "-0+"[die.value + 1]
        if die.die == "dF"
        else str(die.faces[0])
        if len(die.faces) == 1
        else ("!" if die.exploded else ",").join(map(str, die.faces))
    )
    return faces if die.kept else f"({faces})"


def table_json(table: Table) -> View:
    rows = [
        {"min": row.low, "max": row.high, "text": shown(row)}
        if table.dice
        else {"min": number, "max": number, "text": shown(row)}
        for number, row in enumerate(table.rows, 1)
    ]
    return {"id": table.id, "name": table.name, "dice": table.dice, "rows": rows}


def _thrown(roll: Roll) -> View:
    return {"total": roll.total, "dice": list(roll.faces)}


def _percent(chance: Fraction) -> str:
    """Never rounded to a certainty or an impossibility that it is not."""
    shown = f"{float(chance):.2%}"
    return {"0.00%": "<0.01%" if chance else "0%", "100.00%": "100%" if chance == 1 else ">99.99%"}.get(shown, shown)
