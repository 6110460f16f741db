"""`spell` and `cast`."""

from typing import Any

from solo.errors import SoloError
from solo.rules.commands import Actors, command, number, words
from solo.rules.game import Deed, Moment, Report
from solo.rules.nine_powers.book import Book, Rune
from solo.rules.nine_powers.casting import check_caster, roll_drain, spell_damage
from solo.rules.nine_powers.checks import Attempt
from solo.rules.nine_powers.commands.checking import maybe_hero
from solo.rules.nine_powers.ratings import LARGEST_POOL
from solo.rules.nine_powers.runes import SHAPES, Stack, read_stack
from solo.rules.nine_powers.sheet import HIGHEST_RATING, current, harmed
from solo.rules.nine_powers.states import Color
from solo.rules.vocabulary import Skill


def _effect(rune: Rune) -> dict[str, Any]:
    return {"name": rune.key, "color": rune.color, "text": rune.text, "resist": rune.resist}


def _view(stack: Stack) -> dict[str, Any]:
    base, unnamed = stack.layers[0], list(stack.layers[1])
    for rune in stack.runes:
        unnamed.remove(rune.color)
    return {
        "blocks": stack.blocks,
        "targets": {shape: base.count(color) for shape, color in SHAPES.items() if color in base and shape != "self"},
        "metres": stack.metres,
        "effects": tuple(map(_effect, {rune.key: rune for rune in stack.runes}.values())),
        "unnamed": {color.value: unnamed.count(color) for color in Color if color in unnamed},
        "ongoing": bool(stack.count("ongoing")),
        "difficulty": stack.difficulty if stack.is_harmful or stack.layers[2:] else None,
        "damage": stack.damage,
        "drain": stack.drain,
        "drain_check": stack.drain_check,
    }


@command(words("stack", required=False), actors=Actors.NONE, looks=True)
def spell(book: Book, moment: Moment, stack: str | None) -> Report:
    """Say what a stack of runeblocks does, or list the effects.

    A STACK is up to four layers from the bottom: targets / effects / difficulty / damage. Give blocks by meaning, or by
    colour as G, B, R and Y.

    Examples:
      solo spell "circle / charm, ongoing / medium"
      solo spell "BBB / Y / B / B"
    """
    if stack is None:
        return Report("effects", {"effects": tuple(map(_effect, book.all(Rune, "effect").values()))})
    return Report("spell", _view(read_stack(book, stack)))


@command(
    words("stack"),
    number("against", 1, LARGEST_POOL, "The rating with which a target resists. Repeatable.", repeats=True),
    number("rounds", 1, 100, "For an ongoing spell: how long it is held.", 1),
    number("talent", 0, HIGHEST_RATING, "The caster's Gamble talent, with no hero."),
    actors=Actors.MAYBE_ONE,
    rolls=True,
)
def cast(book: Book, moment: Moment, stack: str, against: tuple[int, ...], rounds: int, talent: int | None) -> Report:
    """Cast a stack of runeblocks, outside a contest.

    The spell always works. The dice are for its drain, and for whoever resists. In a contest, use `solo act cast`.

    Example:
      solo cast "3 paths / firebolts / easy / 2" --talent 2 --against 2 --against 3
    """
    blocks, sheet = read_stack(book, stack), maybe_hero(moment) if talent is None else None
    if rounds > 1 and not blocks.count("ongoing"):
        raise SoloError("Only an ongoing spell can be held.", "Add `ongoing` to its second layer.")
    if sheet:
        check_caster(sheet.name, blocks, sheet.runeblocks, shield=sheet.shield)
        if not current(book, sheet)["composure"]:
            raise SoloError(f"{sheet.name} has no composure left to cast with.", "Rest first.")
    drains, targets = [], []
    caught = dict(enumerate(against, 1))
    can_resist = blocks.is_harmful or any(rune.resist for rune in blocks.effects)
    is_sure = bool(blocks.effects) and not any(rune.resist for rune in blocks.effects)
    damage = max((spell_damage(blocks, rune) for rune in blocks.effects), default=blocks.damage)
    for round_ in range(1, rounds + 1):
        for target, rating in list(caught.items()) if can_resist else ():
            rolled = None if is_sure else Attempt("avoidance", rating, blocks.difficulty).roll(moment.roller)
            is_free = bool(rolled and rolled.success)
            targets.append(
                {
                    "target": target,
                    "round": round_,
                    "check": rolled,
                    "affected": not is_free,
                    "damage": damage * (not is_free),
                }
            )
            if is_free:
                del caught[target]
        rating = sheet.talent(Skill.GAMBLE) if sheet else talent or 0
        drains.append(roll_drain(blocks, rating, moment.dice, armored=bool(sheet and sheet.armor)))
        sheet = sheet and harmed(book, sheet, "composure", drains[-1].points)
        if (sheet and not current(book, sheet)["composure"]) or (against and not caught):
            break
    fainted = bool(sheet and not current(book, sheet)["composure"])
    result = _view(blocks) | {"drains": tuple(drains), "resisting": tuple(targets), "fainted": fainted}
    return (
        Report("cast", result, (sheet,), (Deed("cast", True, sheet.name, in_contest=True),))
        if sheet
        else Report("cast", result)
    )
