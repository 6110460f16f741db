"""Diceless Nine Powers, as a game to play by."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.rules.commands import Command
from solo.rules.common import adventurer, upkeep
from solo.rules.common.fights import FIGHTS, in_a_story
from solo.rules.game import Boon, Calling, Data, Hero, Moment, Momentum, Opponent, Option, Question, Report, Section
from solo.rules.nine_powers_diceless import checking, creation, keeping, legality, showing
from solo.rules.nine_powers_diceless.book import Book
from solo.rules.nine_powers_diceless.checks import chance_of
from solo.rules.nine_powers_diceless.contest.fighting import Contests
from solo.rules.nine_powers_diceless.ratings import NAME, Diceless
from solo.rules.nine_powers_diceless.sheet import Sheet, as_sheet, recovered, suffered
from solo.rules.nine_powers_diceless.skills import HIGHEST_RATING, Use, use_named, use_of
from solo.rules.vocabulary import Contest, Cost, Difficulty, Skill
from solo.tables.records import decode

COMMANDS = (
    checking.check, checking.elude, *FIGHTS, *upkeep.UPKEEP,
    keeping.advance, keeping.design, keeping.craft, keeping.buy, keeping.use,
)  # fmt: skip
# With no opponent to choose, these are the skills that a story's major losses hinder.
HINDERED = {Cost.BODY: Use.WRESTLE, Cost.MIND: Use.INTUITION}


class DicelessGame:
    name = NAME
    sheet_notes: Mapping[str, str] = showing.NOTES

    def __init__(self, rules: Diceless) -> None:
        self.book = Book(rules)
        self.fighting = Contests(self.book)
        self.commands: Mapping[str, Command] = upkeep.bound(self, COMMANDS)

    def random_hero(self, hero: Hero, calling: Calling, roller: Roller, wishes: Mapping[str, str]) -> Hero:
        sheet = creation.random_sheet(self.book, hero, calling, roller)
        for what, value in wishes.items():
            sheet = legality.corrected(self.book, sheet, what, value)
        return sheet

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
        return showing.numbers(as_sheet(hero))

    def status(self, hero: Hero) -> str:
        return showing.status(self.book, as_sheet(hero))

    def corrected(self, hero: Hero, what: str, value: str) -> Hero:
        return legality.corrected(self.book, as_sheet(hero), what, value)

    def momentum(self, hero: Hero) -> Momentum:
        return as_sheet(hero).momentum

    def harmed(self, hero: Hero, cost: Cost, points: int) -> Hero:
        sheet = as_sheet(hero)
        if cost in HINDERED:
            return suffered(sheet, points, HINDERED[cost]) if points > 0 else recovered(sheet, -points)
        if cost is Cost.TIME:
            return sheet
        # The road only makes good a purse that has run low.
        most = max(sheet.coins, self.book.house("starting-coins"))
        return replace(sheet, coins=max(0, min(sheet.coins - points * self.book.house("purse"), most)))

    def is_beaten(self, hero: Hero) -> bool:
        return as_sheet(hero).is_defeated

    def granted(self, hero: Hero, boon: Boon) -> Hero:
        sheet = adventurer.granted(as_sheet(hero), boon)
        return replace(sheet, reserve=max(0, sheet.reserve + boon.luck))

    def rested(self, hero: Hero) -> Hero:
        return replace(as_sheet(hero), minor=0, major=())

    def chance(self, hero: Hero, skill: Skill, difficulty: Difficulty) -> Fraction:
        sheet, use = as_sheet(hero), use_of(skill)
        if checking.is_sure(sheet, use):
            return Fraction(1)
        points = checking.hero_rating(self.book, sheet, use).effective
        return chance_of(points, self.book.rules.target(difficulty), with_dice=sheet.dice)

    def attempt(self, moment: Moment, skill: Skill, difficulty: Difficulty, bonus: int = 0) -> Report:
        """Of several heroes, the ablest tries."""
        use = use_of(skill)

        def ability(hero: Hero) -> tuple[Fraction, int]:
            return self.chance(hero, skill, difficulty), checking.hero_rating(self.book, as_sheet(hero), use).effective

        ablest = replace(moment, heroes=(max(moment.heroes, key=ability),))
        return checking.check.run(self, ablest, use, difficulty, bonus)

    def contest(
        self, moment: Moment, kind: Contest, foes: Sequence[Opponent], skills: Sequence[Skill], edge: int = 0
    ) -> Report:
        return in_a_story(self.fighting, moment, kind, foes, skills, edge)

    def offers(self, hero: Hero, *, at_leisure: bool, at_a_check: bool) -> list[Option]:
        sheet = as_sheet(hero)
        offered = list(upkeep.offers(self, self.book.library, sheet, at_leisure=at_leisure, at_a_check=at_a_check))
        # Only a raise that meets a medium target is offered, or the menu would nag at every second token.
        least = self.book.rules.target(Difficulty.MEDIUM) - 1
        within_reach = [name for name, each in sheet.skills.items() if least <= each < min(HIGHEST_RATING, sheet.xp)]
        if at_leisure and within_reach:
            best = max(within_reach, key=sheet.skills.__getitem__)
            label = self.book.say("offer-advance", skill=best, number=sheet.skills[best] + 1)
            offered.append(Option(label, f"advance {use_named(best).lower()}"))
        return offered

    def table_faults(self) -> Iterator[SoloError]:
        return self.book.faults()
