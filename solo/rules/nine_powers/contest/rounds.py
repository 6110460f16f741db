"""Playing a round: who acts when, and what each turn does."""

from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import groupby

from solo.dice.roller import Roller
from solo.rules.common.forecast import Outcome
from solo.rules.nine_powers import pools
from solo.rules.nine_powers.book import Book
from solo.rules.nine_powers.contest import spells
from solo.rules.nine_powers.contest.attacks import is_disarmed, land, pool_for, special_dice
from solo.rules.nine_powers.contest.model import (
    AIMLESS,
    FOES,
    HEROES,
    UNROLLED,
    Action,
    Contender,
    Move,
    Out,
    Round,
    Struggle,
    Turn,
)
from solo.rules.nine_powers.contest.ring import Ring
from solo.rules.nine_powers.contest.specials import hindrance_to_escape, monstrous, succeed
from solo.rules.nine_powers.contest.tactics import Tactician
from solo.rules.nine_powers.pools import Throw
from solo.rules.nine_powers.states import State
from solo.rules.vocabulary import SKILLS, Contest, Skill


@dataclass(frozen=True)
class _Attempt:
    """A turn whose dice are thrown, but which has not yet taken effect. `stopped` says why it never will."""

    who: Contender
    move: Move
    target: Contender
    thrown: Throw | None = None
    stopped: str = ""


def play(
    book: Book, struggle: Struggle, dice: Roller, roller: Roller, *, to_the_end: bool = False
) -> tuple[Struggle, list[Round]]:
    """One round, or all that are left. Whoever has declared no move chooses one.

    Once no hero is left to declare anything, the rest is played out.
    """
    ring, tactician = Ring(book, deepcopy(struggle), dice, roller), Tactician(book)
    rounds = [play_round(ring, tactician)]
    while not ring.struggle.outcome and (to_the_end or not ring.struggle.undeclared):
        rounds.append(play_round(ring, tactician))
    return ring.struggle, rounds


def play_round(ring: Ring, tactician: Tactician) -> Round:
    """This changes the ring's contest."""
    struggle = ring.struggle
    moves = [(who, who.declared or tactician.choose(struggle, who)) for who in struggle.contenders if not who.out]
    struggle.round += 1
    turns = [turn for who, _ in moves if (turn := _keep_up(ring, who))]

    def speed(entry: tuple[Contender, Move]) -> tuple[bool, bool, int]:
        who, move = entry
        return (
            not who.speed,
            not (struggle.round == 1 and who.side == struggle.first),
            SKILLS.index(move.skill.full_name),
        )

    for _, together in groupby(sorted(moves, key=speed), key=speed):
        # Those who act at once all throw before anything happens to any of them.
        attempts = [_attempt(ring, who, move) for who, move in together if not who.out and struggle.foes_of(who)]
        # Protection comes before the blows of the same instant, whichever side gives it.
        attempts.sort(key=lambda attempt: attempt.move.action is not Action.PROTECT)
        turns += [_resolve(ring, attempt) for attempt in attempts]
    for who in struggle.contenders:
        who.conditions = tuple(each for each in who.conditions if each.until > struggle.round)
        who.declared, who.ones_turned = None, 0
    struggle.outcome = _outcome(struggle, ring.book.house("round-limit"))
    return Round(struggle.round, tuple(turns))


def _keep_up(ring: Ring, who: Contender) -> Turn | None:
    ring.notes = []
    if who.under(State.MENDING):
        ring.recover(who, "stamina", 1)
    if who.sustaining:
        spells.sustain(ring, who, who.sustaining)
    return Turn(who.name, None, tuple(ring.notes)) if ring.notes else None


def _attempt(ring: Ring, who: Contender, declared: Move) -> _Attempt:
    struggle = ring.struggle
    move = _compelled(ring, who, declared)
    if move.action is Action.ESCAPE:
        move = replace(move, difficulty=ring.book.house_difficulty("escape-difficulty"))
    target = _target(ring, who, move)
    if stopped := _hindrance(ring, who, move, target):
        return _Attempt(who, move, target or who, stopped=stopped)
    assert target
    if move.action in UNROLLED or (move.action is Action.ESCAPE and who.under(State.BLINKING)):
        return _Attempt(who, move, target)
    aimed = target if target in struggle.foes_of(who) and move.action not in AIMLESS else None
    sides = (*pool_for(ring.book, who, move, aimed), *special_dice(who, move))
    return _Attempt(who, move, target, pools.throw(sides, ring.dice if who.declared else ring.roller))


