"""Finding the tables in rows of cells."""

import re
from collections.abc import Callable, Sequence
from math import isclose

from solo.errors import SoloError
from solo.tables.formats.columns import (
    RESULT_HEADING,
    Cells,
    is_roll_heading,
    plain,
    roll_columns,
    weight_column,
    weights_in,
)
from solo.tables.formats.dice import USUAL_SIDES, die_in, without_die
from solo.tables.formats.found import BLANK, Found, FoundRow, Link, Part, joined, own_words, quoted
from solo.tables.formats.layouts import Grid, rolls_across, straightened
from solo.tables.formats.ranges import end_of, read_spans, start_of

Reader = Callable[[str], list[Part]]
SERIAL = re.compile(r"(?i)_?id|index")
TOTAL = re.compile(r"(?i)(?:grand )?(?:total|sum)s?:?")
MOST_CELLS = 1_000_000
MOST_COLUMNS = 500


def check_width(width: int, height: int = 1) -> None:
    if width > MOST_COLUMNS or width * height > MOST_CELLS:
        what = f"A table has over {MOST_COLUMNS} columns or {MOST_CELLS:,} cells."
        raise SoloError(what, "Keep only the columns to be rolled on, with a row on each line.")


def squared(heading: Cells, body: Sequence[Cells]) -> Grid:
    """All of one width, without the rows and columns that are empty, and with a roll on each line if it has rolls."""
    body = [row for row in body if any(map(str.strip, row))]
    width = max(map(len, (heading, *body)))
    check_width(width, len(body))
    full = [[*row, *[""] * (width - len(row))] for row in (heading, *body)]
    used = [index for index in range(width) if any(row[index].strip() for row in full)]
    heading, *rows = ([row[index] for index in used] for row in full)
    return straightened(heading, rows) if rows else (heading, rows)


def tables_in(grid: Grid, read: Reader) -> list[Found]:
    """Tables that stand side by side are told apart and named by their columns. One that is folded is joined up."""
    heading, rows = grid
    if not rows:
        return []
    rolls = roll_columns(heading, rows)
    results = [index for index in range(len(heading)) if index not in rolls and any(row[index].strip() for row in rows)]
    results = [index for index in results if not SERIAL.fullmatch(heading[index])] or results
    if rolls and not results:
        rolls, results = (rolls[:1], rolls[1:]) if rolls[1:] else ([], rolls)
    if not rolls:
        return _lists(grid, results, read) or [_unnumbered(grid, results, read)]
    if square := _square(grid, rolls, read):
        return square
    tables: list[Found] = []
    shares = _shares(rolls, results)
    for column, own in shares.items():
        is_shared = sum(own == others for others in shares.values()) > 1
        table = _numbered(grid, column, own, read, is_shared=is_shared)
        if rolls[1:]:
            table.name = without_die(plain(heading[column if is_shared else own[0]])) or plain(heading[column])
        if tables and not is_shared and (goes_on(tables[-1], table) or _interlock(tables[-1], table)):
            tables[-1].rows += table.rows
            tables[-1].notes += table.notes
        elif table.rows:
            tables.append(table)
    if len(tables) == 1:
        tables[0].name = ""
    return tables


def goes_on(before: Found, after: Found) -> bool:
    """Whether one table's rolls begin above where the other's end."""
    if not (before.rows and after.rows and (last := before.rows[-1].span) and (first := after.rows[0].span)):
        return False
    return start_of(first) > end_of(last) > 0 and after.die in ("", before.die)


def _interlock(one: Found, other: Found) -> bool:
    """Whether they are headed alike and share no roll, as when a table is numbered across the page."""
    starts = [start_of(row.span) for row in (*one.rows, *other.rows) if row.span]
    return (one.name, one.die) == (other.name, other.die) and len(set(starts)) == len(starts)


