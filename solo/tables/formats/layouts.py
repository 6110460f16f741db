"""Tables that are laid out in other ways, rearranged to have a roll and its results on each line."""

import re
from collections.abc import Callable

from solo.tables.formats.columns import Cells, is_roll_heading, plain, spans_in
from solo.tables.formats.dice import die_in
from solo.tables.formats.found import Span
from solo.tables.formats.ranges import SPAN, as_digits, end_of, has_ranges, read_span, start_of, unbroken_share

# A heading, and the rows under it, all of one width.
Grid = tuple[Cells, list[Cells]]
UPPER_END = re.compile(r"(?i)(?:\w+[ _]?)?(?:max|maximum|high|upper|ceiling)(?:[ _]?\w+)?|to|end")
NUMBERED_CELL = re.compile(rf"(?i)(?P<roll>[*_]{{0,2}}{SPAN}[.):]?[*_]{{0,2}})[.):]?\s+(?P<text>\S.*)")
DIGIT_PAIR = re.compile(r"([1-8])\s*[-–,./ ]\s*([1-8])")
LARGEST_SECOND_DIE = 20


def straightened(heading: Cells, rows: list[Cells]) -> Grid:
    layouts: tuple[Callable[[Cells, list[Cells]], Grid | None], ...]
    layouts = (_digit_pairs, _two_ends, _two_dice, _d66_square, _sideways, _numbered_cells)
    return next(filter(None, (layout(heading, rows) for layout in layouts)), (heading, rows))


def rolls_across(heading: Cells) -> list[Span]:
    """The rolls that head the columns after the first, if that is what heads them."""
    spans = spans_in(heading[1:])
    return spans if len(spans) == len(heading) - 1 > 1 and unbroken_share(spans) == 1 else []


def _written(spans: list[Span]) -> str:
    return ", ".join(f"{low}-{high}" for low, high in spans)


def _digit_pairs(heading: Cells, rows: list[Cells]) -> Grid | None:
    """A d66 as `1,1`, `1,2` and so on, which would otherwise be lists or ranges."""
    pairs = [found for row in rows if (found := DIGIT_PAIR.fullmatch(plain(row[0])))]
    if len(pairs) < len(rows) or len({pair[1] for pair in pairs}) == len(pairs):
        return None
    if pairs[0].groups() != ("1", "1") or not any(pair[1] > pair[2] for pair in pairs):
        return None
    return ["roll", *heading[1:]], [[pair[1] + pair[2], *row[1:]] for pair, row in zip(pairs, rows, strict=True)]


def _two_ends(heading: Cells, rows: list[Cells]) -> Grid | None:
    """The lowest and the highest roll, each in a column."""
    for upper in range(1, len(heading)):
        if not all(re.fullmatch(r"\d+ \d*", f"{row[upper - 1]} {row[upper]}") for row in rows):
            continue
        ranges = [f"{row[upper - 1]}-{row[upper] or row[upper - 1]}" for row in rows]
        spans = spans_in(ranges)
        fits = len(heading) > 2 and has_ranges(spans) and unbroken_share(spans) >= 0.8
        if fits or (UPPER_END.fullmatch(plain(heading[upper])) and unbroken_share(spans) >= 0.5):
            cells = [die_in(heading[upper - 1]) or "roll", *ranges]
            lines = zip(cells, (heading, *rows), strict=True)
            first, *rest = ([*row[: upper - 1], cell, *row[upper + 1 :]] for cell, row in lines)
            return first, rest
    return None


def _two_dice(heading: Cells, rows: list[Cells]) -> Grid | None:
    """One die picks a group of rows, and may be given only on the first of them. A second picks the row."""
    if len(heading) < 3 or not read_span(rows[0][0]) or not all(read_span(row[1]) for row in rows):
        return None
    groups: list[tuple[Span, Span]] = []
    for row in rows:
        first = read_span(row[0]) if row[0].strip() else groups[-1][0]
        if not (first and (second := read_span(row[1]))):
            return None
        groups.append((first, second))
    starts = [second for index, (first, second) in enumerate(groups) if not index or first != groups[index - 1][0]]
    tens, units = (max(end_of(group[die]) for group in groups) for die in (0, 1))
    is_grouped = 1 < len(starts) <= len(rows) / 2 and all(start_of(second) == 1 for second in starts)
    if not is_grouped or max(tens, units) > LARGEST_SECOND_DIE or start_of(groups[0][0]) != 1:
        return None
    base = 10 if units < 10 else 100
    dice = "d66" if tens == units == 6 else f"dice: d{tens}*{base}+d{units}"
    lines = zip(groups, rows, strict=True)
    return [dice, *heading[2:]], [[_written(as_digits(*group, base)), *row[2:]] for group, row in lines]


def _d66_square(heading: Cells, rows: list[Cells]) -> Grid | None:
    """The tens down the side and the units along the top."""
    across, down = rolls_across(heading), spans_in([row[0] for row in rows])
    if die_in(heading[0]) != "d66" or not across or len(down) != len(rows) or max(map(end_of, down + across)) != 6:
        return None
    return ["d66", ""], [
        [_written(as_digits(tens, units)), cell]
        for tens, row in zip(down, rows, strict=True)
        for units, cell in zip(across, row[1:], strict=True)
    ]


def _sideways(heading: Cells, rows: list[Cells]) -> Grid | None:
    """The rolls along the top."""
    if any(read_span(row[0]) for row in rows):
        return None
    if is_roll_heading(heading[0]) and rolls_across(heading):
        first, *rest = map(list, zip(heading, *rows, strict=True))
        return first, rest
    return None


def _numbered_cells(heading: Cells, rows: list[Cells]) -> Grid | None:
    """Each cell has its own number, as in `7. Sage`."""
    lines = [heading, *rows] if NUMBERED_CELL.fullmatch(heading[0]) else rows
    cells = [cell for row in lines for cell in row if cell.strip()]
    if not all(map(NUMBERED_CELL.fullmatch, cells)):
        return None
    pairs = [[found["roll"], found["text"]] for found in map(NUMBERED_CELL.fullmatch, cells) if found]
    pairs.sort(key=lambda pair: start_of(read_span(pair[0]) or (0, 0)) or 10**8)
    if unbroken_share(spans_in([roll for roll, _ in pairs])) < 0.8:
        return None
    return [die_in(heading[0]) or "roll", ""], pairs
