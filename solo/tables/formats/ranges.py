"""Ranges, as people write them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from solo.tables.formats.found import Span

DASH = r"(?:->|[-\u2010-\u2015\u2212~]{1,2}|\.{2,3}|…|to\b|thru\b)"
NUMBER = r"[0-9]{1,7}"
SPAN = (
    rf"(?:(?P<sign><=|>=|=<|=>|[<>≤≥])\s*(?P<bound>-?{NUMBER})"
    rf"|(?P<first>[-−]?{NUMBER})%?(?:\s*{DASH}\s*(?P<last>[-−+]?{NUMBER})%?(?!d\d)"
    r"|(?P<up>\s?\+|\s(?:or|and)\s(?:more|higher|above|over|up|greater)\b)"
    r"|(?P<down>[-–−]$|\s(?:or|and)\s(?:less|lower|below|under|fewer)\b))?)"
)
WHOLE_SPAN = re.compile(rf"[(\[#+]?{SPAN}\+?[)\].:]?", re.IGNORECASE)
# Emphasis, the quotes that keep a spreadsheet from making a date, footnote marks, and the nought of `3.0`.
TRIMMINGS = re.compile(r"\[\^\w+\]|[*_`'\"†‡¹²³⁴]|^=(?![<>])|(?<=\d)\.0$")
LONGEST_CELL = 40
# The sides of the dice that are read as digits, as in d66 and d88.
DIGIT_DICE = (4, 6, 8)


def read_span(cell: str) -> Span | None:
    """A lone `00` is left as 0 for now: only its place in a table says whether it is 100."""
    spans = read_spans(cell)
    return spans[0] if spans else None


@lru_cache(maxsize=4096)
def read_spans(cell: str) -> tuple[Span, ...]:
    """Several where one range cannot say it: `1, 3, 5`, or the tens and units of `3-4;1-2`."""
    if len(cell) > 2 * LONGEST_CELL or not re.search(r"\d", cell):
        return ()
    text = unicodedata.normalize("NFKC", TRIMMINGS.sub("", cell.strip())).strip()
    if found := WHOLE_SPAN.fullmatch(text):
        return (span_of(found),)
    pieces = [WHOLE_SPAN.fullmatch(piece.strip()) for piece in re.split(r"[;,&]|\bor\b", text)]
    spans = [span_of(piece) for piece in pieces if piece]
    if len(spans) < len(pieces) or re.search(r"\d,\d{3}\b", text):
        return ()
    if ";" in text and len(spans) == 2 and all(1 <= start_of(span) <= end_of(span) <= 9 for span in spans):
        return tuple(as_digits(spans[0], spans[1]))
    if all(start_of(after) == end_of(before) + 1 for before, after in pairwise(spans)):
        return ((spans[0][0], spans[-1][1]),)
    return tuple(spans) if is_rising(spans) else ()


def span_of(found: re.Match[str]) -> Span:
    if sign := found["sign"]:
        bound = int(found["bound"])
        return (None, bound - (sign == "<")) if sign in ("<", "<=", "=<", "≤") else (bound + (sign == ">"), None)
    first = int(found["first"].replace("−", "-"))
    if found["up"] or found["down"]:
        return (first, None) if found["up"] else (None, first)
    last = int(found["last"].replace("−", "-")) if found["last"] else first
    return first, 10 ** max(len(str(first)), len(found["last"])) if last == 0 < first else last


def as_digits(tens: Span, units: Span, base: int = 10) -> list[Span]:
    """The totals of two dice that are read side by side."""
    if units == (1, 6) and base == 10:
        return [(start_of(tens) * base + 1, end_of(tens) * base + 6)]
    return [
        (ten * base + start_of(units), ten * base + end_of(units)) for ten in range(start_of(tens), end_of(tens) + 1)
    ]


def with_hundreds(spans: Sequence[Span]) -> list[Span]:
    """Each with its lower end first. A 0 that ends a rising table is the highest face: 10, 100 or 1000."""
    ordered = [(b, a) if a is not None and b is not None and a > b else (a, b) for a, b in spans]
    if len(ordered) > 1 and ordered[-1] == (0, 0) and 0 < start_of(ordered[0]) <= start_of(ordered[-2]):
        highest = max(map(end_of, ordered))
        if highest >= 0.9 * (top := 10 ** len(str(highest))):
            ordered[-1] = top, top
    return ordered


def start_of(span: Span) -> int:
    return span[0] if span[0] is not None else span[1] or 0


def end_of(span: Span) -> int:
    return span[1] if span[1] is not None else span[0] or 0


def follows(before: Span, after: Span) -> bool:
    """With nothing between, also on a d66."""
    end, start = end_of(before), start_of(after)
    return (
        start == end + 1
        or (end > 10 and end % 10 in DIGIT_DICE and start == end - end % 10 + 11)
        or (end > 100 and end % 100 == 66 and start == end + 45)
        or (start == 0 and end in (9, 99, 999, 9999))
    )


def is_rising(spans: Sequence[Span]) -> bool:
    return all(start_of(before) < start_of(after) for before, after in pairwise(spans))


def unbroken_share(spans: Sequence[Span]) -> float:
    """How much of the time each follows the one before."""
    return sum(follows(*pair) for pair in pairwise(spans)) / max(1, len(spans) - 1)


def has_ranges(spans: Sequence[Span]) -> bool:
    return any(low != high for low, high in spans)
