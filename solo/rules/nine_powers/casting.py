"""What casting a spell takes from the caster, and how a target resists."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.rules.nine_powers.book import Rune
from solo.rules.nine_powers.checks import Attempt, Check
from solo.rules.nine_powers.pools import SMALL
from solo.rules.nine_powers.runes import Stack
from solo.rules.nine_powers.states import Color, State
from solo.rules.vocabulary import FULL_NAMES


@dataclass(frozen=True)
class Drain:
    points: int
    check: Check | None


def check_caster(name: str, stack: Stack, runeblocks: Sequence[str], *, shield: bool) -> None:
    """Blocks for the other layers are common, and so are green ones. The rest must be owned."""
    if len(stack.runes) < len(stack.layers[1]):
        raise SoloError("A spell that is cast needs its effects by name.", "Write it like 'cone / charm / easy'.")
    if shield:
        raise SoloError(
            f"Stacking takes both hands, and {name} has a shield.", "Put it down: `solo hero set shield no`."
        )
    for rune in stack.runes:
        if rune.color is not Color.GREEN and rune.key not in runeblocks:
            raise SoloError(
                f"{name} has no {rune.key} block.", f"When one is found: `solo gain {rune.key} --runeblock`."
            )


def roll_drain(stack: Stack, talent: int, dice: Roller, *, armored: bool) -> Drain:
    """With the Gamble talent, a check can cut the drain to 1. Gauntlets hinder it."""
    if not (talent and stack.drain_check):
        return Drain(stack.drain, None)
    check = Attempt("Gamble talent", talent, stack.drain_check, {"gauntlets": -SMALL} if armored else {}).roll(dice)
    return Drain(1 if check.success else stack.drain, check)


def best_defence(rune: Rune, skills: Mapping[str, int], meters: Mapping[str, int]) -> tuple[str, int] | None:
    """What a target would roll against this effect, and its rating, if it can be resisted."""
    if rune.leaves is State.COPIED:
        # It is whoever attacks the copies who rolls.
        return None
    ratings = {what: skills[FULL_NAMES[what]] if what in FULL_NAMES else meters.get(what, 1) for what in rune.resist}
    return max(ratings.items(), key=lambda pair: pair[1], default=None)


def spell_damage(stack: Stack, rune: Rune) -> int:
    """To a target who does not avoid it, before armor."""
    if rune.color is not Color.YELLOW and rune.key != "fly":
        return 0
    return (stack.damage // 2 if rune.halved else stack.damage) + rune.extra
