"""How many maneuver points a move has, and where they go."""

from solo.rules.nine_powers_diceless.book import Book
from solo.rules.nine_powers_diceless.checks import Rating, rating_of
from solo.rules.nine_powers_diceless.contest.model import (
    CLOSE,
    FLOW,
    RANGED,
    Action,
    Fighter,
    Fray,
    Move,
    Split,
    Stance,
)
from solo.rules.nine_powers_diceless.sheet import Grip, Size
from solo.rules.nine_powers_diceless.skills import Use

BIG = 2


def is_armed(fighter: Fighter) -> bool:
    return bool(fighter.sheet.weapon) and fighter.weapons_lost <= (fighter.sheet.grip in (Grip.SHIELD, Grip.PAIRED))


def shield_point(fray: Fray, fighter: Fighter, use: Use | None) -> int:
    """Wrestling and shooting take the hand that would hold it, and it is the first thing to be knocked away."""
    has_one = fighter.sheet.grip is Grip.SHIELD and not fighter.weapons_lost
    return int(fray.is_combat and has_one and use not in (Use.WRESTLE, Use.SHOOT))


def points(book: Book, fray: Fray, fighter: Fighter, move: Move) -> Rating:
    """All that is known when the move is declared. Bravado and help come later."""
    use, sheet, carried = move.use, fighter.sheet, fighter.carried
    assert use
    lead = fray.edge if fighter.is_ours else -fray.edge
    is_ahead = fray.turn < lead * book.house("edge-rounds")
    rating = rating_of(book, sheet, use, [is_ahead, carried.advantage, -carried.disadvantage])
    rating = rating.plus({"awe": carried.awe})
    if fray.is_combat:
        rating = rating.plus(_in_combat(fray, fighter, move, use))
    # Points from earlier turns are had in full, however far penalties have sunk the rating.
    sunk = rating.effective - rating.base - sum(rating.modifiers.values())
    earlier = {"saved": carried.saved, "reserve": move.reserve}
    return rating.plus({"no lower than 0": sunk * any(earlier.values()), **earlier})


def _in_combat(fray: Fray, fighter: Fighter, move: Move, use: Use) -> dict[str, int]:
    sheet, success = fighter.sheet, fighter.carried.success
    modifiers = {
        "flow": int(success is not None and use in FLOW.get(success, ())),
        "small weapon": int(use is Use.WRESTLE and is_armed(fighter) and sheet.weapon_size is Size.SMALL),
        "no weapon": -BIG * (use is Use.PROTECT and not is_armed(fighter)),
        "speed": sheet.talent(Use.ACROBATICS) * (move.action is Action.FLEE),
    }
    if move.target and (target := fray.named(move.target)).is_ours != fighter.is_ours:
        is_outreached = (
            is_armed(target) and target.sheet.weapon_size is Size.LONG and sheet.weapon_size is not Size.LONG
        )
        modifiers["reach"] = -BIG * (use in CLOSE and is_outreached and not fray.turn)
        modifiers["dodged"] = -target.sheet.talent(Use.ACROBATICS) * (use in RANGED and not sheet.talent(use))
    return modifiers


def forced(fray: Fray, fighter: Fighter, move: Move) -> int:
    """The defence that a wrestling hold demands of them. Any move but Wrestle lets go of their own."""
    holder = fray.holder(fighter)
    own = fighter.hold.points if fighter.hold and move.use is Use.WRESTLE else 0
    return max(own, holder.hold.points if holder and holder.hold else 0)


def allotted(fray: Fray, fighter: Fighter, move: Move, total: int) -> Split:
    """An odd point goes to defence. Points that a declared split did not foresee follow its offence, if it has any."""
    fresh = max(0, total - fighter.carried.saved - move.reserve)
    if isinstance(share := move.share, Split):
        saved = min(share.saved, fresh)
        offence = max(0, total - saved - share.defence) if share.offence else 0
    else:
        saved = min(total // 2, fresh) if share is Stance.SAVING else 0
        offence = total if share is Stance.AGGRESSIVE else total // 2 if share is Stance.EVEN else 0
    free = max(0, total - forced(fray, fighter, move))
    offence = min(offence, free)
    saved = min(saved, free - offence)
    return Split(offence, total - offence - saved, saved)


def single_minded(fray: Fray, use: Use | None, split: Split) -> Split:
    """The extra point for an archer who only attacks, or an acrobat who only defends."""
    if not (fray.is_combat and use and split.total):
        return Split()
    is_evasive = use.skill == Use.ACROBATICS.skill and split.defence == split.total
    return Split(int(use in RANGED and split.offence == split.total), int(is_evasive))
