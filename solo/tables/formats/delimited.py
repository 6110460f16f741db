"""CSV and TSV, with any usual separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO

from solo.errors import SoloError, Where
from solo.tables.formats.found import Found, Part
from solo.tables.formats.grid import Cells, is_heading_row, plain, roll_columns, tables_in
from solo.tables.formats.ranges import die_in, read_span, start_of

SEPARATORS = "\t|;,"
SAMPLE = 200
ENOUGH = 0.6


def read_delimited(source: str, stem: str) -> list[Found]:
    if declared := re.match(r"(?i)\"?sep=(.)\"?\n", source):
        source = source[declared.end() :]
    separator = declared[1] if declared else _separator(source)
    rows = [
        row
        for row in _cells(source, separator or "\0")
        if not (row and row[0].startswith("#") and not any(row[1:]) and len(row[0]) > 1)
    ]
    return [
        table
        for title, heading, body in _stacked(rows, stem)
        for table in _named(tables_in(heading, body, title or stem, _text), title)
    ]


def _named(tables: list[Found], title: str) -> list[Found]:
    for table in tables:
        table.die = table.die or die_in(title)
    return tables


def _text(cell: str) -> list[Part]:
    return [" ".join(cell.replace(" ### ", ": ").split())]


def _cells(source: str, separator: str) -> list[Cells]:
    csv.field_size_limit(len(source) + 1)
    reader = csv.reader(StringIO(source), delimiter=separator if separator != "\0" else "\x1f", skipinitialspace=True)
    rows, line = [], 1
    for row in reader:
        if any(cell.count("\n") > 1 and cell.count(separator) > 1 and source.endswith(cell) for cell in row):
            raise SoloError(
                "A quotation mark is opened here and never closed.",
                'Close it, or write it twice: "".',
                Where(line=line),
            )
        rows.append([cell.strip() for cell in row])
        line = reader.line_num + 1
    return rows


def _separator(source: str) -> str | None:
    """The one that sets a roll apart, or else that most lines have alike. A bare list has none, commas or not."""
    sample = "\n".join([line for line in source.split("\n", SAMPLE)[:SAMPLE] if line.strip()])
    scores = {}
    for separator in SEPARATORS:
        rows = list(csv.reader(StringIO(sample), delimiter=separator, skipinitialspace=True))
        split = [row for row in rows if len(row) > 1]
        if split:
            alike = Counter(map(len, split)).most_common(1)[0][1] / len(rows)
            with_rolls = sum(any(map(read_span, row)) for row in split) / len(rows)
            if with_rolls >= ENOUGH / 2 or alike >= ENOUGH or len(split) == len(rows):
                scores[separator] = (round(with_rolls, 1), round(alike, 1))
    return max(scores, key=scores.__getitem__, default=None)


def _stacked(rows: list[Cells], stem: str) -> Iterator[tuple[str, Cells, list[Cells]]]:
    """Each table's title, heading and rows. A blank row alone does not end a table."""
    filled = [row for row in rows if any(row)]
    is_numbered = sum(any(map(read_span, row)) for row in filled) >= ENOUGH * len(filled) and any(
        sum(map(bool, row)) > 1 for row in filled
    )
    is_wide = sum(sum(map(bool, row)) > 1 for row in filled) >= ENOUGH * len(filled)
    title, heading, body, after_blank = "", Cells(), list[Cells](), True
    for index, row in enumerate(rows):
        if not any(row):
            after_blank = True
            continue
        cells, is_data = list(filter(None, row)), is_numbered and any(map(read_span, row))
        following = next((each for each in rows[index + 1 : index + 5] if any(each)), [])
        opens = not body or after_blank or is_heading_row(following) or _restarts(body, following)
        is_title = (
            len(cells) == 1
            and not is_data
            and bool(following)
            and (
                (is_wide and opens and not _goes_on(body, following))
                or (not is_wide and _is_list_title(cells[0], stem, is_first=not body and not title))
            )
        )
        is_heading = not is_title and (
            (
                is_numbered
                and not is_data
                and len(cells) > 1
                and (not body or row != heading)
                and (not body or _restarts(body, following))
            )
            or (is_heading_row(row) and (not body or (after_blank and row != heading) or _restarts(body, following)))
        )
        if body and (is_title or is_heading or (is_data and _restarts(body, row))):
            yield title, heading, body
            title, heading, body = "", [], []
        if is_title:
            title = title or plain(cells[0]).rstrip(":")
        elif is_heading:
            heading = row
        elif row != heading:
            body.append(row)
        after_blank = False
    yield title, heading, body


def _is_list_title(cell: str, stem: str, *, is_first: bool) -> bool:
    is_own_name = re.sub(r"\W|_|s$", "", cell.casefold()) == re.sub(r"\W|_|s$", "", stem.casefold())
    return (
        bool(re.match(r"%?1?d\d+\b(?!\s+[a-z])", cell))
        or cell.endswith(":")
        or (is_first and (is_own_name or is_heading_row([cell])))
    )


def _next_roll(body: list[Cells], row: Cells) -> tuple[int, int] | None:
    """Where the table's last row begins, and where this one does."""
    for column, cell in enumerate(row):
        last = read_span(body[-1][column]) if body and column < len(body[-1]) else None
        if (
            last
            and (span := read_span(cell))
            and (len(body) < 2 or start_of(span) > start_of(last) or _is_rolled(body, column))
        ):
            return start_of(last), start_of(span)
    return None


def _is_rolled(body: list[Cells], column: int) -> bool:
    return bool(roll_columns([""], [[row[column] if column < len(row) else ""] for row in body[-20:]]))


def _restarts(body: list[Cells], row: Cells) -> bool:
    starts = _next_roll(body, row) if len(body) > 1 else None
    first = _next_roll(body[:1], row)
    return bool(starts and first and 0 < starts[1] < starts[0] and starts[1] <= max(first[0], 1) < starts[0])


def _goes_on(body: list[Cells], row: Cells) -> bool:
    return bool((starts := _next_roll(body, row)) and starts[1] > starts[0])
