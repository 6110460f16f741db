"""Making a hero, step by step. A random hero is one who takes every suggestion."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from solo.dice.roller import Roller
from solo.rules.common.adventurer import Gear
from solo.rules.game import Calling, Hero, Question
from solo.rules.rage_precognition_grace.book import Book
from solo.rules.rage_precognition_grace.legality import given_skills
from solo.rules.rage_precognition_grace.records import Armor, Group, Hands, Named, Spell, Trait, Weapon, Work
from solo.rules.rage_precognition_grace.rolls import modifier
from solo.rules.rage_precognition_grace.sheet import DUAL_WIELD, UNARMED, Sheet, burden, changed, trained
from solo.rules.rage_precognition_grace.showing import summary
from solo.rules.vocabulary import Skill

STARTING_GOLD = 25
# A suggestion never spends the last of the purse.
POCKET_MONEY = 2
# The Precognition that opens the first tier of spells, and the second.
FIRST_SPELLS, BETTER_SPELLS = 10, 13
BOOKISH = (Skill.LORE, Skill.MUSING, Skill.WONDER, Skill.ALCHEMY)
NONE = "none"


def take_suggestion(question: Question) -> str:
    return question.suggestion


class Making:
    def __init__(self, book: Book, calling: Calling, roller: Roller, ask: Callable[[Question], str]) -> None:
        self.book, self.calling, self.roller, self.ask = book, calling, roller, ask
        firsts = (book.skills[book.skills_for(skill)[0]] for skill in calling.skills)
        self.talents = list(dict.fromkeys(skill.key for skill in firsts if skill.is_general))

    def sheet(self, hero: Hero, wishes: Mapping[str, str]) -> Sheet:
        """Of the `wishes`, it heeds those for a race and a type."""
        book, races, types = self.book, list(self.book.races), list(self.book.types)
        is_bookish = any(skill in BOOKISH for skill in self.calling.skills[:2])
        likely_race = self.roller.pick(races, (each.row.weight for each in races))
        likely_type = self.roller.pick(types, (each.row.weight + is_bookish * each.spells for each in types))
        race = book.races[wishes.get("race") or self._choose("race", races, likely_race.key)]
        kind = book.types[wishes.get("type") or self._choose("type", types, likely_type.key)]
        sheet = Sheet(
            **vars(hero),
            race=race.key,
            type=kind.key,
            rage=race.rage,
            precognition=race.precognition,
            grace=race.grace,
            skills=given_skills(book, race.key, kind.key),
            coins=STARTING_GOLD,
            inventory=tuple(map(Gear, self.calling.kit)),
        )
        for step in (
            self._traits,
            self._skills,
            self._knacks,
            self._weapon,
            self._other_hand,
            self._armor,
            self._spells,
        ):
            sheet = step(sheet)
        return sheet

    def _choose(self, key: str, options: Iterable[Named], likely: str, *, optional: bool = False, gold: int = 0) -> str:
        choices = {each.key: summary(each) for each in options} | ({NONE: ""} if optional else {})
        if not choices:
            return NONE
        suggestion = likely if likely in choices else list(choices)[-1]
        return self.ask(Question(self.book.say("questions", key, number=gold), suggestion, choices))

    def _traits(self, sheet: Sheet) -> Sheet:
        race, wanted = self.book.races[sheet.race], self._spread(sheet)
        left = race.points
        for trait in Trait:
            most = min(left, race.most_rage - sheet.rage) if trait is Trait.RAGE and race.most_rage else left
            points = most
            if most and trait is not Trait.GRACE:
                totals = {n: sheet.base(trait) + n for n in range(most + 1)}
                choices = {str(n): f"{total} ({modifier(total):+})" for n, total in totals.items()}
                text = self.book.say("questions", "points", what=trait.capitalize(), number=totals[0], left=left)
                points = int(self.ask(Question(text, str(min(most, wanted[trait] - totals[0])), choices)))
            sheet, left = changed(sheet, trait, sheet.base(trait) + points), left - points
        return sheet

    def _spread(self, sheet: Sheet) -> dict[Trait, int]:
        """Points go first to what the type needs, and then to whichever trait is nearest its next modifier."""
        race, kind = self.book.races[sheet.race], self.book.types[sheet.type]
        values = {trait: sheet.base(trait) for trait in Trait}
        aims = [(Trait.PRECOGNITION, FIRST_SPELLS)] * bool(kind.spells) + [(Trait.RAGE, 9), (Trait.GRACE, 9)]
        aims.append((Trait.RAGE, 12) if kind.weapon_skills else (Trait.PRECOGNITION, BETTER_SPELLS))
        for _ in range(race.points):
            free = [trait for trait in Trait if trait is not Trait.RAGE or values[trait] != race.most_rage]
            needed = [trait for trait, aim in aims if values[trait] < aim and trait in free]
            values[needed[0] if needed else max(self.roller.shuffled(free), key=lambda each: values[each] % 3)] += 1
        return values

    def _usable(self, sheet: Sheet) -> list[Weapon]:
        return [each for each in self.book.weapons if each.rage <= sheet.rage and each.price <= sheet.coins]

    def _favourite(self, weapons: Sequence[Weapon]) -> Weapon | None:
        """The one most like the calling's own."""
        words = re.findall(r"\w+", self.calling.weapon.casefold())
        return next((each for word in words for each in weapons if word in each.like), None)

    def _skills(self, sheet: Sheet) -> Sheet:
        book, kind = self.book, self.book.types[sheet.type]
        usable = [each for each in self._usable(sheet) if each.key != UNARMED]
        best = [each for each in usable if each.strength >= max(other.strength for other in usable) - 1]
        arms = book.skills[(self._favourite(usable) or self.roller.pick(best or list(book.weapons))).skill].key
        for _ in range(kind.weapon_skills):
            sheet = trained(
                sheet, self._choose("weapon-skill", (s for s in book.skills if s.group is Group.WEAPON), arms)
            )
        likely = [*["Leather Armor"] * (self.calling.guard != NONE), *self.talents[:1], arms, *self.talents[1:]]
        for number in range(kind.skills):
            ranks = sheet.skills
            allowed = (s for s in book.skills if not s.needs or ranks.get(s.needs, -1) > ranks.get(s.key, -1))
            sheet = trained(sheet, self._choose("skill", allowed, likely[number % len(likely)]))
        return sheet

    def _knacks(self, sheet: Sheet) -> Sheet:
        for _ in range(self.book.house("knacks")):
            options = [each for each in self.book.skills if each.is_general and each.key not in sheet.knacks]
            likely = next((name for name in self.talents if name not in sheet.knacks), NONE)
            if (knack := self._choose("knack", options, likely, optional=True)) == NONE:
                break
            sheet = replace(sheet, knacks=(*sheet.knacks, knack))
        return sheet

    def _bought(self, sheet: Sheet, key: str, options: Sequence[Weapon | Armor], likely: Named | None) -> Sheet:
        """`key` is the question, and the slot too unless it is the other hand."""
        options = [each for each in options if 0 < each.price <= sheet.coins]
        name = self._choose(key, options, likely.key if likely else NONE, optional=True, gold=sheet.coins)
        if name == NONE:
            return sheet
        slot = key if key != "hand" else "shield" if self.book.shields.get(name) else "off_hand"
        return changed(replace(sheet, coins=sheet.coins - self.book.goods(name).price), slot, name)

    def _weapon(self, sheet: Sheet) -> Sheet:
        usable = self._usable(sheet)
        cheap = [each for each in usable if 0 < each.price <= sheet.coins - POCKET_MONEY]
        known = [each for each in cheap if each.skill in sheet.skills] or [each for each in cheap if each.price < 5]
        likely = self._favourite(known) or max(known, key=lambda each: each.strength, default=None)
        return self._bought(sheet, "weapon", usable, likely)

    def _other_hand(self, sheet: Sheet) -> Sheet:
        main = self.book.weapons[sheet.weapon or UNARMED]
        if main.hands is Hands.TWO:
            return sheet
        seconds = [w for w in self._usable(sheet) if w.hands is not Hands.TWO and not (w.missile or main.missile)]
        paired = [w for w in seconds if w.skill == main.skill and 0 < w.price <= sheet.coins - POCKET_MONEY]
        likely: Named | None = self._toughest(sheet, self.book.shields, 0)
        if DUAL_WIELD in sheet.skills and paired:
            likely = min(paired, key=lambda each: each.price)
        return self._bought(sheet, "hand", [*self.book.shields, *seconds], likely)

    def _armor(self, sheet: Sheet) -> Sheet:
        # Encumbrance is free up to the next step of the Grace modifier, but a caster feels every point.
        bearable = 0 if self.book.types[sheet.type].spells else max(sheet.grace % 3, 2 * (self.calling.guard != NONE))
        return self._bought(sheet, "armor", list(self.book.armor), self._toughest(sheet, self.book.armor, bearable))

    def _toughest(self, sheet: Sheet, pieces: Iterable[Armor], bearable: int) -> Armor | None:
        """Of the pieces that are within the hero's means and no heavier than is `bearable`."""
        within = (
            p for p in pieces if burden(self.book, sheet, p) <= bearable and p.price <= sheet.coins - POCKET_MONEY
        )
        return max(within, key=lambda piece: (piece.toughness, bool(piece.skill)), default=None)

    def _spells(self, sheet: Sheet) -> Sheet:
        """The first suggestion does harm, and the second protects."""
        wants: list[Callable[[Spell], object]] = [
            lambda spell: spell.work is Work.HARM,
            lambda spell: spell.work in (Work.HEAL, Work.FISTS, Work.SUMMON, Work.FLY) or spell.toughness > 1,
        ]
        for number in range(self.book.types[sheet.type].spells):
            options = [
                s for s in self.book.spells if s.precognition <= sheet.precognition and s.key not in sheet.spells
            ]
            if options:
                handy = [each for each in options if not each.wielding]
                fitting = list(filter(wants[number], handy)) if number < len(wants) else []
                likely = self.roller.pick(fitting or handy or options).key
                sheet = replace(sheet, spells=(*sheet.spells, self._choose("spell", options, likely)))
        return sheet
