"""Gods & Monsters, as a game to play by."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.rules.commands import Command
from solo.rules.common import adventurer, fights, upkeep
from solo.rules.game import Boon, Calling, Data, Hero, Moment, Momentum, Opponent, Option, Question, Report, Section
from solo.rules.gods_and_monsters import creation, harm, legality, showing
from solo.rules.gods_and_monsters.book import Book
from solo.rules.gods_and_monsters.commands import checking, living, moving, suffering
from solo.rules.gods_and_monsters.contest.fighting import Bouts
from solo.rules.gods_and_monsters.scores import NAME
from solo.rules.gods_and_monsters.sheet import Loss, Sheet, State, as_sheet, most_survival, most_verve
from solo.rules.vocabulary import Contest, Cost, Difficulty, Skill
from solo.tables.library import Library
from solo.tables.records import decode

COMMANDS = (
    checking.check, *fights.FIGHTS, checking.chase, checking.seek, checking.track,
    moving.jump, moving.pace, moving.push, moving.march,
    suffering.harm, suffering.fall, suffering.suffocate, suffering.ailment, suffering.disbelieve, suffering.withstand,
    *upkeep.UPKEEP, living.rest, living.concentrate, living.upkeep, living.age, living.advance,
)  # fmt: skip


class GodsAndMonstersGame:
    name = NAME
    sheet_notes: Mapping[str, str] = showing.NOTES

    def __init__(self, library: Library) -> None:
        self.book = Book(library)
        self.fighting = Bouts(self.book, deadly=True)
        self.commands: Mapping[str, Command] = upkeep.bound(self, COMMANDS)

    def random_hero(self, hero: Hero, calling: Calling, roller: Roller, wishes: Mapping[str, str]) -> Hero:
        return creation.random_sheet(self.book, hero, calling, roller, wishes)

    def interview(self, hero: Hero, calling: Calling, roller: Roller, ask: Callable[[Question], str]) -> Hero:
        return creation.interviewed_sheet(self.book, hero, calling, roller, ask)

    def read_hero(self, data: Data) -> Hero:
        return legality.read_sheet(self.book, data)

    def stored_hero(self, data: Data) -> Hero:
        return decode(Sheet, data)

    def sheet_data(self, hero: Hero) -> Data:
        return showing.sheet_data(as_sheet(hero))

    def sheet(self, hero: Hero) -> tuple[Section, ...]:
        return showing.sections(self.book, as_sheet(hero))

    def numbers(self, hero: Hero) -> dict[str, int | str]:
        return showing.numbers(self.book, as_sheet(hero))

    def status(self, hero: Hero) -> str:
        return showing.status(self.book, as_sheet(hero))

    def corrected(self, hero: Hero, what: str, value: str) -> Hero:
        return legality.corrected(self.book, as_sheet(hero), what, value)

    def momentum(self, hero: Hero) -> Momentum:
        return as_sheet(hero).momentum

    def harmed(self, hero: Hero, cost: Cost, points: int) -> Hero:
        return harm.paid(self.book, as_sheet(hero), cost, points)

    def is_beaten(self, hero: Hero) -> bool:
        return not as_sheet(hero).is_awake

    def granted(self, hero: Hero, boon: Boon) -> Hero:
        sheet = adventurer.granted(as_sheet(hero), boon, self.book.house("story-xp"))
        return harm.regained(self.book, sheet, Loss(verve=boon.luck * self.book.house("luck")))

    def rested(self, hero: Hero) -> Hero:
        return harm.convalesced(self.book, as_sheet(hero))

    def chance(self, hero: Hero, skill: Skill, difficulty: Difficulty) -> Fraction:
        return checking.story_chance(self.book, as_sheet(hero), skill, difficulty)

    def attempt(self, moment: Moment, skill: Skill, difficulty: Difficulty, bonus: int = 0) -> Report:
        return checking.story_check(self, moment, skill, difficulty, bonus)

    def contest(
        self, moment: Moment, kind: Contest, foes: Sequence[Opponent], skills: Sequence[Skill], edge: int = 0
    ) -> Report:
        return fights.in_a_story(Bouts(self.book, deadly=False), moment, kind, foes, skills, edge)

    def offers(self, hero: Hero, *, at_leisure: bool, at_a_check: bool) -> list[Option]:
        book, sheet = self.book, as_sheet(hero)
        usual = upkeep.offers(self, book.library, sheet, at_leisure=at_leisure, at_a_check=at_a_check)
        offered = [option for option in usual if option.command != "rest" or self._needs_rest(sheet)]
        if at_leisure and sheet.xp >= living.level_price(book, sheet) and sheet.level < legality.HIGHEST_LEVEL:
            offered.append(Option(book.say("moves", "advance", count=sheet.level + 1), "advance"))
        return offered

    def _needs_rest(self, sheet: Sheet) -> bool:
        """A night heals so little survival that a scratch is not worth the countdown."""
        is_worn = 2 * sheet.survival <= most_survival(self.book, sheet) or 2 * sheet.verve < most_verve(
            self.book, sheet
        )
        return sheet.state is not State.DYING and bool(
            is_worn or sheet.injuries or sheet.ailments or not sheet.is_awake
        )

    def table_faults(self) -> Iterator[SoloError]:
        return self.book.faults()
