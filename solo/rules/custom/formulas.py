"""Dice and ranges that have names in them, such as `(stat + bonus)d6` and `<= stat / 5`."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from solo.dice.notation import SIGNS, Expression, parse
from solo.errors import SoloError, suggest
from solo.tables.reading import PLAIN_SIGNS

# By name, in lower case.
Values = Mapping[str, int]
LONGEST = 200
ELSE = "else"
RANGES = 'Write it like 20, "7-9", "10+", "6-", "<= stat" or "else".'
# While a formula is being worked out, a number below 0 stands in square brackets, which the notation reads as round.
NUMBER = r"\[-[0-9]+\]|[0-9]+"
PRODUCT = re.compile(rf"(?<![^(+-])({NUMBER})([*/])({NUMBER})(?![0-9d])")
SUM = re.compile(rf"([dkhl]?)\(([+-]?(?:{NUMBER})(?:[+-](?:{NUMBER}))*)\)(d?)")
KEEPING = re.compile(r"([0-9]+)(d(?:[0-9]+|%|f)!?(k[hl]?|d[hl]))([0-9]*)")
NOTATION = re.compile(r"(df?|k[hl]?|d[hl]|x)+")
FIXED = re.compile(r"(-?[0-9]{1,9})(?:(?:-|\.\.|to)(-?[0-9]{1,9})|(\+|ormore)|(-|orless))?")
COMPARED = re.compile(r"\s*(<=|>=|<|>|=)(.+)", re.DOTALL)


@lru_cache(maxsize=64)
def _finder(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)")


def mentions(text: str, name: str) -> bool:
    return bool(_finder((name,)).search(text.casefold()))


def dice_of(text: str, values: Values) -> Expression:
    """With all that needs no dice worked out. Division rounds down, and a pool has at least one die."""
    if len(text) > LONGEST:
        raise SoloError(f"It is over {LONGEST} characters long.", "Simplify it.")
    filled = _finder(tuple(values)).sub(lambda name: f"({values[name[0]]})", text.casefold())
    for word in re.findall(r"[^\W\d]+", filled):
        if not NOTATION.fullmatch(word):
            otherwise = f"Use only dice, numbers and: {', '.join(values)}." if values else "Use only dice and numbers."
            raise SoloError(f"'{word}' means nothing in '{text}'.", suggest(word, values, otherwise))
    try:
        return _reduced(filled)
    except SoloError as error:
        raise SoloError(re.sub(r"^('.*?'|It)", lambda _: f"'{text}'", error.what), error.mend) from None


@lru_cache(maxsize=1024)
def _reduced(filled: str) -> Expression:
    text = filled.translate(SIGNS)
    if re.search(r"[\d)]\s*\(|\)\s*\d|\d\s+\d", text):
        raise SoloError("It has two parts with no sign between them.", "Put +, -, * or / between them.")
    text = f"({''.join(text.split())})"
    is_pool, before = ")d" in text, ""
    while text != before:
        before, text = text, SUM.sub(_sum, PRODUCT.sub(_product, text))
    if "/" in text:
        raise SoloError("It divides dice.", "Divide only numbers and stats, as in d20 + (stat - 10) / 2.")
    text = KEEPING.sub(_keeping, text) if is_pool else text
    return parse(text[1:-1] if text[0] + text[-1] == "()" else text)


def _written(number: int) -> str:
    return f"[{number}]" if number < 0 else str(number)


def _product(found: re.Match[str]) -> str:
    left, right = int(found[1].strip("[]")), int(found[3].strip("[]"))
    if found[2] == "/" and not right:
        raise SoloError("It divides by 0.", "Divide by a fixed number.")
    return _written(left * right if found[2] == "*" else left // right)


def _sum(found: re.Match[str]) -> str:
    before, terms, after = found.groups()
    total = sum(int(f"{sign}1") * int(term.strip("[]")) for sign, term in re.findall(rf"([+-]?)({NUMBER})", terms))
    # Beside a letter of the notation, it is a number of sides or of dice.
    least = 2 if before == "d" else 1 if before or after else total
    return before + _written(max(least, total)) + after


def _keeping(found: re.Match[str]) -> str:
    """A pool that has shrunk keeps what it can."""
    return f"{found[1]}{found[2]}{min(int(found[4] or 1), int(found[1]) - found[3].startswith('d'))}"


def number_of(text: str, values: Values) -> int:
    if not isinstance(number := dice_of(text, values), int):
        raise SoloError(f"'{text.strip()}' cannot have dice here.", "Use only numbers and names.")
    return number


@dataclass(frozen=True)
class Span:
    """Both ends are in it, and may be infinite."""

    low: float = -math.inf
    high: float = math.inf

    def distance(self, total: int) -> float:
        return max(self.low - total, total - self.high, 0)

    def __contains__(self, total: int) -> bool:
        return self.low <= total <= self.high


def span_of(text: str, values: Values) -> Span:
    plain = text.casefold().translate(PLAIN_SIGNS)
    if plain.strip() == ELSE:
        return Span()
    if compared := COMPARED.fullmatch(plain):
        sign, bound = compared[1], number_of(compared[2].strip(), values)
        low, high = bound + (sign == ">"), bound - (sign == "<")
        return Span(-math.inf if "<" in sign else low, math.inf if ">" in sign else high)
    if re.search(r"\d\s+\d", plain) or not (fixed := FIXED.fullmatch("".join(plain.split()))):
        raise SoloError(f"'{text}' is not a range.", RANGES)
    low, high = (100 if end == "00" else int(end) for end in (fixed[1], fixed[2] or fixed[1]))
    if low > high:
        raise SoloError(f"The range '{text}' runs backwards.", "Put the lower number first.")
    return Span(-math.inf if fixed[4] else low, math.inf if fixed[3] else high)
