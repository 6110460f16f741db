"""A contest while a round of it is played: who is where, what is done to them, and the telling of it."""

from dataclasses import replace
from typing import Any

from solo.dice.roller import Roller
from solo.errors import SoloError, suggest
from solo.rules.common.fights import Beat
from solo.rules.game import Deed
from solo.rules.rage_precognition_grace import rolls
from solo.rules.rage_precognition_grace.book import Book
from solo.rules.rage_precognition_grace.combat import figures
from solo.rules.rage_precognition_grace.combat.figures import Fight, Figure
from solo.rules.rage_precognition_grace.records import Condition
from solo.rules.rage_precognition_grace.rolls import Roll
from solo.rules.rage_precognition_grace.sheet import healed

# The turns of a condition that does not wear off within a fight.
UNENDING = -1


class Field:
    """For looking at. Figures go by name, since each change makes a new one."""

    def __init__(self, book: Book, fight: Fight) -> None:
        self.book, self.fight = book, fight
        self.figures = {figure.name: figure for figure in fight.figures}

    def __getitem__(self, name: str) -> Figure:
        return self.figures[name]

    def present(self) -> list[Figure]:
        """The fallen are still there."""
        return [each for each in self.figures.values() if not each.exit]

    def foes(self, figure: Figure) -> list[Figure]:
        """The likeliest target first: whoever has enraged them, then the nearest, then the weakest."""
        found = [each for each in self.figures.values() if each.stands and each.is_ours != figure.is_ours]
        return sorted(
            found, key=lambda each: (each.name != figure.grudge, figure.gap(each), -each.setbacks, each.sheet.rage_left)
        )

    def named(self, words: str) -> Figure:
        """By the whole name, or by a part of it that fits nobody else."""
        wanted = words.casefold()
        fitting = [each for each in self.figures.values() if each.name.casefold() == wanted]
        fitting = fitting or [each for each in self.figures.values() if wanted in each.name.casefold()]
        if len(fitting) != 1:
            raise SoloError(f"'{words}' does not name one of those here.", suggest(words, self.figures))
        return fitting[0]

    def counted(self, number: int, noun: str) -> str:
        return self.book.say("lines", noun + "s" * (number != 1), number=number)


class Ring(Field):
    """`dice` roll for those who have `declared` a move, and `roller` does all else."""

    def __init__(self, book: Book, fight: Fight, dice: Roller, roller: Roller, declared: tuple[str, ...] = ()) -> None:
        super().__init__(book, fight)
        self.dice, self.roller, self.declared = dice, roller, declared
        self.order = list(fight.order)
        # Those who get no turn in what is left of this round.
        self.idle: list[str] = []
        self.beats: list[Beat] = []

    def after(self) -> Fight:
        return replace(self.fight, figures=tuple(self.figures.values()), order=tuple(self.order))

    def say(self, key: str, deed: Deed | None = None, /, **words: object) -> None:
        self.beats.append(Beat(self.book.say("lines", key, **words), deed))

    def update(self, name: str, /, **changes: Any) -> None:
        self.figures[name] = replace(self[name], **changes)

    def amend(self, name: str, /, **changes: Any) -> None:
        self.update(name, sheet=replace(self[name].sheet, **changes))

    def own_roll(self, name: str, bonus: int = 0) -> Roll:
        """The roll of the action that someone chose. It uses up being prepared, which `bonus` must have counted."""
        if self[name].sheet.prepared:
            self.amend(name, prepared=False)
        return rolls.roll(self.dice if name in self.declared else self.roller, bonus)

    def test(self, name: str, skill: str) -> Roll:
        return rolls.roll(self.roller, figures.bonus(self.book, self[name], skill))

    def withstands(self, name: str, skills: tuple[str, ...], beyond: int = 0) -> bool:
        """A check by the best of these skills, which must pass and be higher than `beyond`."""
        skill = max(skills, key=lambda each: figures.bonus(self.book, self[name], each))
        roll = self.test(name, skill)
        is_safe = roll.passes and roll.total > beyond
        self.say("resisted" if is_safe else "unresisted", person=name, what=skill, roll=roll)
        return is_safe

    def afflict(self, name: str, condition: Condition, turns: int = UNENDING) -> None:
        self.update(name, conditions=self[name].conditions | {condition.value: turns})

    def relieve(self, name: str, *conditions: Condition) -> None:
        self.figures[name] = self[name].without(*conditions)

    def impose(self, name: str, condition: Condition, turns: int = UNENDING) -> None:
        """Afflict, and say so. A creature has nothing to drop."""
        if condition is Condition.DISARMED and (body := self[name].body) and body.is_creature:
            return
        self.afflict(name, condition, turns)
        key = "afflicted" if turns == UNENDING else "afflicted-for"
        self.say(key, person=name, what=condition, number=self.counted(turns, "turn"))

    def step(self, name: str, squares: int) -> int:
        """Move along the line, as far as the field goes. Gives the distance."""
        start, room = self[name].at, self.book.house("room")
        end = max(-room, min(start + squares, self.book.house("gap") + room))
        if end != start:
            self.update(name, at=end)
            self.relieve(name, Condition.HELD)
        return abs(end - start)

    def wound(self, name: str, points: int, reckoning: str) -> None:
        before = self[name].sheet
        if points <= 0:
            self.say("no-damage", person=name, what=reckoning)
            return
        wounds = before.wounds + points
        if self.fight.spares_heroes and self[name].is_hero:
            wounds = min(wounds, before.rage + before.grace - 1)
        self.amend(name, wounds=wounds)
        after = self[name].sheet
        self.say("damage", person=name, number=points, what=reckoning, left=after.rage_left)
        if after.is_down and (not before.is_down or after.is_dead != before.is_dead):
            deed = None if before.is_down else Deed("beaten-physical", True, name, in_contest=True)
            self.say("dead" if after.is_dead else "unconscious", deed, person=name)

    def strike(self, name: str, faces: list[int], bonus: int, toughness: int) -> int:
        """Deal these damage dice. Gives the wounds."""
        reckoning = (
            "+".join(map(str, faces)) + f"{bonus:+}" * bool(bonus) + f", Toughness {toughness}" * bool(toughness)
        )
        self.wound(name, points := max(0, sum(faces) + bonus - toughness), reckoning)
        return points

    def heal(self, name: str, points: int) -> None:
        before = self[name].sheet
        self.update(name, sheet=(after := healed(before, points)))
        self.say("healed", person=name, number=before.wounds - after.wounds, left=after.rage_left)
