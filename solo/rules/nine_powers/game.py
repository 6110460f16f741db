"""Nine Powers, as a game to play by."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.rules.commands import Command
from solo.rules.game import Boon, Calling, Data, Hero, Moment, Momentum, Opponent, Option, Question, Report, Section
from solo.rules.nine_powers import creation, legality, money, offering, showing, upkeep
from solo.rules.nine_powers.book import Book
from solo.rules.nine_powers.checks import attempt_by
from solo.rules.nine_powers.commands import checking, contesting, keeping, making, spelling, talented, trading
from solo.rules.nine_powers.sheet import Sheet, Thing, as_sheet, current, harmed, with_meters
from solo.rules.vocabulary import Contest, Cost, Difficulty, Skill, find_skill
from solo.tables.library import Library
from solo.tables.records import decode

COMMANDS = (
    checking.check, checking.trade, checking.prepare, checking.spend, checking.flashback, talented.talent,
    contesting.contest, contesting.act, keeping.harm, keeping.wound, keeping.rest,
    keeping.gain, keeping.lose, keeping.advance, spelling.spell, spelling.cast,
    trading.price, trading.buy, trading.sell, trading.treasure, trading.replenish, making.design, making.craft,
)  # fmt: skip
METERS = {Cost.BODY: "stamina", Cost.MIND: "composure", Cost.PURSE: "wealth"}


class NinePowersGame:
    name = "nine-powers"
    sheet_notes: Mapping[str, str] = showing.NOTES

    def __init__(self, library: Library) -> None:
        self.book = Book(library)
        self.commands: Mapping[str, Command] = {
            each.name: replace(each, run=partial(each.run, self.book)) for each in COMMANDS
        }

    def random_hero(self, hero: Hero, calling: Calling, roller: Roller, wishes: Mapping[str, str]) -> Hero:
        sheet = creation.random_sheet(self.book, hero, calling, roller, wishes.get("ancestry"))
        for what, value in wishes.items():
            sheet = upkeep.corrected(self.book, sheet, what, value)
        kept = [skill.full_name for skill in map(find_skill, wishes) if skill]
        return with_meters(self.book, creation.evened(sheet, kept, roller), {})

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
        return upkeep.corrected(self.book, as_sheet(hero), what, value)

    def momentum(self, hero: Hero) -> Momentum:
        sheet = as_sheet(hero)
        return Momentum(sheet.set_up, sheet.leverage, sheet.clues)

    def harmed(self, hero: Hero, cost: Cost, points: int) -> Hero:
        return harmed(self.book, as_sheet(hero), METERS[cost], points) if cost in METERS else hero

    def is_beaten(self, hero: Hero) -> bool:
        meters = current(self.book, as_sheet(hero))
        return not (meters["stamina"] and meters["composure"])

    def granted(self, hero: Hero, boon: Boon) -> Hero:
        sheet = as_sheet(hero)
        sheet = replace(
            money.acquiring(self.book, sheet, Thing(boon.item, boon.impact, 1, boon.skill, int(bool(boon.skill))))
            if boon.item
            else sheet,
            coins=max(0, sheet.coins + boon.coins),
            tokens=sheet.tokens + boon.advancement,
            clues=max(0, sheet.clues + boon.clues),
            set_up=sheet.set_up or boon.set_up,
            sure=boon.sure or sheet.sure,
            leverage=sheet.leverage or boon.leverage,
        )
        return with_meters(self.book, sheet, {"heroism": current(self.book, sheet)["heroism"] + boon.luck})

    def rested(self, hero: Hero) -> Hero:
        return upkeep.rested(self.book, as_sheet(hero))

    def chance(self, hero: Hero, skill: Skill, difficulty: Difficulty) -> Fraction:
        return attempt_by(self.book, as_sheet(hero), skill, difficulty).chance

    def attempt(self, moment: Moment, skill: Skill, difficulty: Difficulty, bonus: int = 0) -> Report:
        return checking.check.run(self.book, moment, skill=skill, difficulty=difficulty, bonus=bonus)

    def contest(
        self, moment: Moment, kind: Contest, foes: Sequence[Opponent], skills: Sequence[Skill], edge: int = 0
    ) -> Report:
        return contesting.in_a_story(self.book, moment, kind, foes, skills, edge)

    def offers(self, hero: Hero, *, at_leisure: bool, at_a_check: bool) -> list[Option]:
        return list(offering.offers(self.book, as_sheet(hero), at_leisure=at_leisure, at_a_check=at_a_check))

    def table_faults(self) -> Iterator[SoloError]:
        return self.book.faults()