def _shares(rolls: list[int], results: list[int]) -> dict[int, list[int]]:
    """The results that go with each column of rolls: the next after it or, if the rolls come last, those before."""
    if not any(rolls[0] < each < rolls[-1] for each in results):
        return dict.fromkeys(rolls, results)
    shares = {}
    for column in rolls:
        ahead = -1 if column > results[-1] or (rolls[-1] > results[-1] and column > results[0]) else 1
        beyond = [each for each in results[::ahead] if (each - column) * ahead > 0]
        stop = next((each for each in rolls[::ahead] if (each - beyond[0]) * ahead > 0), None)
        shares[column] = sorted(each for each in beyond if stop is None or (stop - each) * ahead > 0)
    return shares


def _row(row: Cells, columns: list[int], read: Reader) -> FoundRow:
    parts = joined([read(row[index]) for index in columns])
    return FoundRow(parts, shown=own_words(parts))


def _numbered(grid: Grid, column: int, results: list[int], read: Reader, *, is_shared: bool) -> Found:
    """A line with no roll goes on with the row above it, unless the roll is in a fellow column."""
    heading, rows = grid
    table = Found("", [], die_in(heading[column]))
    for row in (row for row in rows if row != heading):
        found, roll = _row(row, results, read), row[column].strip()
        words = next((plain(row[index]) for index in results if row[index].strip(BLANK)), "")
        if spans := read_spans(roll):
            table.rows += [FoundRow(list(found.parts), span, shown=found.shown) for span in spans]
        elif not roll and words and table.rows and not is_shared and not TOTAL.fullmatch(words):
            table.rows[-1].parts += [" ", *found.parts]
            table.notes += [f"{quoted(words)} has no roll, and is joined to the row above"] * (not words[0].islower())
        elif roll.strip(BLANK) or (words and not is_shared):
            said = plain(f"{roll.strip(BLANK)} {words}")
            table.notes.append(f"{quoted(said)} has no roll that can be read, and is left out")
    return table


def _square(grid: Grid, rolls: list[int], read: Reader) -> list[Found]:
    """One die picks the row, and another the column."""
    heading, rows = grid
    across = rolls_across(heading)
    if rolls != [0] or not across or start_of(across[0]) != 1 or end_of(across[-1]) not in USUAL_SIDES:
        return []
    table, lines = Found("", [], die_in(heading[0])), []
    table.notes += ["its columns are numbered, so a second die picks one"] * (heading[0].lower().count("d") < 2)
    for row in rows:
        cells = [FoundRow(read(cell), span) for cell, span in zip(row[1:], across, strict=True)]
        lines.append(line := Found(f"row {plain(row[0])}", cells, inner=True))
        line.ids.append(f"\0{id(line)}")
        words = " · ".join(map(plain, row[1:]))
        table.rows += [FoundRow([Link(line.ids[0], words)], span, shown=words) for span in read_spans(row[0])]
    return [table, *lines]


def _lists(grid: Grid, columns: list[int], read: Reader) -> list[Found]:
    """Columns that each run down without a gap, to different depths, have nothing to do with each other."""
    heading, rows = grid
    depths = {index: sum(bool(row[index].strip()) for row in rows) for index in columns}
    if (
        min(depths.values()) < 2
        or max(depths.values()) - min(depths.values()) < 2
        or not all(heading[index] and row[index].strip() for index in columns for row in rows[: depths[index]])
        or any(RESULT_HEADING.fullmatch(heading[index]) and "name" not in heading[index].lower() for index in columns)
        or weight_column(heading, rows, columns)[0] is not None
    ):
        return []
    return [
        Found(plain(heading[index]), [_row(row, [index], read) for row in rows[:depth]])
        for index, depth in depths.items()
    ]


def _unnumbered(grid: Grid, columns: list[int], read: Reader) -> Found:
    heading, rows = grid
    weighed, note = weight_column(heading, rows, columns)
    weights = weights_in([row[weighed] for row in rows]) if weighed is not None else [1] * len(rows)
    if weighed is not None and any(map(TOTAL.fullmatch, rows[-1])) and isclose(weights[-1], sum(weights[:-1])):
        weights[-1] = 0
    table = Found("", [], die_in(heading[0]) * is_roll_heading(heading[0]), notes=[note] * bool(note))
    for row, weight in zip(rows, weights, strict=True):
        if weight:
            table.rows.append(_row(row, [index for index in columns if index != weighed], read))
            table.rows[-1].weight = weight
    return table
