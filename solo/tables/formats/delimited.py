"""CSV and TSV, with any usual separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from solo.errors import SoloError, Where
from solo.tables.formats.columns import WEIGHT, Cells, are_rolls, is_heading_row, is_roll_heading, plain
from solo.tables.formats.dice import die_in, without_die
from solo.tables.formats.found import Found, Part, quoted
from solo.tables.formats.grid import MOST_COLUMNS, squared, tables_in
from solo.tables.formats.lists import is_list_title
from solo.tables.formats.ranges import read_span, start_of

SEPARATORS = "\t|;,"
# What a file of one column is split by.
NO_SEPARATOR = "\x1f"
GROUP_HEADING = re.compile(r"(?i)(?:table|list|group|category)(?:[ _]?name)?")
SAMPLE = 200
ENOUGH = 0.6


@dataclass
class _Section:
    title: str = ""
    heading: Cells = field(default_factory=list)
    body: list[Cells] = field(default_factory=list)


def read_delimited(source: str, stem: str) -> list[Found]:
    lines = source.splitlines(keepends=True)
    declared = re.match(r"(?i)\"?sep=([^\"\n])\"?\n", source)
    lines[: bool(declared)] = ["\n"] * bool(declared)
    separator = declared[1] if declared else _separator(lines)
    rows = [row for row in _cells(lines, separator) if not (row and re.match(r"#\D", row[0]) and not any(row[1:]))]
    filled = [row for row in rows if any(row)]
    if len(filled) == 1 and len(filled[0]) > 2 and not is_heading_row(filled[0]) and not read_span(filled[0][0]):
        rows = [[cell] for cell in filled[0]]
    return [table for section in _sections(rows, stem) for table in _tables(section, separator, stem)]


def _tables(section: _Section, separator: str, stem: str) -> list[Found]:
    title, heading, body = section.title, section.heading, section.body
    notes = []
    if not heading and _may_be_a_heading(body):
        heading, *body = body
        is_plain = (
            any(_is_numeric(cell) for cell in body[0]) or "".join(body[0]).islower() != "".join(heading).islower()
        )
        notes = [f"its first line, {quoted(', '.join(heading))}, is taken for a header"] * (not is_plain)
    if separator == "," and body and all(read_span(row[0]) for row in body if row[1:]):
        # A comma in the last column that nobody put in quotes.
        width = max(2, len(heading) or min(map(len, body)))
        body = [[*row[: width - 1], ", ".join(filter(None, row[width - 1 :]))] for row in body]
    if heading and GROUP_HEADING.fullmatch(heading[0]) and len(names := {row[0] for row in body}) == 1:
        title, heading, body = names.pop(), heading[1:], [row[1:] for row in body]
    tables = tables_in(squared(heading, body), _text)
    for table in tables:
        table.name = table.name or without_die(title) or stem
        table.die = table.die or die_in(title)
        table.notes += notes * (len(tables) == 1)
    return tables


def _is_numeric(cell: str) -> bool:
    return bool(read_span(cell) or WEIGHT.fullmatch(cell))


def _may_be_a_heading(body: list[Cells]) -> bool:
    """A first line of several short labels, above more lines."""
    first = list(filter(None, body[0])) if body[1:] else []
    return len(first) > 1 and all(len(cell.split()) <= 3 and not re.search(r"^[\d<>≤≥]|[.!?]$", cell) for cell in first)


def _text(cell: str) -> list[Part]:
    return [" ".join(cell.replace(" ### ", ": ").split())]


def _cells(lines: list[str], separator: str) -> Iterator[Cells]:
    csv.field_size_limit(10**8)
    reader, start = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " "), 0
    for row in reader:
        if len(row) > MOST_COLUMNS and reader.line_num < len(lines):
            raise SoloError(
                f"It has over {MOST_COLUMNS} columns.", "Keep those to be rolled on.", Where(line=start + 1)
            )
        if reader.line_num > start + 1:
            try:
                list(csv.reader(lines[start : reader.line_num], delimiter=separator, strict=True))
            except csv.Error:
                what = "A quotation mark is opened here and never closed."
                raise SoloError(what, 'Close it, or write it twice: "".', Where(line=start + 1)) from None
        start = reader.line_num
        yield [cell.strip() for cell in row]


def _separator(lines: list[str]) -> str:
    """The one that sets a roll apart, or else that most lines have alike. A bare list has none, commas or not."""
    csv.field_size_limit(10**8)
    sample = [line for line in lines[:SAMPLE] if line.strip() and not re.match(r"# ", line)]
    scores = {}
    for separator in SEPARATORS:
        rows = list(csv.reader(sample, delimiter=separator, skipinitialspace=True))
        if split := [row for row in rows if len(row) > 1]:
            alike = Counter(map(len, split)).most_common(1)[0][1] / len(rows)
            with_rolls = sum(any(map(_is_numeric, row)) for row in split) / len(rows)
            is_prose = separator == "," and not re.search(r",\S", "".join(sample)) and len(split) < len(rows)
            is_headed = len(rows[0]) > 1 and is_heading_row(rows[0])
            if with_rolls >= ENOUGH / 2 or is_headed or len(split) == len(rows) or (alike >= ENOUGH and not is_prose):
                scores[separator] = (is_headed, round(with_rolls, 1), round(alike, 1))
    return max(scores, key=scores.__getitem__, default=NO_SEPARATOR)


def _sections(rows: list[Cells], stem: str) -> Iterator[_Section]:
    """A title, a heading or rolls that start again begin a new table. A blank row alone does not."""
    filled = [(row, not index or not any(rows[index - 1])) for index, row in enumerate(rows) if any(row)]
    wide = [row for row, _ in filled if sum(map(bool, row)) > 1]
    is_numbered = bool(wide) and sum(any(map(_is_numeric, row)) for row in wide) >= len(wide) / 2
    is_wide = is_numbered or 2 * len(wide) >= len(filled)
    section = _Section()
    for index, (row, after_blank) in enumerate(filled):
        body, cells = section.body, list(filter(None, row))
        following = filled[index + 1][0] if index + 1 < len(filled) else []
        is_data = is_numbered and any(map(_is_numeric, row)) and not is_heading_row(row)
        restarts = not is_data and _restarts(body, following)
        is_title = is_heading = False
        if len(cells) == 1 and not is_data and following:
            if is_wide:
                leads = sum(map(bool, following)) > 1 and (after_blank or is_heading_row(following))
                is_title = not (body or section.heading) or restarts or (leads and not _rises(body, following))
            else:
                is_title = is_list_title(cells[0], stem, is_first=not index) or (not index and is_heading_row(cells))
        elif not is_data and len(cells) > 1:
            is_new = (
                not (body or (section.heading and not is_heading_row(row)))
                or restarts
                or (after_blank and not _rises(body, following))
            )
            is_heading = is_new and (is_numbered or (is_heading_row(row) and row != section.heading))
        if body and (is_title or is_heading or (is_data and _restarts(body, row))):
            yield section
            section = _Section(heading=section.heading * is_data)
        if is_title:
            section.title = section.title or plain(cells[0]).rstrip(":")
        elif is_heading:
            section.heading = _under(section.heading, row)
        elif row != section.heading and (following or section.body or not is_heading_row(row)):
            section.body.append(row)
    yield section


def _under(titles: Cells, heading: Cells) -> Cells:
    """Tables side by side may each have a title over their rolls, which then names their results."""
    over = {index + 1: title for index, title in enumerate(titles[: len(heading)]) if is_roll_heading(heading[index])}
    return [over.get(index) or cell for index, cell in enumerate(heading)]


def _steps(body: list[Cells], row: Cells) -> Iterator[tuple[int, int, int]]:
    """For each column of numbers: which it is, where the table's last row begins, and where this one does."""
    for column, (before, cell) in enumerate(zip(body[-1] if body else [], row, strict=False)):
        if (last := read_span(before)) and (span := read_span(cell)):
            yield column, start_of(last), start_of(span)


def _restarts(body: list[Cells], row: Cells) -> bool:
    for column, last, start in _steps(body, row):
        cells = [each[column] if column < len(each) else "" for each in (body[0], *body[-20:])]
        first = read_span(cells[0])
        is_back = first and start <= max(start_of(first), 1) < last and (start or not start_of(first))
        # The second of two dice starts again with each face of the first.
        is_second_die = column and (not row[column - 1] or read_span(row[column - 1]))
        if is_back and not (is_second_die and body[0][column - 1]) and are_rolls("", cells[1:]):
            return True
        if start > last:
            return False
    return False


def _rises(body: list[Cells], row: Cells) -> bool:
    return any(start > last for _, last, start in _steps(body, row))
