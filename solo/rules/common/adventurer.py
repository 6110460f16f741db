"""The part of a sheet that stories use under any rules: money, gear, clues and being set up."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from solo.errors import SoloError, suggest
from solo.rules.game import Boon, Data, Hero, Line, Momentum
from solo.rules.vocabulary import Skill
from solo.tables.records import encode

COUNTS = ("coins", "xp", "clues")
MARKS = {"set up": "set_up", "leverage": "leverage", "prepared": "prepared"}


@dataclass(frozen=True)
class Gear:
    """It gives a small bonus when a story calls for its `skill`."""

    name: str
    skill: Skill | None = None


@dataclass(frozen=True, kw_only=True)
class Adventurer(Hero):
    """`prepared` is a big bonus that waits for the next roll. The next check of the skill `sure` needs no roll."""

    coins: int = 0
    xp: int = 0
    clues: int = 0
    set_up: bool = False
    leverage: bool = False
    prepared: bool = False
    sure: Skill | None = None
    inventory: tuple[Gear, ...] = ()

    @property
    def momentum(self) -> Momentum:
        return Momentum(self.set_up, self.leverage, self.clues)

    def has_tool_for(self, skill: Skill) -> bool:
        return any(gear.skill and gear.skill.full_name == skill.full_name for gear in self.inventory)


A = TypeVar("A", bound=Adventurer)


def granted(hero: A, boon: Boon, xp_for_advancement: int = 1) -> A:
    """All of a boon but its luck, which is the rulebook's own."""
    return replace(
        hero,
        coins=max(0, hero.coins + boon.coins),
        xp=hero.xp + boon.advancement * xp_for_advancement,
        clues=max(0, hero.clues + boon.clues),
        set_up=hero.set_up or boon.set_up,
        leverage=hero.leverage or boon.leverage,
        sure=boon.sure or hero.sure,
        inventory=(*hero.inventory, *[Gear(boon.item, boon.skill)] * bool(boon.item)),
    )


def from_file(data: Data) -> Data:
    """A sheet's data, with gear that is only a name made ready to decode."""
    for key in COUNTS:
        if isinstance(data.get(key), int) and data[key] < 0:
            raise SoloError(f"'{key}' cannot be below 0.", "Change it.")
    things = data.get("inventory")
    return (
        data | {"inventory": [{"name": t} if isinstance(t, str) else t for t in things]}
        if isinstance(things, list)
        else data
    )


def to_file(hero: Adventurer) -> Data:
    data = {key: encode(value) for key, value in vars(hero).items() if value is not None}
    return data | {"inventory": [encode(gear) if gear.skill else gear.name for gear in hero.inventory]}


def numbers(hero: Adventurer) -> dict[str, int | str]:
    names = [gear.name for gear in hero.inventory]
    return {
        **{key: getattr(hero, key) for key in COUNTS},
        **{name: "yes" if getattr(hero, key) else "no" for name, key in MARKS.items()},
        **{f"“{name}”": names.count(name) for name in names},
    }


def status(hero: Adventurer) -> list[str]:
    counts = [f"{key} {getattr(hero, key)}" for key in ("clues", "xp") if getattr(hero, key)]
    return counts + [name for name, key in MARKS.items() if getattr(hero, key)]


def lines(hero: Adventurer, currency: str) -> tuple[Line, ...]:
    marks = [Line("Has", name) for name, key in MARKS.items() if getattr(hero, key)]
    gear = [Line("Carries", each.name, f"helps with {each.skill}" if each.skill else "") for each in hero.inventory]
    return (
        Line("XP", str(hero.xp)),
        Line("Clues", str(hero.clues)),
        *marks,
        Line("Coins", f"{hero.coins:,} {currency}"),
        *gear,
    )


def changed_number(text: str, old: int) -> int:
    """A number, or with a sign a change to the old one."""
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text):
        raise SoloError(f"'{text}' is not a whole number.", "Give one like 3, or a change like +1 or -1.")
    return int(text) + (old if text[0] in "+-" else 0)


def corrected(hero: A, what: str, value: str, others: Iterable[str]) -> A:
    """For whatever the rulebook does not know as its own. `others` are the parts that it does know."""
    key = " ".join(re.split(r"[\s_-]+", what.casefold()))
    if key in COUNTS:
        if (number := changed_number(value, getattr(hero, key))) < 0:
            raise SoloError(f"'{key}' cannot be below 0, and stands at {getattr(hero, key)}.", "Give a smaller change.")
        return replace(hero, **{key: number})  # type: ignore[arg-type]
    if key not in MARKS:
        raise SoloError(f"A sheet has no '{what}'.", suggest(what, [*others, *COUNTS, *MARKS]))
    if value.casefold() not in ("yes", "no"):
        raise SoloError(f"'{what}' is yes or no, not '{value}'.", "Give one of those.")
    return replace(hero, **{MARKS[key]: value.casefold() == "yes"})  # type: ignore[arg-type]
