"""Plain text: numbered lists, and what comes of pasting from a PDF."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from solo.tables.formats.columns import HIGHEST_START, is_roll_heading
from solo.tables.formats.dice import DIE, die_in, totals_of
from solo.tables.formats.found import Found, FoundRow, Span, joined, quoted
from solo.tables.formats.lists import BULLET, COMMENT, DIE_TITLE, WRAPPED_TITLE, read_lists, title_of
from solo.tables.formats.pages import ROW_START, one_to_a_line
from solo.tables.formats.ranges import follows, read_spans, span_of, start_of

FOOTER = re.compile(r"(?i)(?:page\s+)?[-–]?\s*\d{1,4}\s*[-–]?(?:\s+of\s+\d+)?|[-=_*+| ]{3,}")
CELL = re.compile(r"\S+(?: \S+)*")
# A tab must part two columns even where it falls just before a stop.
PRINTED = str.maketrans(
    {"\f": "\n\n", "\t": "    ", "\xa0": " ", "\xad": "", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
LONGEST_TITLE = 80


@dataclass
class _Row:
    """The pieces of its cells, by the column at which each cell begins."""

    span: Span
    indent: int
    cells: dict[int, list[str]] = field(default_factory=dict)

    def take(self, line: str, start: int = 0) -> None:
        is_first = not self.cells
        for cell in CELL.finditer(line, start):
            # Two spaces after a full stop do not make a column.
            is_spaced = self.cells and line.endswith((".  ", "?  ", "!  "), 0, cell.start())
            column = cell.start()
            if is_spaced or not is_first:
                column = min(self.cells, key=lambda each: (is_first and -each, abs(each - cell.start())))
            self.cells.setdefault(column, []).append(cell[0])

    def texts(self) -> list[str]:
        """A word that is broken at a line's end keeps its hyphen, which may be its own."""
        return [re.sub(r"(?<=[a-z]-)\n", "", "\n".join(cell)).replace("\n", " ") for cell in self.cells.values()]


def read_plain(source: str, stem: str) -> list[Found]:
    lines = [_tidied(line) for line in source.translate(PRINTED).split("\n")]
    parted = one_to_a_line(lines)
    return list(_numbered(parted, stem) if _is_numbered(parted) else read_lists(lines, stem))


def _tidied(line: str) -> str:
    """Without what may stand around a roll: a bullet, emphasis, a line of dots. `1, 2` becomes a range."""
    bare = re.sub(r"^( *)\*\*(\d[^*]{0,12})\*\*", r"\1\2", BULLET.sub("", line))
    if (listed := re.match(r" *(\d+(?:, ?\d+)+)\b", bare)) and len(spans := read_spans(listed[1])) == 1:
        bare = bare.replace(listed[1], f"{spans[0][0]}-{spans[0][1]}", 1)
    return re.sub(r"\.{4,}", lambda dots: " " * len(dots[0]), bare) if ROW_START.match(bare) else line


def _is_numbered(lines: list[str]) -> bool:
    """Rolls rise, and repeat only when a new table begins. Weights and amounts come anyhow."""
    said = [line for line in lines if line.strip() and not COMMENT.match(line)]
    starts = [found for found in map(ROW_START.match, said) if found]
    spans = [span_of(found) for found in starts]
    if len(spans) < 2:
        return len(said) == len(spans) == 1 and spans[0][0] == 1 != spans[0][1]
    lowest, pairs = min(map(start_of, spans)), list(pairwise(spans))
    rises = sum(start_of(after) > start_of(before) for before, after in pairs)
    # A line that wraps before a number may come between two rows.
    in_order = sum(any(follows(span, later) for later in spans[i + 1 : i + 3]) for i, span in enumerate(spans))
    restarts = sum(start_of(after) == lowest != start_of(before) for before, after in pairs)
    is_ranged = sum(low != high for low, high in spans) >= max(2, len(spans) / 3)
    is_marked = all(found["mark"][:1] in (".", ")") for found in starts)
    # Among many lines of text, a few rows stand out only by an unbroken run.
    is_enough = len(spans) >= len(said) / 8 or (in_order >= max(3, 0.6 * len(pairs)))
    is_in_order = in_order >= len(pairs) / 2 and in_order + restarts >= 0.6 * len(pairs)
    is_rising = rises >= len(pairs) / 2 or in_order == len(pairs)
    return is_enough and is_rising and lowest <= HIGHEST_START and (is_ranged or is_marked or is_in_order)


