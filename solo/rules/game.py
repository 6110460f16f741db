"""What play asks of a rulebook. Nothing here names a skill, meter or die of any one game."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Protocol

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.frozen import frozen, frozen_by_keyword
from solo.rules.commands import Command
from solo.rules.ruleset import Stats
from solo.rules.vocabulary import Build, Competence, Contest, Cost, Difficulty, Effect, Skill

Data = dict[str, Any]


@dataclass(frozen=True)
class Tie:
    """Someone who matters to a hero."""

    name: str
    pronouns: str = "they"
    trade: str = ""
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Hero:
    """Who a hero is under any rules. Each rulebook's sheet adds its numbers."""

    name: str
    pronouns: str = "they"
    description: str = ""
    background: tuple[str, ...] = ()
    ties: tuple[Tie, ...] = ()
    threads: tuple[str, ...] = ()


@frozen
class Calling:
    """What a random hero is good at, best first, and owns."""

    skills: tuple[Skill, ...]
    kit: tuple[str, ...]
    guard: str
    weapon: str
    grip: str


@frozen
class Question:
    """With `choices`, the answer must be one of their keys. `suggestion` is taken if none is given."""

    text: str
    suggestion: str
    choices: dict[str, str] = field(default_factory=dict)


@frozen
class Line:
    label: str
    value: str = ""
    note: str = ""


@frozen
class Section:
    """Part of a printed sheet."""

    title: str
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Ability:
    effect: Effect
    text: str


@frozen_by_keyword
class Opponent:
    """Anyone in a contest who is not a hero. `details` are the user's further words, for the rulebook to read.

    Only a creature has a `build` and `abilities`, mildest first. `kind` is shared by all of one sort.
    """

    name: str
    kind: str
    competence: Competence = Competence.CAPABLE
    skills: tuple[Skill, ...] = ()
    stats: Stats | None = None
    sheet: Hero | None = None
    build: Build | None = None
    abilities: tuple[Ability, ...] = ()
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class Option:
    """A move on offer, and the command line that makes it."""

    label: str
    command: str


@dataclass(frozen=True)
class Pending:
    """A choice that a roll has opened. Only the `command` can answer it, and only the rulebook reads `state`."""

    command: str
    question: str
    options: tuple[Option, ...]
    state: Data


@frozen
class Deed:
    """Something to tell as story: a row of `deeds.checks` or, in a contest, of `deeds.contests`. People go by name."""

    key: str
    success: bool
    who: str
    whom: str = ""
    in_contest: bool = False


def unwatched(steps: Sequence[int]) -> Iterable[int]:
    return steps


@frozen_by_keyword
class Moment:
    """What a command works with. `dice` throws the heroes' own check and may be scripted; `roller` does the rest.

    `heroes` are those who act, out of the `party`. `watch` wraps the steps of a long job, to show its progress.
    """

    dice: Roller
    roller: Roller
    heroes: tuple[Hero, ...] = ()
    party: tuple[Hero, ...] = ()
    pending: Pending | None = None
    can_wait: bool = False
    watch: Callable[[Sequence[int]], Iterable[int]] = unwatched


@frozen
class Report:
    """What a command did. `result` is shown through `template`, which is in the rulebook's own folder of
    templates unless it names another, and `heroes` have new sheets.

    `success` is given once a check or contest is settled. What `takes_time` feeds the countdown.
    """

    template: str
    result: Any = None
    heroes: tuple[Hero, ...] = ()
    deeds: tuple[Deed, ...] = ()
    pending: Pending | None = None
    success: bool | None = None
    takes_time: bool = False
    odds: Mapping[str, Fraction] | None = None


@frozen
class Momentum:
    """What a hero has going for them, which the oracle and the clue benefits heed."""

    set_up: bool
    leverage: bool
    clues: int


@frozen
class Boon:
    """Something that a story gives or, if negative, takes. `luck` is the game's pool of heroic fortune.

    The next check of the skill `sure` succeeds. An `item` helps its `skill`.
    """

    coins: int = 0
    advancement: int = 0
    luck: int = 0
    clues: int = 0
    set_up: bool = False
    leverage: bool = False
    item: str = ""
    impact: int | None = None
    skill: Skill | None = None
    sure: Skill | None = None


class Game(Protocol):
    """Heroes are told apart by name."""

    name: str
    commands: Mapping[str, Command]
    # What the keys of a sheet hold, written into a new file as comments.
    sheet_notes: Mapping[str, str]

    def random_hero(self, hero: Hero, calling: Calling, roller: Roller, wishes: Mapping[str, str]) -> Hero:
        """`wishes` are parts of the sheet that the user has fixed, as for `corrected`."""

    def interview(self, hero: Hero, calling: Calling, roller: Roller, ask: Callable[[Question], str]) -> Hero: ...

    def read_hero(self, data: Data) -> Hero:
        """From a sheet that a player wrote. An illegal one is refused with the rule that it breaks."""

    def stored_hero(self, data: Data) -> Hero:
        """From what `encode` gave, with no rule checked."""

    def sheet_data(self, hero: Hero) -> Data:
        """For a file: every key, even where it holds nothing."""

    def sheet(self, hero: Hero) -> tuple[Section, ...]: ...

    def numbers(self, hero: Hero) -> dict[str, int | str]:
        """All that can change on a sheet, by name, so that a change can be shown."""

    def status(self, hero: Hero) -> str:
        """One line."""

    def corrected(self, hero: Hero, what: str, value: str) -> Hero: ...

    def momentum(self, hero: Hero) -> Momentum: ...

    def harmed(self, hero: Hero, cost: Cost, points: int) -> Hero:
        """Negative points are regained."""

    def is_beaten(self, hero: Hero) -> bool: ...

    def granted(self, hero: Hero, boon: Boon) -> Hero: ...

    def rested(self, hero: Hero) -> Hero: ...

    def chance(self, hero: Hero, skill: Skill, difficulty: Difficulty) -> Fraction: ...

    def attempt(self, moment: Moment, skill: Skill, difficulty: Difficulty, bonus: int = 0) -> Report:
        """A story's check. `bonus` runs from -2, for the worst of circumstances, to 2."""

    def contest(
        self, moment: Moment, kind: Contest, foes: Sequence[Opponent], skills: Sequence[Skill], edge: int = 0
    ) -> Report:
        """A story's contest, which these `skills` can win besides the usual ones.

        `edge` is how far the story has put the heroes ahead or, if negative, behind.
        """

    def offers(self, hero: Hero, *, at_leisure: bool, at_a_check: bool) -> list[Option]:
        """The rulebook's own moves that are worth offering. Only those `at_leisure` may take time."""

    def table_faults(self) -> Iterator[SoloError]: ...
