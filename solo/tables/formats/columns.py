"""What a column holds, by its heading and its cells: rolls, weights or results."""

import re
from collections.abc import Sequence
from itertools import pairwise

from solo.errors import SoloError
from solo.tables.formats.dice import DIE, die_in
from solo.tables.formats.found import BLANK, Span, quoted
from solo.tables.formats.ranges import (
    end_of,
    has_ranges,
    is_rising,
    read_span,
    read_spans,
    start_of,
    unbroken_share,
    with_hundreds,
)

Cells = list[str]
ROLL_WORD = re.compile(r"(?i)dice|die|rolls?|rolled|range|d")
# These head rolls only if the cells look like rolls.
COUNTING_WORD = re.compile(r"(?i)(?:results?|total|number|no|nr|num|id|index|#|%|min|from|low)\.?")
WEIGHT_HEADING = re.compile(
    r"(?i)(?:weight(?:s|ing)?|wt|chance|prob(?:ability)?|odds|freq(?:uency)?|likelihood|percent(?:age)?)(?: ?\(?%\)?)?"
)
RESULT_HEADING = re.compile(
    r"(?i)(?:\w+[ _])?(?:name|result|description)s?"
    r"|(?:text|entry|entries|item|value|outcome|effect|event|encounter|option|title|word|type|note|detail)s?"
)
# Numbers under these go up in order, and are still no rolls.
NOT_A_ROLL = re.compile(
    r"(?i)\b(?:level|lvl|tier|rank|year|day|age|cost|price|xp|cr|dc|hd|score|page|step|distance|size|speed|qty"
    r"|quantity|appearing|amount|count|hp|version|bonus|modifier|ability|strength|dexterity|constitution"
    r"|intelligence|wisdom|charisma|str|dex|con|int|wis|cha)s?\b"
)
PRICE_HEADING = re.compile(r"(?i)\b(?:cost|price|damage)\b")
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
SPREADSHEET_DATE = re.compile(
    rf"(?i)\d\d?[-/. ]{MONTH}[a-z]?(?:[-/]\d+)?|{MONTH}[-/]\d\d?|\d{{1,4}}([-/.])\d\d?\1\d{{2,4}}(?: [\d:]+)?"
)
WEIGHT = re.compile(r"(\d{0,9}[.,]?\d{1,18}(?:[eE][-+]?0?\d)?)\s*(?:%|[x×]|(?:/|in)\s*([1-9]\d{0,8}))?")
MOSTLY = 0.6
LONGEST_HEADING = 30
# No table begins higher than a d666 does.
HIGHEST_START = 111


def plain(cell: str) -> str:
    return " ".join(cell.strip().strip("*_`").split())


def is_roll_heading(text: str) -> bool:
    """Little but a die or a word for a roll: `d20`, `Roll (2d6)`, `dice: 1d%`."""
    words = re.sub(r"[*_`():;,+\[\]\\/-]", " ", DIE.sub(" d ", text[:200])).split()
    return bool(words) and bool(ROLL_WORD.fullmatch(words[0]) or (ROLL_WORD.fullmatch(words[-1]) and len(words) <= 3))


def is_heading_row(cells: Cells) -> bool:
    """It begins with a die, or has no range in it and names a roll, a weight or a result."""
    texts = list(filter(None, map(plain, cells)))
    if texts and DIE.fullmatch(texts[0]):
        return True
    known = (COUNTING_WORD, WEIGHT_HEADING, RESULT_HEADING, ROLL_WORD, DIE)
    return not any(map(read_span, texts)) and any(
        any(words.fullmatch(text) for words in known) or (text[:4].lower() in ("roll", "dice") and bool(die_in(text)))
        for text in texts
        if len(text) < LONGEST_HEADING
    )


def spans_in(cells: Sequence[str]) -> list[Span]:
    return with_hundreds([span for cell in cells for span in read_spans(cell)])