def _numbered(lines: list[str], stem: str) -> Iterator[Found]:
    starts = {index: found for index, found in enumerate(map(ROW_START.match, lines)) if found}
    following = {index: span_of(starts[later]) for index, later in pairwise(starts)}
    rows, above, between, dropped = list[_Row](), list[str](), list[str](), list[str]()
    for index, line in enumerate([*lines, None]):
        found = starts.get(index)
        role = "end" if line is None else _role(rows, found, following.get(index)) if found else "text"
        if line is not None and role == "text":
            between.append(line)
            continue
        rest, between = _wrap(rows, between, is_last=role != "row"), []
        if role == "row":
            dropped += [text for text in rest if text and not _is_heading(text)]
        else:
            lists = [each for each in read_lists(rest, stem) if len(each.rows) == len(totals_of(each.die)) > 1]
            if rows:
                yield _table(rows, above, dropped + rest * (role == "end" and not lists), stem)
            yield from lists
            rows, dropped, above = [], [], rest
        if found and line is not None:
            rows.append(_Row(span_of(found), len(line) - len(line.lstrip())))
            rows[-1].take(line, found.end())


def _role(rows: list[_Row], found: re.Match[str], following: Span | None) -> str:
    """A line that begins with a number is a `row`, the `first` row of a new table, or just `text` that wraps there."""
    span, is_alone = span_of(found), found.end() == len(found.string)
    leads_on = following is not None and follows(span, following)
    if not rows:
        return "first" if leads_on or following is None or span[0] != span[1] or start_of(span) <= 1 else "text"
    last, indent = rows[-1], len(found.string) - len(found.string.lstrip())
    is_skipped = following is not None and follows(last.span, following)
    # Numbers that are set flush right differ by a space or two, and a list within a row by more.
    is_deeper = indent > last.indent + max(1, len(str(start_of(last.span))) + 2 * (last.span[0] != last.span[1]))
    if follows(last.span, span) and not (len(rows) > 1 and last.span == (0, 0)):
        return "text" if is_deeper and is_skipped else "row"
    is_marked = bool(found["mark"].strip())
    if (is_deeper and (is_marked or indent > last.indent + 3)) or (is_skipped and span != last.span and not is_marked):
        return "text"
    if start_of(span) <= max(2, start_of(rows[0].span)) and start_of(span) < (start_of(last.span) or 100) and leads_on:
        return "first"
    is_plainly_a_roll = is_marked or span[0] != span[1] or leads_on
    is_near = start_of(last.span) < start_of(span) <= 2 * start_of(last.span) + 10
    return "row" if (is_plainly_a_roll or is_near) and (leads_on or not is_alone) else "text"


def _is_heading(text: str) -> bool:
    is_columns = "  " in text and is_roll_heading(text.split("  ")[0])
    return is_columns or bool(DIE_TITLE.match(text) or COMMENT.match(text) or WRAPPED_TITLE.fullmatch(text))


def _wrap(rows: list[_Row], between: list[str], *, is_last: bool) -> list[str]:
    """Give the row above what wraps from it, and return the rest. After a last row, that has the next one's title."""
    rest, is_wrapping = [], bool(rows)
    for number, line in enumerate(between, 1):
        text = line.strip()
        is_deeper = bool(rows) and len(line) - len(line.lstrip()) > rows[-1].indent + 1
        goes_on = text[:1].islower() or is_deeper
        # `(1d4)` may end a wrapped line as well as a title.
        is_heading = _is_heading(text) and not (is_wrapping and text[:1].islower() and not DIE.match(text))
        if not text or FOOTER.fullmatch(text) or is_heading:
            is_wrapping = is_wrapping and not text and not rows[-1].cells
            rest += [text] * (not FOOTER.fullmatch(text))
            continue
        is_just_above = number == len(between) or _is_heading(between[number].strip())
        if is_wrapping and is_last and not goes_on:
            is_title = is_just_above and not text.endswith(".") and len(text) < 40 and _ends_well(rows[-1])
            is_wrapping = not (is_title or text.endswith(":"))
        if is_wrapping or (rows and not any(rest) and (is_deeper or (not is_last and (goes_on or text[-1] == ".")))):
            rows[-1].take(line)
        else:
            rest.append(text)
    return rest


def _ends_well(row: _Row) -> bool:
    text = " ".join(row.texts())
    return bool(text) and (len(text) < 40 or text[-1] in '.!?”"')


def _table(rows: list[_Row], above: list[str], dropped: list[str], stem: str) -> Found:
    lines = [line for line in above if line and not line.startswith(("###", "//", ";"))][-2:]
    headings = [line for line in lines if _is_heading(line) or not re.search(r"^[a-z]|[^.]\.$|[a-z]{3}\. ", line)]
    # The names of the columns make a title only if there is no other.
    titles = sorted(headings, key=lambda line: "  " not in line)[::-1]
    names = (next(filter(None, map(title_of, line.split("  "))), "") for line in titles)
    name = next((name for name in names if 0 < len(name) <= LONGEST_TITLE), stem)
    table = Found(name, [], die_in(" ".join(reversed(headings))), prose=" ".join(above[-5:]))
    for row in rows:
        table.rows.append(FoundRow(joined([[text.replace(" ### ", ": ")] for text in row.texts()]), row.span))
    if lost := [text for text in dropped if text and not COMMENT.match(text)]:
        more = f" and {len(lost) - 1} more lines are" if lost[1:] else " is"
        table.notes.append(f"{quoted(lost[0])}{more} in no row, and left out")
    return table
