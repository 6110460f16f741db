"""A player's own game, as one to play by."""

import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.rules.commands import Command
from solo.rules.common import adventurer, upkeep
from solo.rules.common.fights import FIGHTS, in_a_story
from solo.rules.custom import sheet
from solo.rules.custom.book import Book
from solo.rules.custom.commands import advance, check, made, of_skill, rulebook
from solo.rules.custom.contests import Contests
from solo.rules.custom.house import Number
from solo.rules.custom.ratings import Custom
from solo.rules.custom.sheet import Sheet, as_sheet
from solo.rules.game import Boon, Calling, Data, Hero, Moment, Momentum, Opponent, Option, Question, Report, Section
from solo.rules.vocabulary import Contest, Cost, Difficulty, Skill
from solo.tables.records import decode


class CustomGame:
    name = "custom"

    def __init__(self, rules: Custom) -> None:
        self.rules = rules
        self.commands: Mapping[str, Command] = upkeep.bound(self, (rulebook, check, *FIGHTS, *upkeep.UPKEEP, advance))
        self.sheet_notes: Mapping[str, str] = {
            "stats": "A stat that is left out has the lowest of the game's scores.",
            "meters": "As they stand now. One that is left out is full.",
            "inventory": 'A name, or { name = "rope", skill = "Climb" } for a tool.',
        }

    @property
    def book(self) -> Book:
        return self.rules.book

    @property
    def fighting(self) -> Contests:
        return Contests(self.book)

    def random_hero(self, hero: Hero, calling: Calling, roller: Roller, wishes: Mapping[str, str]) -> Hero:
        new: Hero = sheet.new_sheet(self.book, hero, calling, roller)
        for what, value in wishes.items():
            new = self.corrected(new, what, value)
        return new

    def interview(self, hero: Hero, calling: Calling, roller: Roller, ask: Callable[[Question], str]) -> Hero:
        return sheet.new_sheet(self.book, hero, calling, roller, ask)

    def read_hero(self, data: Data) -> Hero:
        return sheet.read_sheet(self.book, data, is_starter=self.rules.library.rulebook is None)

    def stored_hero(self, data: Data) -> Hero:
        return sheet.fitted(self.book, decode(Sheet, data))

    def sheet_data(self, hero: Hero) -> Data:
        return adventurer.to_file(as_sheet(hero))

    def sheet(self, hero: Hero) -> tuple[Section, ...]:
        return sheet.sections(self.book, as_sheet(hero))

    def numbers(self, hero: Hero) -> dict[str, int | str]:
        own, scale = as_sheet(hero), self.book.scale
        return {
            **scale.filled(own.stats),
            **{name: own.meters[name] for name in scale.meters},
            **adventurer.numbers(own),
        }

    def status(self, hero: Hero) -> str:
        gauges = (f"{name} {gauge}" for name, gauge in sheet.gauges(self.book, as_sheet(hero)).items())
        return " · ".join((*gauges, *adventurer.status(as_sheet(hero))))

    def corrected(self, hero: Hero, what: str, value: str) -> Hero:
        return sheet.corrected(self.book, as_sheet(hero), what, value)

    def momentum(self, hero: Hero) -> Momentum:
        return as_sheet(hero).momentum

    def harmed(self, hero: Hero, cost: Cost, points: int) -> Hero:
        return sheet.harmed(self.book, as_sheet(hero), cost, points)

    def is_beaten(self, hero: Hero) -> bool:
        return not all(as_sheet(hero).meters[self.book.costs[cost].meter] for cost in (Cost.BODY, Cost.MIND))

    def granted(self, hero: Hero, boon: Boon) -> Hero:
        """Luck is a big bonus on the next roll or, if one is waiting already, being set up."""
        new = adventurer.granted(as_sheet(hero), boon)
        return replace(new, prepared=True, set_up=new.set_up or new.prepared) if boon.luck > 0 else new

    def rested(self, hero: Hero) -> Hero:
        return sheet.rested(self.book, as_sheet(hero))

    def chance(self, hero: Hero, skill: Skill, difficulty: Difficulty) -> Fraction:
        attempt = of_skill(self.book, as_sheet(hero), skill, difficulty)
        return Fraction(1) if attempt.is_sure else attempt.placed(self.book).chance()

    def attempt(self, moment: Moment, skill: Skill, difficulty: Difficulty, bonus: int = 0) -> Report:
        """Of several heroes, the likeliest rolls and the rest help."""
        leader = max(moment.heroes, key=lambda hero: self.chance(hero, skill, difficulty))
        steps = bonus + (len(moment.heroes) > 1) * self.book.house[Number.HELP]
        return made(self.book, moment, of_skill(self.book, as_sheet(leader), skill, difficulty, steps))

    def contest(
        self, moment: Moment, kind: Contest, foes: Sequence[Opponent], skills: Sequence[Skill], edge: int = 0
    ) -> Report:
        return in_a_story(self.fighting, moment, kind, foes, skills, edge)

    def offers(self, hero: Hero, *, at_leisure: bool, at_a_check: bool) -> list[Option]:
        own, book, rule = as_sheet(hero), self.book, self.book.advancement
        offered = list(upkeep.offers(self, self.rules.library, own, at_leisure=at_leisure, at_a_check=at_a_check))
        within_reach = [name for name in dict.fromkeys(book.skills.values()) if own.stats[name] < rule.highest]
        if at_leisure and own.xp >= rule.cost and within_reach:
            best = max(within_reach, key=own.stats.__getitem__)
            label = book.house.say("offer-advance", stat=best, points=rule.cost)
            offered.append(Option(label, shlex.join(["advance", best.lower()])))
        return offered

    def table_faults(self) -> Iterator[SoloError]:
        return self.rules.house.faults()
