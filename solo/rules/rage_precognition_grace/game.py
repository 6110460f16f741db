"""Rage, Precognition, Grace, as a game to play by."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.rules.commands import Command
from solo.rules.common import adventurer, upkeep
from solo.rules.common.fights import in_a_story
from solo.rules.game import Boon, Calling, Data, Hero, Moment, Momentum, Opponent, Option, Question, Report, Section
from solo.rules.rage_precognition_grace import checks, growth, legality, recovery, showing
from solo.rules.rage_precognition_grace.book import Book
from solo.rules.rage_precognition_grace.combat.rounds import Combat
from solo.rules.rage_precognition_grace.commands import COMMANDS
from solo.rules.rage_precognition_grace.creation import Making, take_suggestion
from solo.rules.rage_precognition_grace.ratings import NAME
from solo.rules.rage_precognition_grace.sheet import Sheet, as_sheet, healed, living
from solo.rules.vocabulary import Contest, Cost, Difficulty, Skill
from solo.tables.library import Library
from solo.tables.records import decode


class RageGame:
    name = NAME
    sheet_notes: Mapping[str, str] = showing.NOTES

    def __init__(self, library: Library) -> None:
        self.book = Book(library)
        self.fighting = Combat(self.book)
        self.commands: Mapping[str, Command] = upkeep.bound(self, COMMANDS)

    def random_hero(self, hero: Hero, calling: Calling, roller: Roller, wishes: Mapping[str, str]) -> Hero:
        made: Hero = Making(self.book, calling, roller, take_suggestion).sheet(hero, wishes)
        for what, value in wishes.items():
            made = self.corrected(made, what, value)
        return made

    def interview(self, hero: Hero, calling: Calling, roller: Roller, ask: Callable[[Question], str]) -> Hero:
        return Making(self.book, calling, roller, ask).sheet(hero, {})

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
        return growth.corrected(self.book, as_sheet(hero), what, value)

    def momentum(self, hero: Hero) -> Momentum:
        return as_sheet(hero).momentum

    def harmed(self, hero: Hero, cost: Cost, points: int) -> Hero:
        return recovery.harmed(self.book, as_sheet(hero), cost, points)

    def is_beaten(self, hero: Hero) -> bool:
        """The dead are past being picked up again."""
        return as_sheet(hero).is_down and not as_sheet(hero).is_dead

    def granted(self, hero: Hero, boon: Boon) -> Hero:
        wind = max(0, boon.luck) * self.book.house("second-wind")
        return healed(adventurer.granted(as_sheet(hero), boon, self.book.house("xp")), wind, wind)

    def rested(self, hero: Hero) -> Hero:
        return recovery.rested(self.book, as_sheet(hero))

    def _check(self, sheet: Sheet, skill: Skill, difficulty: Difficulty, bonus: int) -> checks.Check:
        given = checks.circumstances(self.book, difficulty, bonus)
        return checks.hero_check(self.book, sheet, self.book.skills_for(skill), given)

    def chance(self, hero: Hero, skill: Skill, difficulty: Difficulty) -> Fraction:
        return self._check(as_sheet(hero), skill, difficulty, 0).odds["success"]

    def attempt(self, moment: Moment, skill: Skill, difficulty: Difficulty, bonus: int = 0) -> Report:
        """Of several heroes, the ablest makes it."""
        alive = [hero for hero in moment.heroes if not as_sheet(hero).is_dead] or moment.heroes
        ablest = max(alive, key=lambda hero: self.chance(hero, skill, difficulty))
        check = self._check(living(ablest), skill, difficulty, bonus)
        return checks.performed(self.book, check, moment.dice, moment.roller, skill)

    def contest(
        self, moment: Moment, kind: Contest, foes: Sequence[Opponent], skills: Sequence[Skill], edge: int = 0
    ) -> Report:
        return in_a_story(Combat(self.book, in_a_story=True), moment, kind, foes, skills, edge)

    def offers(self, hero: Hero, *, at_leisure: bool, at_a_check: bool) -> list[Option]:
        if (sheet := as_sheet(hero)).is_dead:
            return []
        offered = list(upkeep.offers(self, self.book.library, sheet, at_leisure=at_leisure, at_a_check=at_a_check))
        return offered + (list(self._advances(sheet)) if at_leisure and sheet.xp else [])

    def _advances(self, sheet: Sheet) -> Iterator[Option]:
        # A pack that is added later can make a sheet illegal, and the menu must still be shown.
        with suppress(SoloError):
            new, name, price = growth.improved(self.book, sheet, skill := growth.mainstay(self.book, sheet))
            if new.xp >= 0:
                yield Option(self.book.say("offers", "advance", number=price, what=name), f"advance {skill.lower()}")

    def table_faults(self) -> Iterator[SoloError]:
        return self.book.faults()
