"""Aaron Councilman's rules, as a game to play by."""

import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.rules.commands import Command
from solo.rules.common import adventurer, fights, upkeep
from solo.rules.councilman import building, creation, legality, showing
from solo.rules.councilman.advantage import Party
from solo.rules.councilman.book import Book
from solo.rules.councilman.combat.fighting import Combat
from solo.rules.councilman.commands import advancing, checking, grouping, keeping
from solo.rules.councilman.rolls import chance_of_success
from solo.rules.councilman.sheet import Sheet, as_sheet, hurt, rested
from solo.rules.councilman.terms import GOOD_UNDER_PRESSURE, titled
from solo.rules.game import Boon, Calling, Data, Hero, Moment, Momentum, Opponent, Option, Question, Report, Section
from solo.rules.vocabulary import Contest, Cost, Difficulty, Skill
from solo.tables.library import Library
from solo.tables.records import decode

COMMANDS = (
    checking.check, checking.take, grouping.group, checking.assist, *fights.FIGHTS, *upkeep.UPKEEP,
    keeping.spend, keeping.lose, keeping.pressure, keeping.refresh, keeping.harm, checking.heal, keeping.buy,
    advancing.advance, advancing.forge, advancing.sell, advancing.equip,
)  # fmt: skip
# Anything cheaper is not offered, or the menu would nag at every XP.
LEAST_OFFERED_XP = 3


class CouncilmanGame:
    name = "councilman"
    sheet_notes: Mapping[str, str] = showing.NOTES

    def __init__(self, library: Library) -> None:
        self.book = Book(library)
        self.fighting = Combat(self.book)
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
        return showing.status(as_sheet(hero))

    def corrected(self, hero: Hero, what: str, value: str) -> Hero:
        return building.corrected(self.book, as_sheet(hero), what, value)

    def momentum(self, hero: Hero) -> Momentum:
        return as_sheet(hero).momentum

    def harmed(self, hero: Hero, cost: Cost, points: int) -> Hero:
        """Whatever Advantage a hero cannot pay goes to the GM, as does 1 for any coins that are lacking."""
        sheet = as_sheet(hero)
        if cost is Cost.TIME or sheet.dead:
            return sheet
        amount = points * self.book.house(f"{cost}-cost")
        if cost is Cost.BODY:
            return hurt(sheet, amount)
        if cost is Cost.MIND:
            lacking, sheet = (
                max(0, amount - sheet.advantage),
                replace(sheet, advantage=max(0, sheet.advantage - amount)),
            )
        else:
            lacking, sheet = int(amount > sheet.coins), replace(sheet, coins=max(0, sheet.coins - amount))
        return replace(sheet, gm_advantage=sheet.gm_advantage + lacking)

    def is_beaten(self, hero: Hero) -> bool:
        """The dead are past it: a story cannot pick them up."""
        return not (as_sheet(hero).life or as_sheet(hero).dead)

    def granted(self, hero: Hero, boon: Boon) -> Hero:
        sheet = adventurer.granted(as_sheet(hero), boon, self.book.house("advancement-xp"))
        return replace(sheet, advantage=max(0, sheet.advantage + boon.luck))

    def rested(self, hero: Hero) -> Hero:
        return rested(as_sheet(hero))

    def chance(self, hero: Hero, skill: Skill, difficulty: Difficulty) -> Fraction:
        trial = checking.story_trial(Party(self.book, [hero]), hero.name, skill, self.book.difficulty(difficulty))
        return chance_of_success(trial.odds)

    def attempt(self, moment: Moment, skill: Skill, difficulty: Difficulty, bonus: int = 0) -> Report:
        return checking.in_a_story(self.book, moment, skill, self.book.difficulty(difficulty), bonus)

    def contest(
        self, moment: Moment, kind: Contest, foes: Sequence[Opponent], skills: Sequence[Skill], edge: int = 0
    ) -> Report:
        return fights.in_a_story(Combat(self.book, spares=True), moment, kind, foes, skills, edge)

    def offers(self, hero: Hero, *, at_leisure: bool, at_a_check: bool) -> list[Option]:
        sheet, book = as_sheet(hero), self.book
        if sheet.dead:
            return []
        offered = list(upkeep.offers(self, book.library, sheet, at_leisure=at_leisure, at_a_check=at_a_check))
        if at_a_check:
            offered += self._boosts(sheet)
        if (level := sheet.ability(GOOD_UNDER_PRESSURE)) and not sheet.pressed and sheet.gm_advantage > sheet.advantage:
            offered.append(Option(book.say("pressure", number=level), "pressure"))
        if at_leisure and sheet.damage >= sheet.full_recovery and not sheet.healed:
            offered.append(Option(book.say("heal"), "heal"))
        return offered + (list(self._advances(sheet))[:1] if at_leisure and sheet.xp else [])

    def _boosts(self, sheet: Sheet) -> Iterator[Option]:
        """One at a time, though more can be typed."""
        if sheet.increases or sheet.recalled:
            return
        if sheet.advantage:
            yield Option(self.book.say("spend advantage"), "spend advantage")
        usable = {name: n for name, n in sheet.all_experiences.items() if sheet.advantage or sheet.relic_for(name)}
        if best := max(usable, key=lambda name: (bool(sheet.relic_for(name)), usable[name]), default=None):
            key = "spend relic" if sheet.relic_for(best) else "spend experience"
            label = self.book.say(key, what=best, number=usable[best])
            yield Option(label, shlex.join(["spend", "experience", best]))

    def _advances(self, sheet: Sheet) -> Iterator[Option]:
        """Those within reach, the hero's strengths first."""
        for key in sorted((*sheet.specializations, *sheet.attributes), key=lambda key: -sheet.bonus(key)):
            with suppress(SoloError):
                price = sheet.xp - building.paid_for(self.book, sheet, building.raised(sheet, key)).xp
                if price >= LEAST_OFFERED_XP:
                    label = self.book.say("advance", what=titled(key), number=price)
                    yield Option(label, f"advance {key.replace('_', ' ')}")

    def table_faults(self) -> Iterator[SoloError]:
        return self.book.faults()