def _compelled(ring: Ring, who: Contender, move: Move) -> Move:
    hurt = [each for each in ring.struggle.friends_of(who) if each.hurt_in > 0]
    if ring.use_up(who, State.RESCUING) and hurt:
        return Move(Action.PROTECT, Skill.PROTECT, targets=(hurt[0].name,))
    return replace(who.last, spend=move.spend) if ring.use_up(who, State.REPEATING) and who.last else move


def _target(ring: Ring, who: Contender, move: Move) -> Contender | None:
    """The one named, if they are still there, or else the next."""
    provoked = ring.use_up(who, State.PROVOKED)
    if move.action is Action.PROTECT:
        possible = ring.struggle.friends_of(who)
    else:
        possible = [
            foe
            for foe in ring.struggle.foes_of(who)
            if move.action in AIMLESS or not who.under(State.CHARMED, foe.name)
        ]
    for name in (*([provoked.by] if provoked else ()), *move.targets):
        if found := next((each for each in possible if each.name == name), None):
            return found
    return possible[0] if possible else None


def _hindrance(ring: Ring, who: Contender, move: Move, target: Contender | None) -> str:
    if who.under(State.ASLEEP):
        return "asleep"
    if move.action is Action.YIELD:
        return ""
    if ring.use_up(who, State.STUNNED):
        return "stunned"
    if target is None:
        return "alone" if move.action is Action.PROTECT else "charmed"
    if move.action is Action.ESCAPE:
        return hindrance_to_escape(ring.struggle, who, ring.struggle.round)
    if move.action is Action.DODGE and who.under(State.SLOWED):
        return "slowed"
    return "disarmed" if move.action is Action.CAST and is_disarmed(who) else ""


def _resolve(ring: Ring, attempt: _Attempt) -> Turn:
    who, move, target, thrown = attempt.who, attempt.move, attempt.target, attempt.thrown
    ring.notes = []
    if attempt.stopped:
        ring.note("stopped", who, text=attempt.stopped)
        return Turn(who.name, move.action, tuple(ring.notes), success=False)
    who.last, success = move, thrown is None or thrown.meets(move.difficulty)
    if move.action in (Action.YIELD, Action.ESCAPE) and thrown is None:
        ring.remove(who, Out.YIELDED if move.action is Action.YIELD else Out.ESCAPED)
    elif move.action is Action.CAST:
        spells.cast(ring, who, move, ring.dice if who.declared else ring.roller)
    elif success and target.out and move.action not in AIMLESS and move.action is not Action.FEAT:
        ring.note("too-late", target)
    elif thrown and success and move.action is Action.ATTACK:
        land(ring, who, move, target, thrown)
    elif thrown and success:
        succeed(ring, who, move, target)
    if move.action is Action.FEAT:
        ring.drain(who, ring.book.house("feat-cost"))
    if move.action is Action.ATTACK:
        ring.lift(target, State.CHARMED, who.name)
        for foe in ring.struggle.foes_of(who):
            ring.lift(foe, State.UNAWARE, who.name)
    if thrown is None:
        return Turn(who.name, move.action, tuple(ring.notes))
    if ring.struggle.kind is not Contest.CRAFTING and who.out is not Out.ESCAPED:
        monstrous(ring, who, target, thrown)
    whom = "" if move.action in AIMLESS else target.name
    return Turn(
        who.name, move.action, tuple(ring.notes), move.skill, move.difficulty, whom, thrown.sides, thrown.faces, success
    )


def _outcome(struggle: Struggle, limit: int) -> Outcome | None:
    heroes, foes = struggle.standing(HEROES), struggle.standing(FOES)
    if heroes and foes:
        return Outcome.DRAW if struggle.round >= limit else None
    if heroes or not foes:
        return Outcome.WON if heroes else Outcome.DRAW
    ours = [each for each in struggle.contenders if each.side == HEROES]
    ways = {each.out for each in [each for each in ours if each.is_hero] or ours}
    return Outcome.ESCAPED if Out.ESCAPED in ways else Outcome.YIELDED if Out.YIELDED in ways else Outcome.LOST
