"""A player's game, with everything that its file left out filled in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import median_low

from solo.errors import SoloError, suggest
from solo.frozen import frozen
from solo.rules.custom.formulas import Values, number_of
from solo.rules.custom.house import House, Number
from solo.rules.custom.rolls import BONUS, DIFFICULTY, STAT, Placed, Roll
from solo.rules.custom.source import find
from solo.rules.ruleset import Stats
from solo.rules.vocabulary import Competence, Cost, Difficulty, Skill

COINS = "coins"
STEPS = (1, 2, 3, 5, 10, 20, 50, 100)
USUAL_STEPS = {Difficulty.EASY.value: 1, Difficulty.MEDIUM.value: 0, Difficulty.TOUGH.value: -1}


@frozen
class Scale:
    """Stats and meters. `scores` has one for each stat, best first; if they are `rolled`, these are typical ones."""

    stats: tuple[str, ...]
    scores: tuple[int, ...]
    rolled: str
    meters: dict[str, str]

    @property
    def middle(self) -> int:
        return median_low(self.scores)

    def filled(self, stats: Mapping[str, int]) -> dict[str, int]:
        """A stat that is lacking has the lowest score."""
        return {name: stats.get(find(name, stats) or name, self.scores[-1]) for name in self.stats}

    def full(self, stats: Mapping[str, int]) -> dict[str, int]:
        """Each meter at its highest."""
        values = {name.casefold(): score for name, score in self.filled(stats).items()}
        return {name: max(1, number_of(formula, values)) for name, formula in self.meters.items()}

    def even(self, score: int) -> dict[str, int]:
        return dict.fromkeys(self.stats, score)

    def values(self, stats: Mapping[str, int], meters: Mapping[str, int]) -> dict[str, int]:
        """For a formula. A meter that is lacking is full."""
        named = {**self.full(stats), **meters, **self.filled(stats)}
        return {name.casefold(): named[name] for name in (*self.stats, *self.meters)}

    def ranked(self, wanted: Sequence[str], scores: Sequence[int]) -> dict[str, int]:
        """The best scores go to the stats that are wanted first."""
        order = list(dict.fromkeys((*wanted, *self.stats)))
        return {name: scores[order.index(name)] for name in self.stats}


@dataclass(frozen=True)
class Odds:
    """How hard things are. If any roll names `difficulty`, the difficulties are its values, and not bonuses."""

    house: House
    scale: Scale
    rolls: dict[str, Roll]
    difficulties: dict[str, int]
    _steps: dict[tuple[str, str], int] = field(default_factory=dict)

    @property
    def main(self) -> Roll:
        return next(iter(self.rolls.values()))

    @property
    def has_targets(self) -> bool:
        return any(roll.uses(DIFFICULTY) for roll in self.rolls.values())

    def plain(self, score: int, **changes: int) -> Values:
        """Of a medium roll, by someone who has this score in everything."""
        medium = self.difficulties[Difficulty.MEDIUM] if self.has_targets else 0
        return self.scale.values(self.scale.even(score), {}) | {STAT: score, BONUS: 0, DIFFICULTY: medium} | changes

    def swing(self, roll: Roll, name: str, size: int) -> Fraction:
        """What this much more of the stat or bonus adds to a middling chance, as the mean of going up and down."""
        usual = self.plain(self.scale.middle)
        up, down = (roll.placed({**usual, name: usual[name] + change}).chance() for change in (size, -size))
        return (up - down) / 2

    def step(self, roll: Roll, name: str = BONUS) -> int:
        """The least bonus, or rise in the stat, that makes a real difference to this roll."""
        if (roll.name, name) not in self._steps:
            enough = Fraction(self.house[Number.STEP], 100)
            sizes = (size for size in STEPS if roll.can_fail and self.swing(roll, name, size) >= enough)
            try:
                self._steps[roll.name, name] = next(sizes, 1)
            except SoloError:
                # The pool grew too large to count before it made that much difference.
                self._steps[roll.name, name] = 1
        return self._steps[roll.name, name]

    def levels(self, roll: Roll) -> dict[str, int]:
        return {name: steps * self.step(roll) for name, steps in USUAL_STEPS.items()} | self.difficulties

    def placed(
        self, roll: Roll, values: Values, rating: int, difficulty: str = "medium", bonus: int = 0, steps: int = 0
    ) -> Placed:
        """`difficulty` is a name or, where a roll has a target, a number."""
        levels = self.levels(roll)
        if name := find(difficulty, levels):
            level = levels[name]
        elif roll.uses(DIFFICULTY) and difficulty.isascii() and difficulty.isdigit() and len(difficulty) < 7:
            level = int(difficulty)
        else:
            raise SoloError(f"There is no difficulty '{difficulty}'.", suggest(difficulty, levels))
        if self.has_targets and not roll.uses(DIFFICULTY):
            level = USUAL_STEPS.get(name or "", 0) * self.step(roll)
        bonus += steps * self.step(roll) + (0 if roll.uses(DIFFICULTY) else level)
        return roll.placed({**values, STAT: rating, BONUS: bonus, DIFFICULTY: level})


@frozen
class Toll:
    """What a cost takes: points of a meter, or coins."""

    points: int
    meter: str


@frozen
class Money:
    name: str
    start: int
    prices: tuple[int, ...]


@frozen
class Advancement:
    """`cost` XP raise a stat by `gain`, up to `highest`. Sheets are held to that only if the file `is_strict`."""

    cost: int
    gain: int
    highest: int
    is_strict: bool


@frozen
class Book:
    """`attack` is the roll of contests. `damage`, if there is any, is rolled for a hit in a fight."""

    name: str
    house: House
    scale: Scale
    odds: Odds
    skills: dict[Skill, str]
    costs: dict[Cost, Toll]
    money: Money
    advancement: Advancement
    attack: Roll
    damage: str

    def stats(self, competence: Competence, skills: Sequence[Skill]) -> Stats:
        level, step = self.house.level(competence), self.odds.step(self.odds.main, STAT)
        best, *rest = self.scale.scores
        scores = [best + level.best * step, *(score + level.rest * step for score in rest)]
        floored = sorted((max(score, self.scale.scores[-1]) for score in scores), reverse=True)
        stats = self.scale.ranked([self.skills[skill] for skill in skills], floored)
        full, at_stake = self.scale.full(stats), (self.costs[cost].meter for cost in (Cost.BODY, Cost.MIND))
        return Stats(stats, {}, {name: max(1, round(full[name] * level.meters / 100)) for name in at_stake})

    def cost(self, cost: Cost) -> str:
        if not (toll := self.costs.get(cost)):
            return self.house.say("time")
        return f"{toll.points} {self.money.name if toll.meter == COINS else toll.meter}"
