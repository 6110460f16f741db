"""Ranges and dice, as people write them."""

import re
from collections.abc import Sequence

from solo.dice.notation import parse
from solo.dice.odds import odds
from solo.errors import SoloError
from solo.tables.formats.found import Span

DASH = r"(?:->|[-\u2010-\u2015\u2212~]{1,2}|\.{2,3}|…|to\b|thru\b)"
NUMBER = r"[0-9]{1,7}"
SPAN = (
    rf"(?:(?P<sign><=|>=|=<|=>|[<>≤≥])\s*(?P<bound>-?{NUMBER})"
    rf"|(?P<first>[-−]?{NUMBER})%?(?:\s*{DASH}\s*(?P<last>[-−]?{NUMBER})%?"
    rf"|(?P<up>\s?\+|\s(?:or|and)\s(?:more|higher|above|over|up|greater)\b)|(?P<down>\s(?:or|and)\s(?:less|lower|below|under)\b))?)"
)
WHOLE_SPAN = re.compile(rf"[(\[#]?{SPAN}[)\].:]?", re.IGNORECASE)
LISTED = re.compile(rf"{NUMBER}(?:\s*(?:[,/&]|or)\s*{NUMBER})+")
DIE = re.compile(r"(?<![\w])[%]?([0-9]{0,3})\s?d\s?([0-9]{1,7}|%)(?![\w])(\s*[-+]\s*[0-9]{1,4}\b)?", re.IGNORECASE)
ROLL_WORDS = re.compile(
    r"(?:dice|die|roll|rolls|rolled|range|result|results|number|no\.?|nr|id|index|#|%|d|min|from|low)", re.IGNORECASE
)
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
SPREADSHEET_DATE = re.compile(
    rf"(?i)\d\d?[-/ ]{MONTH}\w*(?:[-/]\d+)?|{MONTH}[-/]\d\d?|\d{{1,4}}([-/.])\d\d?\1\d{{2,4}}"
)
MOST_SIDES = 100_000


def read_span(cell: str) -> Span | None:
    """A lone `00` is left as 0 for now: only its place in a table says whether it is 100."""
    text = re.sub(r"(?<=\d)\.0\b", "", cell.strip().strip("*_`'\"= ").replace("\xa0", " "))
    if LISTED.fullmatch(text):
        numbers = [int(each) for each in re.findall(NUMBER, text)]
        return (numbers[0], numbers[-1]) if numbers == list(range(numbers[0], numbers[0] + len(numbers))) else None
    return span_of(found) if (found := WHOLE_SPAN.fullmatch(text)) else None


def span_of(found: re.Match[str]) -> Span:
    if sign := found["sign"]:
        bound = int(found["bound"])
        return (None, bound - (sign == "<")) if sign in ("<", "<=", "=<", "≤") else (bound + (sign == ">"), None)
    first = int(found["first"].replace("−", "-"))
    if found["up"] or found["down"]:
        return (first, None) if found["up"] else (None, first)
    last = int(found["last"].replace("−", "-")) if found["last"] else first
    return first, 10 ** len(str(first)) if last == 0 < first else last


def with_hundreds(spans: Sequence[Span]) -> list[Span]:
    """A 0 that ends a table is the highest face: 10, 100 or 1000."""
    highest = max((end for span in spans for end in span if end is not None), default=0)
    top = 10 ** len(str(highest))
    starts_at_nought = bool(spans) and spans[0][0] == 0
    ends = []
    for index, (low, high) in enumerate(spans):
        is_last = index == len(spans) - 1 and highest == top - 1 and not starts_at_nought
        if (low, high) == (0, 0) and index and is_last:
            low = high = top
        ends.append((high, low) if low is not None and high is not None and low > high else (low, high))
    return ends


def start_of(span: Span) -> int:
    return span[0] if span[0] is not None else span[1] or 0


def end_of(span: Span) -> int:
    return span[1] if span[1] is not None else span[0] or 0


def follows(before: Span, after: Span) -> bool:
    """With nothing between, also on a d66."""
    end, start = end_of(before), start_of(after)
    return (
        start == end + 1
        or (end > 10 and end % 10 in (4, 6, 8) and start == end - end % 10 + 11)
        or (start == 0 and end in (9, 99, 999))
    )


def die_in(text: str) -> str:
    """The dice that a heading names, if it does."""
    if re.search(r"(?i)d6\s*[;,/]\s*1?d6", text):
        return "d66"
    if not (found := DIE.search(text)):
        return ""
    count, sides = found[1] if found[1] != "1" else "", "100" if found[2] in ("%", "00") else found[2]
    return f"{count}d{sides}{''.join((found[3] or '').split())}"


def is_roll_heading(text: str) -> bool:
    """Little but a die or a word for a roll: `d20`, `Roll (2d6)`, `dice: 1d%`."""
    words = re.sub(r"[*_`():\[\]]", " ", DIE.sub(" d ", text)).split()
    return bool(words) and bool(
        ROLL_WORDS.fullmatch(words[0])
        or (words[-1] == "d" and len(words) <= 2)
        or re.match(r"d\s*[-+;,]", " ".join(words))
    )


def dice_for(spans: Sequence[Span], stated: str) -> str:
    """The stated dice if they can reach every row, and else the ones that the rows suggest."""
    closed = [end for span in spans for end in span if end is not None]
    low, high = min(closed), max(closed)
    if high - low > MOST_SIDES:
        raise SoloError(
            f"Its rolls run from {low} to {high}, and the most is {MOST_SIDES:,} faces.", "Check the numbers."
        )
    is_open = any(None in span for span in spans)
    if stated and (reach := _reach(stated)) and (is_open or reach[0] <= low <= high <= reach[1]):
        return stated
    if low >= 11 and 61 <= high <= 66 and all(1 <= end % 10 <= 6 for end in closed):
        return "d66"
    if low >= 111 and 661 <= high <= 666 and all(set(str(end)) <= set("123456") for end in closed):
        return "d666"
    if not stated and low in (2, 3, 4) and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}"
    shift = low - 1 if low < 1 or low > 2 else 0
    return f"d{high - shift}" + f"{shift:+}" * bool(shift)


def _reach(dice: str) -> tuple[int, int] | None:
    try:
        totals = odds(parse(dice)).ways
    except SoloError:
        return None
    return min(totals), max(totals)
