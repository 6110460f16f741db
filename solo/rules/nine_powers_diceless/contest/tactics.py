"""Choosing a move for whoever has not been given one. Nobody sees what the other side has declared."""

from collections.abc import Mapping
from dataclasses import replace

from solo.dice.roller import Roller
from solo.rules.nine_powers_diceless.book import Book
from solo.rules.nine_powers_diceless.contest.model import CLOSE, Action, Fighter, Fray, Move, Split, Stance
from solo.rules.nine_powers_diceless.contest.points import BIG, allotted, points, shield_point, single_minded
from solo.rules.nine_powers_diceless.skills import Use

TEMPERS = {Stance.EVEN: 5, Stance.AGGRESSIVE: 3, Stance.SAVING: 1}
# A skill that is a point lower is this much less likely, and so is one that bravado has just foreseen.
RELUCTANCE = 4
# What a defeat weighs, in losses.
DEFEAT = 6


def attacks_on(book: Book, fray: Fray, fighter: Fighter, foe: Fighter) -> dict[Move, int]:
    """With their points, the best first."""
    uses = (Use.THROW if use is Use.SHOOT and fighter.carried.is_engaged else use for use in fighter.attacks)
    moves = (Move(use=use, target=foe.name) for use in dict.fromkeys(uses))
    rated = [(move, points(book, fray, fighter, move).effective) for move in moves]
    return dict(sorted(rated, key=lambda pair: -pair[1]))


def improvised(book: Book, fray: Fray, fighter: Fighter, friends: Mapping[str, Move], roller: Roller) -> Move:
    """For anyone but a hero. `friends` are the moves that their own side has settled on so far."""
    foe = roller.pick(fray.foes(fighter))
    rated = attacks_on(book, fray, fighter, foe)
    leader = next((name for name, move in friends.items() if move.use in CLOSE and move.target == foe.name), None)
    can_help = fray.is_combat and not fighter.temper and len(friends) > foe.sheet.talent(Use.PERCEPTION)
    # They gang up if, alone, they could not get past an even guard.
    if leader and can_help and max(rated.values()) <= max(attacks_on(book, fray, foe, fighter).values()) // 2:
        return Move(Action.HELP, target=leader)
    foreseen = fighter.habit[-1:] if fighter.carried.was_read else ()
    move = roller.pick(list(rated), [RELUCTANCE ** (total - (each.use in foreseen)) for each, total in rated.items()])
    if fighter.temper:
        return replace(move, share=fighter.temper, reserve=fray.reserve(fighter))
    share = roller.pick(list(TEMPERS), TEMPERS.values())
    # An even split of one point would never attack.
    move = replace(move, share=Stance.AGGRESSIVE if rated[move] < BIG else share)
    if fighter.is_wily and foe.habit and roller.chance(book.house("bravado-percent") / 100):
        return replace(move, guess=foe.habit[-1], stake=len(foe.habit) + 1 - len(set(foe.habit)))
    return move


def sensible(book: Book, fray: Fray, fighter: Fighter) -> Move:
    """For a hero: the best skill against the foe nearest defeat, split to do best against the foe's usual ways."""
    foe = min(fray.foes(fighter), key=lambda each: each.bearable)
    move = replace(next(iter(attacks_on(book, fray, fighter, foe))), reserve=fray.reserve(fighter))
    total = points(book, fray, fighter, move).effective
    theirs, their_total = next(iter(attacks_on(book, fray, foe, fighter).items()))
    tempers = {foe.temper: 1} if foe.temper else TEMPERS
    answers = [(allotted(fray, foe, replace(theirs, share=each), their_total), odds) for each, odds in tempers.items()]
    guard = shield_point(fray, fighter, move.use) + fighter.carried.guard
    their_guard = shield_point(fray, foe, theirs.use) + foe.carried.guard

    def worth(split: Split) -> float:
        offence, score = split.offence + single_minded(fray, move.use, split).offence, 0.0
        for answer, odds in answers:
            dealt = min(foe.bearable, max(0, offence - answer.defence - their_guard))
            taken = max(0, answer.offence - split.defence - guard)
            falls = taken >= fighter.bearable
            score += odds * (dealt - taken + DEFEAT * (-1 if falls else dealt == foe.bearable))
        # Between equals, the one nearest an even split: it gives least away to a surprise.
        return score - abs(split.offence - split.defence - 0.5) / 100

    shares = (Split(offence, total - offence) for offence in range(min(1, total), total + 1))
    return replace(move, share=max((allotted(fray, fighter, replace(move, share=s), total) for s in shares), key=worth))
