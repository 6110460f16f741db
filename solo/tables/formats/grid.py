"""Finding the tables in rows of cells: which columns are rolls, weights and results."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from solo.errors import SoloError
from solo.tables.formats.found import Found, FoundRow, Part, Span, joined
from solo.tables.formats.ranges import (
    SPREADSHEET_DATE,
    die_in,
    end_of,
    follows,
    is_roll_heading,
    read_span,
    start_of,
    with_hundreds,
)

Cells = list[str]
Reader = Callable[[str], list[Part]]
WEIGHT_HEADING = re.compile(
    r"(?i)(?:weight|weights|weighting|wt|chance|probability|prob|odds|freq|frequency|likelihood)(?: ?\(?%\)?)?"
)
RESULT_HEADING = re.compile(
    r"(?i)(?:name|result|text|entry|entries|item|value|description|outcome|effect|event|encounter|option|title|word)s?"
)
# Numbers under these go up in order, and are still no rolls.
NOT_A_ROLL = re.compile(
    r"(?i)\b(?:level|lvl|tier|rank|year|day|age|cost|price|xp|cr|hd|score|page|step|distance|size|speed|qty|quantity|amount|hp|version)s?\b"
)
UPPER_END = re.compile(r"(?i)(?:max|maximum|to|high|upper|end|ceiling)")
MOSTLY = 0.75


def plain(cell: str) -> str:
    return " ".join(cell.strip().strip("*_`").split())


def is_heading_row(cells: Cells) -> bool:
    """It has no range in it, and names a die, a roll, a weight or a result."""
    texts = list(filter(None, map(plain, cells)))
    is_matrix = bool(texts) and bool(die_in(texts[0])) and is_roll_heading(texts[0])
    return is_matrix or (
        not any(map(read_span, texts))
        and any(
            (is_roll_heading(t) and len(t) < 25) or WEIGHT_HEADING.fullmatch(t) or RESULT_HEADING.fullmatch(t)
            for t in texts
        )
    )


def roll_columns(heading: Cells, body: Sequence[Cells]) -> list[int]:
    return [
        index for index in range(len(heading)) if _is_roll_column(plain(heading[index]), [row[index] for row in body])
    ]


def _is_roll_column(heading: str, cells: Cells) -> bool:
    filled = [cell for cell in cells if cell.strip(" -–—")]
    spans = with_hundreds([span for cell in filled if (span := _cell_span(cell))])
    dates = [cell for cell in filled if SPREADSHEET_DATE.fullmatch(cell.strip())]
    if dates and (is_roll_heading(heading) or (spans and len(spans) + len(dates) == len(filled))):
        mend = "Format the column as text, and type its ranges again."
        raise SoloError(f"'{dates[0]}' is a range that a spreadsheet has turned into a date.", mend)
    if not spans or len(spans) < MOSTLY * len(filled) or WEIGHT_HEADING.fullmatch(heading):
        return False
    pairs = list(pairwise(sorted(spans, key=start_of)))
    is_unbroken = sum(follows(*pair) for pair in pairs) >= MOSTLY * len(pairs) * 0.8
    if is_roll_heading(heading):
        return bool(die_in(heading)) or is_unbroken or all(start_of(a) < start_of(b) for a, b in pairwise(spans))
    return bool(pairs) and is_unbroken and not NOT_A_ROLL.search(heading) and start_of(min(spans, key=start_of)) <= 111


def _cell_span(cell: str) -> Span | None:
    """Also Iron Vault's two dice, `3;1-2`."""
    tens, semicolon, units = cell.partition(";")
    if semicolon and (first := read_span(tens)) and (second := read_span(units)):
        return start_of(first) * 10 + start_of(second), end_of(first) * 10 + end_of(second)
    return read_span(cell)


def _cell_spans(cell: str) -> list[Span]:
    """Several where one range cannot say it: `3-4;1-2`, or `1, 3, 5`."""
    tens, semicolon, units = cell.partition(";")
    if (
        semicolon
        and (first := read_span(tens))
        and (second := read_span(units))
        and second != (1, 6)
        and end_of(first) < 10
    ):
        return [
            (ten * 10 + start_of(second), ten * 10 + end_of(second))
            for ten in range(max(0, start_of(first)), end_of(first) + 1)
        ]
    if span := _cell_span(cell):
        return [span]
    each = [read_span(piece) for piece in cell.split(",")]
    return [span for span in each if span] if all(each) else []


