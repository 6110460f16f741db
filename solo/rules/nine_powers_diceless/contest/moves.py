"""Reading the words of a move, and refusing one that cannot be made."""

import re
from collections.abc import Sequence
from dataclasses import replace

from solo.errors import SoloError, suggest
from solo.rules.nine_powers_diceless.book import Book
from solo.rules.nine_powers_diceless.contest.model import CLOSE, RANGED, Action, Fighter, Fray, Move, Split, Stance
from solo.rules.nine_powers_diceless.contest.points import BIG, forced, is_armed, points
from solo.rules.nine_powers_diceless.items import item_named
from solo.rules.nine_powers_diceless.sheet import Severity
from solo.rules.nine_powers_diceless.skills import Use, use_named

VERBS = tuple(action.value for action in Action if action is not Action.SKILL)
FURTHER = (*Stance, "2/1/0", "reserve", "bravado", "half-sword", "hold", "hinder")


def read_move(fray: Fray, fighter: Fighter, text: str) -> Move:
    """With no target named, it is the foe who is nearest to defeat."""
    verb, *words = text.casefold().split() or [""]
    weakest = min(fray.foes(fighter), key=lambda each: each.bearable).name
    if verb == Action.USE:
        return _use(fray, fighter, words, weakest)
    if verb == Action.HELP:
        target, words = _target(fray.friends(fighter), words)
        move = Move(Action.HELP, target=target or next((each.name for each in fray.friends(fighter)), ""))
    elif verb in VERBS:
        move = Move(Action(verb), Use.ESCAPE if verb == Action.FLEE else None, share=Stance.CAUTIOUS)
    else:
        use = use_named(verb, (*VERBS, "auto"))
        target, words = _target([*fray.foes(fighter), *fray.friends(fighter) * (use is Use.PROTECT)], words)
        is_shielding = bool(target) and fray.named(target).is_ours == fighter.is_ours
        share = Stance.CAUTIOUS if is_shielding else Stance.EVEN
        return _further(fray, fighter, Move(use=use, target=target or weakest, share=share), words)
    if words:
        raise SoloError(f"'{' '.join(words)}' means nothing after '{verb}'.", "Leave it out, or check the name.")
    return move


def _target(among: Sequence[Fighter], words: list[str]) -> tuple[str, list[str]]:
    """Whoever the first words name, in full or by one word of their name, and the words that are left."""
    names = {each.name: each.name.casefold().split() for each in among}
    if whole := [name for name, parts in names.items() if words[: len(parts)] == parts]:
        name = max(whole, key=len)
        return name, words[len(names[name]) :]
    partly = [name for name, parts in names.items() if words and words[0] in parts and words[0] not in FURTHER]
    return (partly[0], words[1:]) if partly else ("", words)


def _use(fray: Fray, fighter: Fighter, words: list[str], weakest: str) -> Move:
    name, whom = " ".join(words), ""
    if not name:
        raise SoloError("No item is named.", "Write it like 'use tonic', or 'use flask on bandit'.")
    if " on " in name and not any(name in each.name.casefold() for each in fighter.sheet.inventory):
        name, _, whom = name.rpartition(" on ")
    item = item_named(fighter.sheet, name)
    if item.losses is Severity.NONE:
        raise SoloError(f"The {item.name} causes and cures no losses.", "Any bonus that it gives counts already.")
    among = [fighter, *fray.friends(fighter)] if item.heals else fray.foes(fighter)
    target, rest = _target(among, whom.split())
    if rest:
        raise SoloError(f"It cannot be used on '{whom}'.", suggest(whom, [each.name for each in among]))
    return Move(Action.USE, target=target or (fighter.name if item.heals else weakest), item=item.name)


