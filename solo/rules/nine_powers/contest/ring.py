"""A contest while a round is being played, and the small things that every action does to it."""

from dataclasses import dataclass, field, replace

from solo.dice.roller import Roller
from solo.rules.nine_powers import pools
from solo.rules.nine_powers.book import Book
from solo.rules.nine_powers.contest.model import Condition, Contender, Note, Out, Struggle
from solo.rules.nine_powers.pools import SMALL
from solo.rules.nine_powers.ratings import BUFFERS
from solo.rules.nine_powers.sheet import after_damage
from solo.rules.nine_powers.states import State
from solo.rules.vocabulary import FULL_NAMES, Difficulty

# For a condition that lasts as long as the contest.
FOR_GOOD = 10**6


@dataclass
class Ring:
    """`dice` throws the pools of the moves that players declared, and `roller` every other die."""

    book: Book
    struggle: Struggle
    dice: Roller
    roller: Roller
    notes: list[Note] = field(default_factory=list)

    def note(self, kind: str, who: Contender, amount: int = 0, text: str = "") -> None:
        self.notes.append(Note(kind, who.name, amount, text))

    def give(self, whom: Contender, condition: Condition) -> None:
        """It replaces the same from the same giver."""
        others = (each for each in whom.conditions if (each.state, each.by) != (condition.state, condition.by))
        whom.conditions = (*others, condition)
        rounds = 0 if condition.until == FOR_GOOD else condition.until - self.struggle.round
        self.note("state", whom, rounds, condition.state)

    def impose(self, whom: Contender, state: State, by: Contender, rounds: int, amount: int = 0) -> None:
        """From now, and for that many rounds after this one."""
        self.give(whom, Condition(state, by.name, min(self.struggle.round + rounds, FOR_GOOD), amount))

    def lift(self, whom: Contender, state: State, by: str | None = None) -> None:
        whom.conditions = tuple(c for c in whom.conditions if c.state is not state or by not in (None, c.by))

    def use_up(self, whom: Contender, state: State) -> Condition | None:
        """One of a condition that is counted in uses."""
        if condition := whom.under(state):
            rest = tuple(each for each in whom.conditions if each is not condition)
            whom.conditions = (*rest, replace(condition, amount=condition.amount - 1)) if condition.amount > 1 else rest
        return condition

    def avoids(self, who: Contender, what: str, difficulty: Difficulty) -> bool:
        """An avoidance check, with a skill or a meter."""
        is_skill = what in FULL_NAMES
        dice = [*who.dice_for.get(what, ()), SMALL * bool(who.under(State.QUICKENED))]
        dice.append(-self.book.house("tire-penalty") * bool(who.under(State.TIRED)))
        rating = who.skills[FULL_NAMES[what]] if is_skill else who.meters[what]
        thrown = pools.throw(pools.pool(rating, pools.net(dice), no_d4=bool(who.under(State.AWED))), self.roller)
        self.notes.append(Note("avoid", who.name, 0, f"{what}, {difficulty}", thrown.faces, thrown.meets(difficulty)))
        return thrown.meets(difficulty)

    def damage(self, whom: Contender, meter: str, points: int, ignoring: int = 0) -> None:
        """It wakes a sleeper and breaks a caster's concentration."""
        if points > 0:
            whom.hurt_in = self.struggle.round
            self.lift(whom, State.ASLEEP)
            self._lose("damage", whom, meter, points, ignoring)
            self.end_spell(whom)

    def drain(self, whom: Contender, points: int) -> None:
        """Unlike damage, it is not made good when the contest ends."""
        before = whom.meters["resilience"]
        self._lose("drain", whom, "composure", points, 0)
        whom.refill["resilience"] -= before - whom.meters["resilience"]

    def recover(self, who: Contender, meter: str, points: int) -> None:
        buffer = BUFFERS[meter]
        if (regained := min(points, who.refill[buffer] - who.meters[buffer])) > 0:
            who.meters[buffer] += regained
            self.note("recover", who, regained, buffer)

    def end_spell(self, caster: Contender) -> None:
        if caster.sustaining:
            caster.sustaining = None
            self.note("spell-ends", caster)
            for each in self.struggle.contenders:
                self.free(each, caster)

    def free(self, whom: Contender, caster: Contender) -> None:
        """From what the caster's ongoing spell does."""
        whom.conditions = tuple(c for c in whom.conditions if not (c.sustained and c.by == caster.name))

    def remove(self, who: Contender, how: Out) -> None:
        """Whoever they were holding is let go."""
        if not who.out:
            who.out = how
            self.note(how, who)
            self.end_spell(who)
            for each in self.struggle.contenders:
                each.conditions = tuple(c for c in each.conditions if not (c.held and c.by == who.name))

    def _lose(self, kind: str, whom: Contender, meter: str, points: int, ignoring: int) -> None:
        before, after = dict(whom.meters), after_damage(whom.meters, meter, points, ignoring)
        whom.meters.update(after)
        self.note(kind, whom, points, ", ".join(f"{k} {v}" for k, v in after.items() if v != before[k]))
        if not after[meter] and points > before[BUFFERS[meter]] - after[BUFFERS[meter]]:
            self.remove(whom, Out.BEATEN)
