"""A named roll: throwing it, and its exact odds."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from solo.dice.notation import Dice, Expression
from solo.dice.odds import odds
from solo.dice.roller import Roller
from solo.dice.rolling import Thrown, roll
from solo.errors import SoloError
from solo.frozen import frozen
from solo.rules.custom.formulas import Span, Values, dice_of, mentions, span_of

STAT, BONUS, DIFFICULTY = "stat", "bonus", "difficulty"
MOST_COUNTED = 100


@dataclass(frozen=True)
class Band:
    """An outcome, the `range` of totals that give it, and what it earns."""

    name: str
    range: str
    success: bool | None = None
    clue: bool = False
    set_up: bool = False


@frozen
class Throw:
    """A roll with no outcomes has no `band`."""

    total: int
    faces: tuple[int, ...]
    working: str
    band: Band | None

    @property
    def success(self) -> bool | None:
        return self.band.success if self.band else None


@dataclass(frozen=True)
class Roll:
    """With `count`, the total is how many dice fall in that range. The first band that fits a total is its outcome."""

    name: str
    dice: str
    count: str = ""
    bands: tuple[Band, ...] = ()

    @cached_property
    def _text(self) -> str:
        return " ".join((self.dice, self.count, *(band.range for band in self.bands)))

    def uses(self, name: str) -> bool:
        return mentions(self._text, name)

    @property
    def can_fail(self) -> bool:
        return any(band.success is False for band in self.bands)

    def placed(self, values: Values) -> "Placed":
        """A bonus goes where the roll names it, or else on the stat, or else on the total."""
        bonus, shift = values[BONUS], 0
        if not self.uses(BONUS):
            values, shift = ({**values, STAT: values[STAT] + bonus}, 0) if self.uses(STAT) else (values, bonus)
        spans = tuple(span_of(band.range, values) for band in self.bands)
        hits = span_of(self.count, values) if self.count else None
        expression = dice_of(self.dice, values)
        if shift and self.can_fail and not hits:
            # Where the lowest total is a good one, a bonus takes away.
            lowest = Placed(self, expression, hits, spans, 0).band(min(odds(expression).ways))
            shift *= -1 if lowest and lowest.success else 1
        return Placed(self, expression, hits, spans, shift)


@frozen
class Placed:
    """A roll with numbers in place of its names. `shift` is added to the total."""

    rule: Roll
    expression: Expression
    hits: Span | None
    spans: tuple[Span, ...]
    shift: int

    def band(self, total: int) -> Band | None:
        """A bonus may carry a total past every band, and then it takes the nearest."""
        fitting = min(range(len(self.spans)), key=lambda index: self.spans[index].distance(total), default=None)
        return None if fitting is None else self.rule.bands[fitting]

    @property
    def pool(self) -> Dice:
        dice = self.expression
        if not isinstance(dice, Dice) or dice.keep < dice.count or dice.die.digits > 1:
            raise SoloError("Only one pool of like dice, all kept, can be counted.", 'Write it like "(stat + 2)d6".')
        return dice

    def throw(self, roller: Roller) -> Throw:
        rolled = roll(self.pool if self.hits else self.expression, roller)
        total = (sum(face in self.hits for face in rolled.faces) if self.hits else rolled.total) + self.shift
        parts = (part if isinstance(part, str) else f"[{' '.join(map(_shown, part))}]" for part in rolled.working)
        working = re.sub(r" [+-] 0(?= [+-]|$)", "", f"{''.join(parts)} + {self.shift}")
        return Throw(total, rolled.faces, working.replace("+ -", "- ").replace("- -", "+ "), self.band(total))

    @property
    def target(self) -> Span | None:
        """What succeeds, where that depends on who rolls or on how hard it is."""
        won = [(band, span) for band, span in zip(self.rule.bands, self.spans, strict=True) if band.success]
        if not any(band.range.lstrip()[:1] in "<>≤≥" and any(map(str.isalpha, band.range)) for band, _ in won):
            return None
        return Span(min(span.low for _, span in won), max(span.high for _, span in won))

    def totals(self) -> tuple[dict[int, Fraction], bool]:
        """The chance of each, and whether the last means 'this or more'. If so, it lies past the end of every band."""
        ends = [int(end) for span in self.spans for end in (span.low, span.high) if math.isfinite(end)]
        reach = max(ends, default=0) + 1 - self.shift
        if self.hits:
            chances, endless = _counted(self.pool, self.hits, reach)
        else:
            counted = odds(self.expression, max(0, reach))
            chances, endless = counted.chances(), counted.endless
        return {total + self.shift: chance for total, chance in chances.items()}, endless

    def odds(self) -> dict[str, Fraction]:
        """By outcome or, if there are none, by total."""
        totals, endless = self.totals()
        chances = {band.name: Fraction(0) for band in self.rule.bands}
        for total, chance in totals.items():
            band = self.band(total)
            name = band.name if band else f"{total}{'+' * (endless and total == max(totals))}"
            chances[name] = chances.get(name, 0) + chance
        return chances

    def chance(self) -> Fraction:
        chances = self.odds()
        return sum((chances[band.name] for band in self.rule.bands if band.success), Fraction(0))


def _shown(die: Thrown) -> str:
    faces = "!".join(map(str, die.faces)) if die.exploded else str(die.value)
    return faces if die.kept else f"({faces})"


def _counted(pool: Dice, hits: Span, reach: int) -> tuple[dict[int, Fraction], bool]:
    """The chance of each number of hits. An exploding die's further throws count as dice of their own."""
    if max(pool.count, reach * pool.explodes) > MOST_COUNTED:
        raise SoloError("That roll has too many outcomes to count exactly.", f"Count at most {MOST_COUNTED} dice.")
    faces = pool.die.faces
    last = faces[:-1] if pool.explodes else faces
    hit = Fraction(sum(face in hits for face in last), len(last))
    # Each die ends on one face that does not explode, after a run of those that do.
    endless = pool.explodes and faces[-1] in hits
    cap, again = max(reach, pool.count + 1), Fraction(endless, len(faces))
    die: dict[int, Fraction] = defaultdict(Fraction, {cap: again**cap})
    for run in range(cap if endless else 1):
        die[run] += again**run * (1 - again) * (1 - hit)
        die[run + 1] += again**run * (1 - again) * hit
    chances = {0: Fraction(1)}
    for _ in range(pool.count):
        following: dict[int, Fraction] = defaultdict(Fraction)
        for so_far, chance in chances.items():
            for more, share in die.items():
                following[min(cap, so_far + more)] += chance * share
        chances = {total: chance for total, chance in sorted(following.items()) if chance}
    return chances, endless