def roll_columns(heading: Cells, body: Sequence[Cells]) -> list[int]:
    """Beside the likeliest, a column of numbers is a result unless it is headed alike, or is made of ranges."""
    columns = {index: [row[index] for row in body] for index in range(len(heading))}
    spans = {index: spans_in(cells) for index, cells in columns.items() if are_rolls(plain(heading[index]), cells)}
    if not spans:
        return []
    best = max(spans, key=lambda index: (is_roll_heading(heading[index]), has_ranges(spans[index])))

    def is_fellow(index: int) -> bool:
        is_alike = plain(heading[index]).casefold() == plain(heading[best]).casefold()
        goes_on = start_of(spans[index][0]) == end_of(spans[best][-1]) + 1
        is_followed = any(cell.strip(BLANK) for cell in columns.get(index + 1, ()))
        is_whole = start_of(spans[index][0]) == 1 and unbroken_share(spans[index]) == 1
        is_ranged = has_ranges(spans[index]) and (is_whole or not is_roll_heading(heading[best]))
        return is_roll_heading(heading[index]) or is_ranged or ((is_alike or goes_on) and is_followed)

    return [index for index in spans if index == best or is_fellow(index)]


def are_rolls(heading: str, cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell.strip(BLANK)]
    read = sum(bool(read_spans(cell)) for cell in filled)
    dates = [cell for cell in filled if SPREADSHEET_DATE.fullmatch(cell.strip())]
    if dates and (is_roll_heading(heading) or (read and read + len(dates) == len(filled))):
        mend = "Format the column as text, and type its ranges again."
        raise SoloError(f"{quoted(dates[0])} is a range that a spreadsheet has turned into a date.", mend)
    if not read or read < MOSTLY * len(filled):
        return False
    spans = spans_in(filled)
    in_order = sorted(spans, key=start_of)
    is_unbroken = unbroken_share(in_order) >= MOSTLY
    if is_roll_heading(heading):
        return bool(die_in(heading)) or is_unbroken or is_rising(spans)
    if has_ranges(spans):
        is_apart = all(end_of(before) < start_of(after) for before, after in pairwise(spans))
        fits = is_unbroken or (is_apart and bool(spans[1:] or start_of(spans[0]) == 1))
    else:
        fits = is_unbroken and not WEIGHT_HEADING.fullmatch(heading) and unbroken_share(spans) >= MOSTLY
    return fits and not NOT_A_ROLL.search(heading) and start_of(in_order[0]) <= HIGHEST_START


def weight_column(heading: Cells, body: Sequence[Cells], columns: list[int]) -> tuple[int | None, str]:
    """Which column holds the weights, if any, and a note where that is a guess."""
    for index in columns if columns[1:] else ():
        name, cells = plain(heading[index]), [plain(row[index]) for row in body if row[index].strip(BLANK)]
        numbers = [cell for cell in cells if WEIGHT.fullmatch(cell)]
        if WEIGHT_HEADING.fullmatch(name) and 2 * len(numbers) >= len(cells):
            if name.casefold().startswith("w") and any(map(PRICE_HEADING.search, heading)):
                return None, f"'{name}' is taken for what things weigh; head it 'Chance' if it says how likely they are"
            return index, ""
        if len(numbers) == len(body) and (name == "%" or all(cell.endswith("%") for cell in cells)):
            if 99 <= sum(weights_in(cells)) <= 101:
                return index, ""
        elif len(numbers) == len(body) > 1 and not any(heading) and len(columns) == 2:
            return index, "its numbers are not in order, so they are taken for weights"
    return None, ""


def weights_in(cells: Sequence[str]) -> list[float]:
    """A blank is 1, and a dash is never."""
    texts = [plain(cell) for cell in cells]
    decimal_marks = {mark for text in texts for mark in re.findall(r"([.,])(?:\d\d?|\d{4,})(?!\d)", text)}
    weights: list[float] = []
    for text in texts:
        if (grouped := re.fullmatch(r"[1-9]\d{0,2}([.,])\d{3}", text)) and grouped[1] not in (decimal_marks or "."):
            mend = "Write it with no mark for the thousands, or with two or four decimals."
            raise SoloError(f"The weight '{text}' could be a fraction or over a thousand.", mend)
        if found := WEIGHT.fullmatch(text):
            weight = float(found[1].replace(",", ".")) / int(found[2] or 1)
            weights.append(int(weight) if weight.is_integer() else weight)
        elif text.strip(BLANK):
            raise SoloError(f"The weight {quoted(text)} is not a number of 0 or more.", "Write it like 3, 0.5 or 25%.")
        else:
            weights.append(0 if text else 1)
    return weights
