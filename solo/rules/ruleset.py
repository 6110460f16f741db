"""What a story asks of a rulebook."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from solo.errors import SoloError, suggest
from solo.frozen import frozen
from solo.rules.vocabulary import Competence, Cost, Difficulty, Skill
from solo.tables.keyed import entry
from solo.tables.library import Library

if TYPE_CHECKING:
    from solo.rules.game import Game

# Each rulebook's name, and where its `Ruleset` is. The first is the default.
HOMES = {
    "nine-powers": "solo.rules.nine_powers.ratings.NinePowers",
    "nine-powers-diceless": "solo.rules.nine_powers_diceless.ratings.Diceless",
    "councilman": "solo.rules.councilman.ratings.Councilman",
    "gods-and-monsters": "solo.rules.gods_and_monsters.ratings.GodsAndMonsters",
    "rage-precognition-grace": "solo.rules.rage_precognition_grace.ratings.RagePrecognitionGrace",
    "custom": "solo.rules.custom.ratings.Custom",
}
RULESETS = tuple(HOMES)


@frozen
class Worth:
    """An impact, and what it comes to in the game's money."""

    impact: int
    coins: int
    currency: str


@frozen
class Stats:
    """Someone's numbers, under the game's own names. `meters` are those that harm wears down."""

    skills: dict[str, int]
    talents: dict[str, int]
    meters: dict[str, int]


class Ruleset(Protocol):
    name: str

    def stats(self, competence: Competence, skills: Sequence[Skill]) -> Stats:
        """Numbers for someone who is good at these skills, best first."""

    def worth(self, impact: int) -> Worth: ...

    def treasure(self, stats: Stats) -> Worth:
        """What a significant enemy with these numbers owns."""

    def cost(self, cost: Cost) -> str:
        """A failure's price, in the game's words."""

    def check(self, skill: Skill, difficulty: Difficulty | None = None) -> str:
        """What is rolled for this skill, in the game's words, and how hard it is if that is given."""

    def benefit(self, key: str, text: str) -> str:
        """What spending a clue does, in the game's words. `text` is how `clues.benefits` puts it."""

    def game(self) -> "Game":
        """The rest of the rulebook, for playing by. It is imported only when it is asked for."""


def ruleset(name: str, library: Library) -> Ruleset:
    """Only the rulebook in use is imported."""
    if name not in RULESETS:
        raise SoloError(f"There are no rules called '{name}'.", suggest(name, RULESETS))
    module, _, kind = HOMES[name].rpartition(".")
    made: Ruleset = getattr(import_module(module), kind)(library)
    return made


def trigger(rules: Ruleset, library: Library, ability: str) -> str:
    """What sets off a creature's `d4`, `d6` or `d8` ability, in a few of the game's words."""
    return entry(library.table(f"{rules.name}.triggers"), ability).text