def tables_in(heading: Cells, body: Sequence[Cells], name: str, read: Reader) -> list[Found]:
    """`heading` may be blank. Tables that stand side by side are told apart, and one that is folded is joined up."""
    width = max(map(len, (heading, *body)))
    heading, *rows = ([*row, *[""] * (width - len(row))] for row in (heading, *body))
    rows = [row for row in rows if any(map(str.strip, row))]
    if not rows:
        return []
    rolls = roll_columns(heading, rows)
    if ends := [
        b
        for a, b in pairwise(range(width))
        if UPPER_END.fullmatch(plain(heading[b])) and all(read_span(r[a]) for r in rows)
    ]:
        for row in rows:
            row[ends[0] - 1] += f"-{row[ends[0]]}" * bool(row[ends[0]].strip())
        return tables_in(
            *_without(ends[0], ["roll" if i == ends[0] - 1 else h for i, h in enumerate(heading)], rows), name, read
        )
    results = [index for index in range(width) if index not in rolls and any(row[index].strip() for row in rows)]
    if rolls and not results:
        rolls, results = (rolls[:1], rolls[1:]) if rolls[1:] else ([], rolls)
    if not rolls:
        return [_unnumbered(heading, rows, results, name, read)]
    named = [index for index in rolls if is_roll_heading(heading[index])]
    if named and max(rolls) > max(results):
        # A last column of numbers that happen to go up is a result.
        rolls, results = (
            [i for i in rolls if i in named or i < max(results)],
            sorted({*results, *(i for i in rolls if i not in named and i > max(results))}),
        )
    tables: list[Found] = []
    for index, column in enumerate(rolls):
        following = next(
            (later for later in rolls[index + 1 :] if any(column < each < later for each in results)), width
        )
        own = [each for each in results if column < each < following] if rolls[1:] else results
        table = _numbered(heading, rows, column, own or results, read)
        label = plain(heading[column]) if own == results and rolls[1:] else plain(heading[(own or results)[0]])
        table.name = name if not rolls[1:] else f"{name} {label}".strip()
        last = tables[-1].rows[-1].span if tables and tables[-1].rows else None
        if last and table.rows and table.rows[0].span and start_of(table.rows[0].span) > end_of(last):
            tables[-1].rows, tables[-1].name = tables[-1].rows + table.rows, name
        elif table.rows:
            tables.append(table)
    return tables


def _without(column: int, heading: Cells, rows: Sequence[Cells]) -> tuple[Cells, list[Cells]]:
    first, *rest = (row[:column] + row[column + 1 :] for row in (heading, *rows))
    return first, rest


def _numbered(heading: Cells, rows: Sequence[Cells], column: int, results: list[int], read: Reader) -> Found:
    """A line with no roll goes on with the row above it."""
    table = Found("", [], die_in(heading[column]))
    for row in rows:
        parts, spans = joined([read(row[index]) for index in results]), _cell_spans(row[column])
        if spans:
            table.rows += [FoundRow(list(parts), span) for span in spans]
        elif row[column].strip(" -–—") and row != list(heading):
            table.notes.append(f"the row '{plain(row[column])[:30]}' has no roll, and is left out")
        elif not row[column].strip() and table.rows and any(row[index].strip() for index in results):
            table.rows[-1].parts += [" ", *parts]
    return table


def _unnumbered(heading: Cells, rows: Sequence[Cells], columns: list[int], name: str, read: Reader) -> Found:
    table = Found(name, [])
    weighed = next((index for index in columns if WEIGHT_HEADING.fullmatch(plain(heading[index]))), None)
    if weighed is None and not any(heading) and len(columns) == 2:
        weighed = next((index for index in columns if all(weight_in(row[index]) is not None for row in rows)), None)
        table.notes += ["its numbers are not in order, so they are taken for weights"] * (weighed is not None)
    for row in rows:
        weight = 1 if weighed is None or not row[weighed].strip() else weight_in(row[weighed])
        if weight is None:
            raise SoloError(f"The weight '{row[weighed or 0]}' is not a number.", "Write it like 3, 0.5 or 25%.")
        if weight:
            table.rows.append(
                FoundRow(joined([read(row[index]) for index in columns if index != weighed]), weight=weight)
            )
    return table


def weight_in(cell: str) -> float | None:
    found = re.fullmatch(r"([0-9]{0,9}[.,]?[0-9]{1,12})\s*(?:%|/\s*([1-9][0-9]{0,8}))?", plain(cell))
    return float(found[1].replace(",", ".")) / int(found[2] or 1) if found else None