def _further(fray: Fray, fighter: Fighter, move: Move, words: list[str]) -> Move:
    def count(otherwise: int) -> int:
        return int(words.pop(0)) if words and re.fullmatch("[0-9]{1,3}", words[0]) else otherwise

    def skill(after: str) -> Use:
        if not words:
            raise SoloError(f"'{after}' needs a skill.", f"Write it like '{after} melee'.")
        return use_named(words.pop(0))

    while words:
        word = words.pop(0)
        if re.fullmatch(r"[0-9]{1,3}(/[0-9]{1,3}){1,2}", word):
            move = replace(move, share=Split(*map(int, word.split("/"))))
        elif word in list(Stance):
            move = replace(move, share=Stance(word))
        elif word == "reserve":
            move = replace(move, reserve=count(max(1, fray.reserve(fighter))))
        elif word == "bravado":
            move = replace(move, guess=skill(word), stake=count(BIG))
        elif word == "hinder":
            move = replace(move, hinder=skill(word))
        elif word == "hold":
            move = replace(move, hold=count(1))
        elif word == "half-sword":
            move = replace(move, half_sword=True)
        else:
            known = [*(each.name for each in fray.foes(fighter)), *FURTHER]
            raise SoloError(f"'{word}' is no foe who is standing, and no part of a move.", suggest(word, known))
    return move


def check_move(book: Book, fray: Fray, fighter: Fighter, move: Move) -> None:
    for is_broken, what, mend in _rules(fray, fighter, move):
        if is_broken:
            raise SoloError(what, mend)
    if not isinstance(split := move.share, Split):
        return
    total = points(book, fray, fighter, move).effective
    if split.total != total:
        raise SoloError(
            f"{fighter.name} has {total} maneuver points with {move.use}, not {split.total}.",
            f"Share them as offence/defence/saved, like {total // 2}/{total - total // 2}/0.",
        )
    if split.saved > (fresh := total - fighter.carried.saved - move.reserve):
        raise SoloError("Points from an earlier round cannot be saved again.", f"Save at most {fresh}.")
    if split.defence < (least := min(total, forced(fray, fighter, move))):
        raise SoloError(f"The wrestling hold takes {least} in defence.", "Put at least that much there.")


def _rules(fray: Fray, fighter: Fighter, move: Move) -> list[tuple[bool, str, str]]:
    use, name, grapple, reserve = move.use, fighter.name, fighter.sheet.skills[Use.WRESTLE.skill], fray.reserve(fighter)
    is_violent = use in (*CLOSE, *RANGED) and use not in fighter.attacks and use is not Use.PROTECT
    is_on_a_friend = bool(move.target) and fray.named(move.target).is_ours == fighter.is_ours
    return [
        (is_violent and not fray.is_combat, f"{use} has no place in a {fray.kind} contest.", "Use another skill."),
        (use is Use.SHOOT and fighter.carried.is_engaged, "Nobody can shoot at close quarters.", "Use Throw."),
        (move.reserve > reserve, f"The reserve holds {reserve}.", "Perception and Lore add to it."),
        (bool(move.guess) and move.stake not in (1, BIG), "Bravado is for 1 or 2 points.", "Give one of those."),
        (bool(move.guess) and is_on_a_friend, "Bravado is a guess about a foe.", "Name one as the target."),
        (
            move.half_sword and not (fray.is_combat and use is Use.MELEE and is_armed(fighter)),
            "A half-sword grip is for Melee with a weapon.",
            "Leave it out.",
        ),
        (bool(move.hold) and use is not Use.WRESTLE, "A hold takes Wrestle.", "Leave it out."),
        (move.hold > grapple, f"{name} can hold for at most {grapple}.", "Give a smaller number."),
        (
            move.action is Action.HELP and not (move.target and fray.is_combat),
            "Ganging up takes a fight, and an ally who is standing.",
            "Use a skill.",
        ),
        (
            move.action is Action.POSE and not fighter.sheet.talent(Use.WRESTLE),
            "The sanctuary pose takes the Wrestle talent.",
            "Make another move.",
        ),
        (move.action is Action.FLEE and bool(fray.holder(fighter)), f"{name} is held.", "Wrestle free first."),
    ]
