"""Dice as players write them, parsed into an expression."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NoReturn

from solo.errors import SoloError

MOST_DICE = 1_000
MOST_SIDES = 1_000_000
MOST_TERMS = 100
DEEPEST_BRACKETS = 20
LONGEST_NUMBER = 9

EXAMPLES = "Write dice like d20, 2d6+1, 4d6kh3, 3d6!, d%, d66 or 4dF."
SIGNS = str.maketrans("×x−–[]", "**--()")
DICE = re.compile(r"(\d*)d(\d+|%|f)(!?)(?:(kh|kl|dh|dl|k)(\d*))?(!?)", re.ASCII)
DICE_START = re.compile(r"[\s(\[+\-]*(\d|d\s*([\d%]|f(?![a-z])))", re.IGNORECASE)
DICE_AND_MORE = re.compile(r"\s*\d*d\d+[\s+*!]", re.IGNORECASE)
NAME_LETTERS = re.compile(r"[a-ce-gijm-wyz_]{2}|\.[a-z]", re.IGNORECASE)
NUMBER = re.compile(r"\d+", re.ASCII)


@dataclass(frozen=True)
class Die:
    """One kind of die. A d66 is two d6 read as `digits`."""

    name: str
    faces: range
    digits: int = 1


@dataclass(frozen=True)
class Dice:
    """Like dice thrown together, of which the highest `keep` count, or the lowest."""

    count: int
    die: Die
    keep: int
    lowest: bool = False
    explodes: bool = False


@dataclass(frozen=True)
class Operation:
    sign: str
    left: "Expression"
    right: "Expression"


Expression = int | Dice | Operation


def looks_like_dice(text: str) -> bool:
    """Whether the text was meant as dice, rightly written or not, rather than as a name."""
    return bool(DICE_AND_MORE.match(text) or (DICE_START.match(text) and not NAME_LETTERS.search(text)))


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """Refuses at once what is not dice, is absurdly large or could never end."""
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self.shown = text if len(text) <= 40 else f"{text[:37]}..."
        # "2d6 3" must not close up into 2d63.
        if re.search(r"\d\s+\d|[dD]\s*\d+\s+[dD]\s*\d", text):
            self.refuse("has two parts with only a space between them", "Put +, - or * between them.")
        self.rest = "".join(text.lower().translate(SIGNS).split())
        self.dice = self.terms = 0

    def refuse(self, problem: str, mend: str = EXAMPLES) -> NoReturn:
        raise SoloError(f"'{self.shown}' {problem}.", mend)

    def take(self, signs: str) -> str:
        if self.rest and self.rest[0] in signs:
            sign, self.rest = self.rest[0], self.rest[1:]
            return sign
        return ""

    def whole(self) -> Expression:
        expression = self.sum(0)
        if self.rest.startswith(")"):
            self.refuse("closes a bracket that it never opened", "Remove it, or add a (.")
        if self.rest:
            self.refuse(f"cannot be read from '{self.rest[:12]}' on")
        return expression

    def sum(self, depth: int) -> Expression:
        expression = self.product(depth)
        while sign := self.take("+-"):
            expression = Operation(sign, expression, self.product(depth))
        return expression

    def product(self, depth: int) -> Expression:
        expression = self.signed(depth)
        while self.take("*"):
            expression = Operation("*", expression, self.signed(depth))
        return expression

    def signed(self, depth: int) -> Expression:
        negative = self.take("+-") == "-"
        term = self.term(depth)
        if not negative:
            return term
        return -term if isinstance(term, int) else Operation("-", 0, term)

    def term(self, depth: int) -> Expression:
        if self.take("("):
            if depth == DEEPEST_BRACKETS:
                self.refuse(f"has brackets over {DEEPEST_BRACKETS} deep", "Simplify it.")
            inner = self.sum(depth + 1)
            if not self.take(")"):
                self.refuse("opens a bracket that it never closes", "Add the ).")
            return inner
        self.terms += 1
        if self.terms > MOST_TERMS:
            self.refuse(f"has over {MOST_TERMS} parts", "Roll it in pieces.")
        match = DICE.match(self.rest) or NUMBER.match(self.rest)
        if not match:
            self.refuse(f"needs dice or a number at '{self.rest[:12]}'" if self.rest else "ends too soon")
        self.rest = self.rest[match.end() :]
        return self.group(*match.groups("")) if match.re is DICE else self.number(match[0])

    def number(self, digits: str) -> int:
        if len(digits) > LONGEST_NUMBER:
            self.refuse("has a number that is too large", f"Use at most {LONGEST_NUMBER} digits.")
        return int(digits)

    def group(self, many: str, sides: str, bang: str, rule: str, amount: str, late_bang: str) -> Dice:
        count, die, explodes = self.number(many or "1"), self.die(sides), bool(bang or late_bang)
        self.dice += count
        if count == 0:
            self.refuse("rolls no dice", "Roll at least one.")
        if self.dice > MOST_DICE:
            self.refuse("rolls too many dice", f"Roll at most {MOST_DICE:,} at once.")
        if explodes and len(die.faces) == 1:
            self.refuse("would never end, because a d1 always explodes", "Drop the ! or use a larger die.")
        if explodes and (die.digits > 1 or die.name == "dF"):
            self.refuse(f"explodes a {die.name}, which has no rule for that", "Drop the !.")
        named = self.number(amount or "1")
        keep = count if not rule else count - named if rule.startswith("d") else named
        if not 1 <= keep <= count:
            self.refuse(f"would keep {max(keep, 0)} of {count} dice", f"Keep from 1 to {count}.")
        return Dice(count, die, keep, lowest=rule in ("kl", "dh"), explodes=explodes)

    def die(self, sides: str) -> Die:
        if sides == "f":
            return Die("dF", range(-1, 2))
        if sides in ("66", "666"):
            return Die(f"d{sides}", range(1, 7), digits=len(sides))
        number = 100 if sides in ("%", "00") else self.number(sides)
        if not 1 <= number <= MOST_SIDES:
            self.refuse(f"has a die of {number:,} sides", f"Use from 1 to {MOST_SIDES:,}.")
        return Die(f"d{number}", range(1, number + 1))
