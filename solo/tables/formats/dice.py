"""Which dice a table is rolled with: those that its headings name, or else those that its rows suggest."""

import re
from collections.abc import Sequence
from functools import lru_cache

from solo.dice.notation import parse
from solo.dice.odds import MOST_TOTALS, odds
from solo.errors import SoloError
from solo.tables.formats.found import Span
from solo.tables.formats.ranges import DIGIT_DICE, end_of, has_ranges, start_of

# A W is a German die.
ONE_DIE = r"(?:[0-9]{0,3}d|[0-9]{1,3} d|[0-9]{0,3}(?-i:W))(?:[0-9]{1,7}|%|(?<=\dd)f)(?!\w)"
DIE = re.compile(rf"(?i)(?<!\w)%?({ONE_DIE}(?:\s?[-+*]\s?(?:{ONE_DIE}|[0-9]{{1,4}}\b(?!\s*[a-z])))*)")
TWO_D6 = re.compile(r"(?i)d6\s*[;,/x×\\]\s*1?d6")
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 30, 100)
# For a table with an open end and no dice, in the order that they are tried.
LIKELY = ("2d6", *(f"d{sides}" for sides in USUAL_SIDES))


def die_in(text: str) -> str:
    """The first dice that a heading names, if it does."""
    return "d66" if TWO_D6.search(text) else next(iter(_dice_in(text)), "")


def _dice_in(text: str) -> list[str]:
    return [_tidy(found) for found in DIE.findall(text)[:5]]


def _tidy(dice: str) -> str:
    return re.sub(r"(?<!\d)1d", "d", re.sub(r"d(%|00\b)", "d100", "".join(dice.lower().split()).replace("w", "d")))


def without_die(title: str) -> str:
    bare = re.sub(r"[(\[]\s*(?:[Rr]oll\s*)?[)\]]", "", DIE.sub("", title, 1))
    return " ".join(bare.split()).strip(" -–:")


@lru_cache(maxsize=256)
def totals_of(dice: str) -> Sequence[int]:
    """None, if solo cannot roll them."""
    try:
        return sorted(odds(parse(dice)).ways) if dice else []
    except SoloError:
        return []


def dice_for(spans: Sequence[Span], stated: str, prose: str) -> tuple[str, str]:
    """The dice, and a note if they are not plainly what the author meant."""
    low, high = min(map(start_of, spans)), max(map(end_of, spans))
    if high - low >= MOST_TOTALS:
        what = f"Its rolls run from {low} to {high}, and the most is {MOST_TOTALS:,} faces."
        raise SoloError(what, "Check the numbers.")
    is_open = any(None in span for span in spans)
    digits = _digit_dice(spans, low, high)
    for dice in _dice_in(prose) if not stated else ():
        if (totals := totals_of(dice)) and (
            totals[0] <= low <= high <= totals[-1] if is_open else (totals[0], totals[-1]) == (low, high)
        ):
            return dice, ""
    totals = totals_of(stated)
    if digits and not (totals and totals[0] == 11):
        return digits, ""
    if totals and (is_open or totals[0] <= low <= high <= totals[-1] or _awaits_a_modifier(spans, totals)):
        return stated, ""
    dice = _guessed(low, high, is_open=is_open)
    if stated and _tidy(stated) != f"d{high - low + 1}":
        fault = "does not fit its rows" if totals else "cannot be rolled here"
        return dice, f"{stated[:40]} {fault}, so {dice} is rolled"
    is_plain = not is_open and (low in (0, 1) or dice in ("2d6", "3d6"))
    return dice, "" if is_plain else f"it names no dice, so {dice} is rolled"


def _digit_dice(spans: Sequence[Span], low: int, high: int) -> str:
    ends = {str(end) for span in spans for end in (start_of(span), end_of(span))}
    if (low, high) == (111, 666) and all(set(end) <= set("123456") for end in ends):
        return "d666"
    tens, units = high // 10, max(int(end[-1]) for end in ends)
    if low == 11 and tens in DIGIT_DICE and units in DIGIT_DICE and not any(end.endswith("0") for end in ends):
        return "d66" if tens == units == 6 else f"d{tens}*10+d{units}"
    return ""


def _awaits_a_modifier(spans: Sequence[Span], totals: Sequence[int]) -> bool:
    """Its rows run a little past the dice. A list that has outgrown its die is another thing."""
    low, high = min(map(start_of, spans)), max(map(end_of, spans))
    has_outgrown = low == 1 and (not has_ranges(spans) or high in (*USUAL_SIDES, 66, 666))
    return low <= totals[0] and totals[-1] <= high <= 2 * totals[-1] and not has_outgrown


def _guessed(low: int, high: int, *, is_open: bool) -> str:
    for dice in LIKELY if is_open else ():
        if (totals := totals_of(dice))[0] <= low and high <= totals[-1] and (dice != "2d6" or high > 8):
            return dice
    if low in (2, 3, 4) and high % low == 0 and high // low in USUAL_SIDES:
        return f"{low}d{high // low}"
    sides, shift = high - low + 1, low - 1
    if sides in (66, 666):
        # A d66 is read as digits, so a fair die of that many sides takes two.
        return f"d{sides // 6}*6+d6{shift - 6:+}"
    return f"d{sides}" + f"{shift:+}" * bool(shift)
