"""A contest while one round of it is being played."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from solo.dice.roller import Roller
from solo.rules.common.fights import Beat
from solo.rules.councilman.advantage import Party
from solo.rules.councilman.book import Book
from solo.rules.councilman.checks import Effort
from solo.rules.councilman.combat.model import Fight, Fighter, Means, State, means_of
from solo.rules.councilman.sheet import hurt
from solo.rules.game import Deed
from solo.rules.vocabulary import Contest

GUARD_BLOCK = 2


class Verb(StrEnum):
    ATTACK = "attack"
    HELP = "help"
    HEAL = "heal"
    STABILIZE = "stabilize"
    FLEE = "flee"
    YIELD = "yield"


class Defeat(StrEnum):
    UNCONSCIOUS = "unconscious"
    UNSTABLE = "unstable"
    BLAZE = "blaze"


@dataclass(frozen=True)
class Move:
    """What someone does in a round, and how much Advantage they will spend on what.

    `damage` and `soften` are the most for the whole round. Without `strikes_back`, they do so when it is worth it.
    """

    verb: Verb = Verb.ATTACK
    target: str = ""
    defeat: Defeat | None = None
    means: Means | None = None
    experience: str = ""
    increase: int = 0
    decrease: int = 0
    damage: int = 0
    soften: int = 0
    strikes_back: bool | None = None
    together: bool = False
    last: bool = False
    pressure: bool = False


class Ring:
    """`blows` counts each one's attacks and strike-backs this round."""

    def __init__(self, book: Book, fight: Fight, roller: Roller) -> None:
        self.book, self.fight, self.roller = book, fight, roller
        self.round, self.is_physical = fight.round + 1, fight.kind is Contest.PHYSICAL
        self.fighters = {each.name: each for each in fight.fighters}
        self.party = Party(book, fight.sheets)
        self.moves: dict[str, Move] = {}
        self.blows = Counter[str]()
        self.beats: list[Beat] = []
        self._means: dict[str, list[Means]] = {}

    def __getitem__(self, name: str) -> Fighter:
        return self.fighters[name]

    def after(self) -> Fight:
        fighters, sheets = tuple(self.fighters.values()), tuple(self.party.sheets.values())
        return replace(self.fight, fighters=fighters, sheets=sheets, round=self.round)

    def change(self, name: str, /, **changes: Any) -> None:
        self.fighters[name] = replace(self[name], **changes)

    def tell(self, key: str, deed: Deed | None = None, /, **words: object) -> None:
        self.beats.append(Beat(self.book.say(key, **words), deed))

    def side(self, *, is_foe: bool) -> list[str]:
        return [name for name, each in self.fighters.items() if each.is_foe == is_foe]

    def targets(self, name: str) -> list[str]:
        """Those on the other side who can still act, the nearest to defeat first."""
        return sorted((n for n in self.side(is_foe=not self[name].is_foe) if self[n].state.can_act), key=self.left)

    def means(self, name: str) -> list[Means]:
        if name not in self._means:
            self._means[name] = means_of(self.book, self.fight, self.party[name], is_foe=self[name].is_foe)
        return self._means[name]

    def left(self, name: str) -> int:
        return self.party[name].life if self.is_physical else self[name].resolve

    def left_text(self, name: str) -> str:
        return f"{self.left(name)} {self.book.arena(self.fight.kind).text}"

    def block(self, name: str) -> int:
        return self.party[name].full_block * self.is_physical + GUARD_BLOCK * (self[name].guarded >= self.round)

    def held(self, name: str) -> int:
        """Foes draw on the GM's Advantage."""
        return self.party.gm if self[name].is_foe else self.party[name].advantage

    def holder(self, name: str) -> str:
        return self.book.say("gm") if self[name].is_foe else name

    def gain(self, name: str, points: int) -> None:
        if points and self[name].is_foe:
            self.gm_gains(points)
        elif points:
            self.party.gains(name, points)
            self.tell("gains", person=name, number=points)

    def gm_gains(self, points: int) -> None:
        if points:
            self.party.gm_gains(points)
            self.tell("gains", person=self.book.say("gm"), number=points)

    def spend(self, name: str, wanted: int, on: str) -> int:
        """As much of it as there is."""
        if (points := min(wanted, self.held(name))) <= 0:
            return 0
        self.party.gm_spends(points) if self[name].is_foe else self.party.spends(name, points)
        self.tell("spends", person=self.holder(name), number=points, what=self.book.say(f"on {on}"))
        return points

    def placed(self, effort: Effort) -> Effort:
        """With the Increases and Decreases of how its maker stands. Being hampered is used up."""
        fighter = self[effort.who]
        lead = -self.fight.edge if fighter.is_foe else self.fight.edge
        if fighter.hampered:
            self.change(effort.who, hampered=0)
        return effort.increased("standing", (lead >= self.round) - (fighter.state is State.UNSTABLE) - fighter.hampered)

    def wound(self, name: str, damage: int) -> None:
        if self.is_physical:
            self.party.put(hurt(self.party[name], damage))
        else:
            self.change(name, resolve=max(0, self[name].resolve - damage))

    def reel(self, name: str, damage: int) -> None:
        """What a hit does, beyond the damage."""
        fighter = self[name]
        if fighter.state is State.UNSTABLE:
            self.change(name, peril=fighter.peril + bool(damage))
        elif fighter.state is State.UNCONSCIOUS:
            self.change(name, state=State.UNSTABLE, peril=0)
            self.tell("unstable", person=name)
        elif not self.left(name):
            self.change(name, state=State.DEFEATED if self.is_physical and fighter.is_hero else State.OUT)
            self.tell("out", Deed(f"beaten-{self.fight.kind}", True, name, in_contest=True), person=name)

    def die(self, name: str) -> None:
        if self.fight.spares:
            self.change(name, state=State.OUT)
            self.tell("spared", person=name)
            self.gm_gains(self.book.house("cheating-death"))
        else:
            self.change(name, state=State.DEAD)
            self.party.put(replace(self.party[name], dead=True))
            self.tell("dead", person=name)
