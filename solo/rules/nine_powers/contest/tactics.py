"""Choosing a sensible move, by the damage that it is expected to do or to save."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from solo.rules.nine_powers import pools
from solo.rules.nine_powers.book import Book
from solo.rules.nine_powers.contest.attacks import armor_check, full_damage, ignored_buffer, is_heavy, pool_for
from solo.rules.nine_powers.contest.model import BODILY, SKILL_OF, Action, Contender, Move, Struggle
from solo.rules.nine_powers.contest.specials import conditions_of, hindrance_to_escape
from solo.rules.nine_powers.pools import WEIGHT
from solo.rules.nine_powers.ratings import BUFFERS
from solo.rules.nine_powers.states import State
from solo.rules.vocabulary import Contest, Difficulty, Skill

# In points of damage: what finishing a foe is worth, and how far behind someone must be to give up.
FINISHING = 1.0
HOPELESS = 3
LOOKS_AHEAD = 4
SETTING_UP = (Action.DODGE, Action.PROTECT, Action.STUDY, Action.POSITION, Action.RECALL, Action.AWE, Action.HUNCH)


@cache
def likelihood(sides: tuple[int, ...], difficulty: Difficulty) -> float:
    return float(pools.chance(sides, difficulty))


@cache
def _bypassing(sides: tuple[int, ...], difficulty: Difficulty, faces: int) -> float:
    """About how many dice bypass armor, given a hit."""
    return sum(faces / each for each in sides) / likelihood(sides, difficulty)


class Tactician:
    """It remembers what each move is worth in each position, which is most of the cost of a simulation."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self._known: dict[object, tuple[list[tuple[Move, float, float]], list[tuple[Move, float, float]], float]] = {}

    def choose(self, struggle: Struggle, who: Contender) -> Move:
        return self._retreat(struggle, who) or self.ranked(struggle, who, self.target(struggle, who))[0]

    def target(self, struggle: Struggle, who: Contender) -> Contender:
        """Whoever provoked them, or else the foe who is nearest to defeat and awake."""
        provoked = who.under(State.PROVOKED)
        return min(
            struggle.foes_of(who),
            key=lambda foe: (
                not (provoked and provoked.by == foe.name),
                bool(foe.under(State.ASLEEP)),
                foe.defence(struggle.meter),
            ),
        )

    def ranked(self, struggle: Struggle, who: Contender, target: Contender) -> list[Move]:
        """Attacks, and moves that would help later ones, best first."""
        position = (
            who.name,
            target.name,
            *((each.out, *((c.state, c.by, c.amount) for c in each.conditions)) for each in struggle.contenders),
        )
        if position not in self._known:
            pace = max(self._pressure(struggle, side) for side in (0, 1))
            self._known[position] = (
                list(self._attacks(struggle, who, target)),
                list(self._setups(struggle, who, target)),
                pace,
            )
        attacks, setups, pace = self._known[position]
        meters, buffer = target.meters, BUFFERS[struggle.meter]
        left = meters[struggle.meter] + max(0, meters[buffer] - ignored_buffer(struggle, who, target))
        shortest = min(sum(each.defence(struggle.meter) for each in struggle.standing(side)) for side in (0, 1))
        rounds_after = min(LOOKS_AHEAD, shortest / max(pace, 0.1) - 1)
        worth = [
            (chance * (min(points, left) + FINISHING * (points >= left)), move) for move, chance, points in attacks
        ]
        worth += [(gain * min(lasts, rounds_after), move) for move, gain, lasts in setups]
        return [move for _, move in sorted(worth, key=lambda pair: -pair[0])]

    def _retreat(self, struggle: Struggle, who: Contender) -> Move | None:
        """With no buffer, one point left and the contest going badly, people give up and anyone runs."""
        if who.is_hero or who.fearless or who.meters[BUFFERS[struggle.meter]] or who.meters[struggle.meter] > 1:
            return None
        ours, theirs = (
            sum(e.defence(struggle.meter) for e in struggle.standing(side)) for side in (who.side, 1 - who.side)
        )
        if theirs < ours + HOPELESS:
            return None
        if struggle.kind is Contest.PHYSICAL and not hindrance_to_escape(struggle, who, struggle.round + 1):
            return Move(Action.ESCAPE, Skill.ESCAPE)
        return None if who.is_monster else Move(Action.YIELD, SKILL_OF[Action.YIELD])

    def _attacks(self, struggle: Struggle, who: Contender, target: Contender) -> Iterator[tuple[Move, float, float]]:
        """Each with its chance, and the damage to expect of a hit."""
        for skill in who.attacks:
            sides = pool_for(self.book, who, Move(Action.ATTACK, skill), target)
            armor = armor_check(self.book, struggle.kind, target, heavy=is_heavy(who, skill))
            holds = likelihood(*armor) if armor[0] else 0
            for difficulty in Difficulty:
                points = full_damage(who, difficulty, target)
                through = min(points, _bypassing(sides, difficulty, 2 if target.under(State.STUDIED, who.name) else 1))
                move = Move(Action.ATTACK, skill, difficulty, (target.name,))
                yield move, likelihood(sides, difficulty), holds * through + (1 - holds) * points

    def _pressure(self, struggle: Struggle, side: int) -> float:
        """The damage that a side can expect to do in a round."""
        return sum(
            max(chance * points for _, chance, points in self._attacks(struggle, each, self.target(struggle, each)))
            for each in struggle.standing(side)
        )

    def _setups(self, struggle: Struggle, who: Contender, target: Contender) -> Iterator[tuple[Move, float, float]]:
        """Each with what it gains in a round, found by trying it, and for how many rounds. Monsters only attack."""
        if who.is_monster:
            return
        lead = self._pressure(struggle, who.side) - self._pressure(struggle, 1 - who.side)
        friends = struggle.friends_of(who)
        moves = [Move(action, SKILL_OF[action]) for action in SETTING_UP]
        moves += [Move(Action.WRESTLE, Skill.WRESTLE, hold=hold) for hold in ("pin", "tire", "grab", "shield")]
        for move in moves:
            whom = (
                min(friends, key=lambda each: each.defence(struggle.meter), default=None)
                if move.action is Action.PROTECT
                else target
            )
            if whom is None or (move.action in BODILY and struggle.kind is not Contest.PHYSICAL):
                continue
            if move.action is Action.POSITION and not who.talent(move.skill):
                continue
            if move.action is Action.DODGE and who.under(State.SLOWED):
                continue
            for difficulty in Difficulty:
                tried = replace(move, difficulty=difficulty, targets=(whom.name,) * (move.action is not Action.DODGE))
                if (gain := self._lead_after(struggle, who, tried, whom) - lead) > 0:
                    lasts = {Action.RECALL: LOOKS_AHEAD, Action.HUNCH: 1}.get(move.action, WEIGHT[difficulty])
                    yield tried, gain * likelihood(pool_for(self.book, who, tried, None), difficulty), lasts

    def _lead_after(self, struggle: Struggle, who: Contender, move: Move, target: Contender) -> float:
        changed = {whom.name: (*whom.conditions, new) for whom, new in conditions_of(struggle, who, move, target)}
        then = replace(
            struggle,
            contenders=tuple(
                replace(each, conditions=changed[each.name]) if each.name in changed else each
                for each in struggle.contenders
            ),
        )
        return self._pressure(then, who.side) - self._pressure(then, 1 - who.side)
