"""Plain text: bare lists, numbered lists, and what comes of pasting from a PDF."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from solo.tables.formats.found import Found, FoundRow, Span, joined
from solo.tables.formats.ranges import DIE, SPAN, die_in, end_of, follows, is_roll_heading, span_of, start_of

ROW_START = re.compile(rf"\s*[(\[]?{SPAN}(?P<mark>[.:)\]]+(?!\d)|\s*[-–—|=](?=\s)|,(?=\s)|(?=\s|$))\s*", re.IGNORECASE)
SECOND_ROW = re.compile(rf"(?:\s\s|\t)\s*(?={SPAN}[.:)]?\s+\S)")
BULLET = re.compile(r"\s*[-*+•◦▪·‣]\s+")
COMMENT = re.compile(r"\s*(?:#(?!\d)|//|;)")
DIE_TITLE = re.compile(
    r"\s*[(\[]?[0-9]?[dD](?:[0-9]+|%)[)\]]?(?:\s*$|\s*[-:–]?\s+(?=[A-Z.…“\"])|\t)|.*[(\[]\s*[0-9]?[dD](?:[0-9]+|%)\s*[)\]]:?\s*$"
)
FOOTER = re.compile(r"(?i)\s*(?:page\s+)?[-–]?\s*\d{1,4}\s*[-–]?(?:\s+of\s+\d+)?\s*|\s*[-=_*]{3,}\s*")
CELL = re.compile(r"\S+(?: \S+)*")
MOSTLY = 0.8


@dataclass
class _Row:
    """Its cells, by the column at which each begins."""

    span: Span
    indent: int
    cells: dict[int, str] = field(default_factory=dict)

    def take(self, line: str, start: int = 0) -> None:
        is_first = not self.cells
        for cell in CELL.finditer(line, start):
            # Two spaces after a full stop do not make a column.
            is_spaced = self.cells and line[: cell.start()].endswith((".  ", "?  ", "!  "))
            column = (
                cell.start()
                if is_first and not is_spaced
                else min(self.cells, key=lambda each: abs(each - cell.start()))
            )
            before = self.cells.get(column, "")
            self.cells[column] = before + cell[0] if re.search(r"[a-z]-$", before) else f"{before} {cell[0]}".strip()


def read_plain(source: str, stem: str) -> list[Found]:
    lines = source.replace("\f", "\n\n").replace("\xa0", " ").replace("\xad", "").expandtabs(8).split("\n")
    # A tab that falls just before a stop is one space wide, and must still part two columns.
    lines = [
        line if "\t" not in raw else raw.replace("\t", "    ")
        for line, raw in zip(lines, source.replace("\f", "\n\n").split("\n"), strict=True)
    ]
    said = [line for line in lines if line.strip() and not COMMENT.match(line)]
    spans = [
        span_of(found)
        for line in said
        if (found := ROW_START.match(BULLET.sub("", line, 1) if BULLET.match(line) else line))
    ]
    starts = {start_of(span) for span in spans}
    in_order = sum(any(start in starts for start in (end_of(span) + 1, end_of(span) + 5)) for span in spans)
    rises = sum(start_of(b) > start_of(a) for a, b in pairwise(spans))
    is_ranged = sum(low != high for low, high in spans) >= max(2, len(spans) / 3)
    if (
        len(spans) >= max(2, len(said) / 8)
        and rises >= len(spans) / 2 - 0.5
        and (is_ranged or (in_order >= len(spans) / 2 and _are_rolls(spans)))
    ):
        return list(_numbered(lines, stem))
    if len(spans) == len(said) == 1 and spans[0][0] == 1 != spans[0][1]:
        return list(_numbered(lines, stem))
    return list(_bare(lines, stem))


def _are_rolls(spans: list[Span]) -> bool:
    """Rolls repeat only when a new table begins, and weights repeat anyhow."""
    lowest = min(map(start_of, spans))
    steps = [follows(a, b) or (start_of(b) == lowest != start_of(a)) for a, b in pairwise(spans)]
    return lowest <= 111 and (sum(steps) >= 0.6 * len(steps) or len(set(spans)) == len(spans))


def _title(line: str) -> str:
    return " ".join(re.sub(r"[(\[]\s*[)\]]", "", DIE.sub("", COMMENT.sub("", line.strip("# ")), 1)).split()).strip(
        " -–:"
    )


def _bare(lines: list[str], stem: str) -> Iterator[Found]:
    table, after_blank = Found(stem, []), True
    tables = [table]
    for index, line in enumerate(lines):
        text, below = line.strip(), lines[index + 1].strip() if lines[index + 1 :] else ""
        is_underlined = bool(re.fullmatch(r"[-=]{3,}", below))
        is_heading = after_blank and bool(re.match(r"#{1,2} ", text)) and not below.startswith("#")
        if text and (
            is_underlined
            or is_heading
            or (after_blank and (text.endswith(":") or DIE_TITLE.match(text)))
            or (DIE_TITLE.match(text) and table.die == f"d{len(table.rows)}")
        ):
            tables.append(table := Found(_title(text) or (table.name if not table.rows else stem), [], die_in(text)))
        elif text and not COMMENT.match(text) and not re.fullmatch(r"[-=_*]{3,}", text):
            table.rows.append(
                FoundRow(
                    joined(
                        [
                            [cell]
                            for cell in re.split(r"\s{3,}", BULLET.sub("", text, 1) if BULLET.match(text) else text)
                        ]
                    )
                )
            )
        after_blank = not text or (after_blank and bool(COMMENT.match(text)))
    for table in (table for table in tables if table.rows):
        _weigh(table)
        if re.fullmatch(r"d\d+", table.die) and table.die not in (
            f"d{len(table.rows)}",
            "d66" * (len(table.rows) == 36),
        ):
            table.notes.append(f"it says {table.die} but has {len(table.rows)} rows, which are taken as equally likely")
        yield table


def _weigh(table: Found) -> None:
    """If every row begins with a number that is no roll."""
    found = [re.fullmatch(r"([1-9][0-9]{0,5})[x×:]?\s+(\S.*)", str(row.parts[0])) for row in table.rows]
    if all(found) and found[1:]:
        table.rows = [
            FoundRow([each[2].removeprefix("· "), *row.parts[1:]], weight=int(each[1]))
            for each, row in zip(found, table.rows, strict=True)
            if each
        ]
        table.notes.append("every row begins with a number, and they are not in order, so they are taken for weights")


def _numbered(lines: list[str], stem: str) -> Iterator[Found]:
    lines = _unfolded(
        [
            BULLET.sub("", line, 1) if BULLET.match(line) and ROW_START.match(BULLET.sub("", line, 1)) else line
            for line in lines
        ]
    )
    starts = {
        index: found for index, line in enumerate(lines) if (found := ROW_START.match(line)) and not COMMENT.match(line)
    }
    order, rows, above = list(starts), list[_Row](), list[str]()
    following = dict(zip(order, (span_of(starts[index]) for index in order[1:]), strict=False))
    between: list[tuple[int, str]] = []
    dropped: list[int] = []
    for index, line in enumerate([*lines, None]):
        found = starts.get(index)
        role = "end" if line is None else _role(rows, found, following.get(index)) if found else "text"
        if role == "text":
            between.append((index, line or ""))
            continue
        heading = _wrap(rows, between, dropped, is_last=role != "row")
        if role != "row" and rows:
            yield _table(rows, above, dropped, stem)
            rows, dropped = [], []
        above, between = heading if not rows else above, []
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
    is_deeper = indent > last.indent + 3
    if follows(last.span, span) and not (rows[1:] and last.span == (0, 0)):
        return "text" if is_deeper and following is not None and follows(last.span, following) else "row"
    if is_deeper or (
        following is not None and follows(last.span, following) and span != last.span and not found["mark"].strip()
    ):
        return "text"
    if start_of(span) <= max(1, start_of(rows[0].span)) and start_of(span) < (start_of(last.span) or 100) and leads_on:
        return "first"
    is_plainly_a_roll = (
        bool(found["mark"].strip()) or span[0] != span[1] or leads_on or start_of(span) > start_of(last.span)
    )
    return "row" if is_plainly_a_roll and (leads_on or not is_alone) else "text"


def _wrap(rows: list[_Row], between: list[tuple[int, str]], dropped: list[int], *, is_last: bool) -> list[str]:
    """Give the row above what wraps from it. What is left after a table's last row is the next one's heading."""
    rest, is_wrapping = [], bool(rows)
    for number, line in between:
        text = line.strip()
        is_heading = bool(DIE_TITLE.match(text) or COMMENT.match(text)) or (
            is_roll_heading(text.split("  ")[0]) and "  " in text
        )
        if not text or FOOTER.fullmatch(text) or is_heading:
            is_wrapping = is_wrapping and not text and not rows[-1].cells
        goes_on = text[:1].islower() or (rows and len(line) - len(line.lstrip()) > rows[-1].indent + 1)
        is_title = is_last and (
            text.endswith(":")
            or (
                number == between[-1][0]
                and not goes_on
                and not text.endswith(".")
                and between[-1][1] is line
                and len(text) < 40
                and rows
                and _ends_well(rows[-1])
            )
        )
        if (
            text
            and rows
            and not (is_heading or is_title or FOOTER.fullmatch(text))
            and (is_wrapping or (text[0].islower() and not is_last))
        ):
            rows[-1].take(line)
        elif text and is_last:
            rest.append(text)
        elif text and not (is_heading or FOOTER.fullmatch(text)):
            dropped.append(number + 1)
    return rest


def _ends_well(row: _Row) -> bool:
    text = " ".join(row.cells.values())
    return bool(text) and (len(text) < 40 or text[-1] in '.!?”"')


def _table(rows: list[_Row], above: list[str], dropped: list[int], stem: str) -> Found:
    lines = [line for line in above if not line.startswith(("###", "//", ";"))][-2:]
    is_columns = bool(lines) and is_roll_heading(lines[-1].split("  ")[0]) and "  " in lines[-1]
    titles = [
        _title(line.split("  ")[0] if line is not lines[-1] or not is_columns else line)
        for line in (lines[:-1] or lines if is_columns else lines[::-1])
    ]
    found = Found(
        next((title for title in titles if 0 < len(title) <= 80), stem), [], die_in(" ".join(reversed(lines)))
    )
    found.rows = [
        FoundRow(joined([[cell.replace(" ### ", ": ")] for cell in row.cells.values()]), row.span) for row in rows
    ]
    if dropped:
        found.notes.append(f"what stands between its rows is left out (line {', '.join(map(str, dropped[:5]))})")
    return found


def _unfolded(lines: list[str]) -> list[str]:
    """A book sets a long table in two or three columns. Each block of those becomes one column."""
    unfolded: list[str] = []
    start = 0
    while start < len(lines):
        end = next((index for index in range(start, len(lines)) if not lines[index].strip()), len(lines))
        block, rights = lines[start:end], dict[int, re.Match[str]]()
        for index, line in enumerate(block):
            if (first := ROW_START.match(line)) and (second := SECOND_ROW.search(line, first.end())):
                rights[index] = second
        spans = [span_of(each) for each in rights.values()]
        if len(spans) > 1 and sum(follows(a, b) for a, b in pairwise(spans)) >= MOSTLY * (len(spans) - 1):
            edge = min(each.end() for each in rights.values())
            cuts = [
                rights[i].end()
                if i in rights
                else edge
                if line[max(0, edge - 2) : edge].isspace() and i > min(rights)
                else len(line)
                for i, line in enumerate(block)
            ]
            right = [line[cut:] for line, cut in zip(block, cuts, strict=True) if line[cut:].strip()]
            block = [
                line[:cut].rstrip() for line, cut in zip(block, cuts, strict=True) if line[:cut].strip()
            ] + _unfolded(right)
        unfolded += [*block, ""]
        start = end + 1
    return unfolded[:-1]
