"""Moves as a player types them, and the ones to offer."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace

from solo.errors import SoloError, suggest
from solo.rules.game import Option
from solo.rules.nine_powers.book import Book, Rune
from solo.rules.nine_powers.casting import check_caster
from solo.rules.nine_powers.checks import Spend
from solo.rules.nine_powers.contest.attacks import is_disarmed, pool_for, special_dice
from solo.rules.nine_powers.contest.model import (
    AIMLESS,
    BODILY,
    BY_TALENT,
    FOES,
    HEROES,
    SKILL_OF,
    Action,
    Contender,
    Move,
    Struggle,
)
from solo.rules.nine_powers.contest.specials import hindrance_to_escape
from solo.rules.nine_powers.contest.spells import most_targets
from solo.rules.nine_powers.contest.tactics import Tactician, likelihood
from solo.rules.nine_powers.pools import WEIGHT
from solo.rules.nine_powers.runes import read_stack
from solo.rules.nine_powers.states import HOLDS, Color, State
from solo.rules.vocabulary import Contest, Difficulty, Skill, find_skill

# What naming a skill alone means, where that is not an attack.
SPECIAL_USE = {
    skill: action
    for action, skill in reversed(SKILL_OF.items())
    if action not in (Action.CAST, Action.WAIT, Action.YIELD)
}
SPECIAL_USE |= {Skill.CLIMB: Action.DODGE, Skill.DISARM: Action.WRESTLE, Skill.IDENTIFY: Action.RECALL}
WORDS = (*Action, *Difficulty, *HOLDS, *Spend, "release")
CHEAPEST = {Color.BLUE: "2 touch / {}", Color.RED: "3 touch / {} / medium", Color.YELLOW: "6 touch / {} / medium / 2"}
OFFERED_SETUPS = 2
OFFERED_FOES = 4


def read_move(book: Book, struggle: Struggle, who: Contender, text: str) -> Move:
    """Words in any order, then perhaps `at` and names: `melee tough at bandit 2`. Any other word is part of a name."""
    said, named, *_ = *re.split(r"(?i)(?:^| )(?:at|against) ", " ".join(text.split()), maxsplit=1), ""
    words, spell = said.casefold().split(), ""
    if words[:1] == [Action.CAST]:
        words, spell = (
            [w for w in words if w in (Action.CAST, *HOLDS)],
            " ".join(w for w in words[1:] if w not in HOLDS),
        )
    skill = next(filter(None, map(find_skill, words)), None)
    action = next((Action(word) for word in words if word in list(Action)), None)
    if action is None and skill is not None:
        action = Action.ATTACK if skill in who.attacks else SPECIAL_USE.get(skill, Action.ATTACK)
    stray = " ".join(word for word in words if word not in WORDS and not find_skill(word))
    if action is None:
        mend = suggest(stray, [*Action, *Skill], f"Name a skill, or one of: {', '.join(Action)}.")
        raise SoloError(f"'{text}' is not a move.", mend)
    move = Move(
        action=action,
        skill=SKILL_OF.get(action) or skill or max(who.attacks, key=lambda each: who.skills[each.full_name]),
        difficulty=next((Difficulty(word) for word in words if word in list(Difficulty)), Difficulty.MEDIUM),
        targets=tuple(dict.fromkeys((*_names(struggle, stray), *_names(struggle, named)))),
        hold=next((word for word in words if word in HOLDS), "grab" if skill is Skill.DISARM else "pin"),
        spell=spell,
        spend=next((Spend(word) for word in words if word in list(Spend)), None),
        release="release" in words,
    )
    _check(book, struggle, who, move)
    return move


def _names(struggle: Struggle, text: str) -> list[str]:
    """Commas come between names, unless the whole is somebody's."""
    is_one = any(each.name.casefold() == text.casefold() for each in struggle.contenders)
    return [_find(struggle, name).name for name in ([text] if is_one else map(str.strip, text.split(","))) if name]


def _find(struggle: Struggle, name: str) -> Contender:
    """A part of a name means a foe, if it fits one."""
    everyone, key = [*struggle.standing(FOES), *struggle.standing(HEROES)], name.casefold()
    exact = [each for each in everyone if each.name.casefold() == key]
    if found := exact or [each for each in everyone if key.removeprefix("the ") in each.name.casefold()]:
        return found[0]
    names = [each.name for each in everyone]
    raise SoloError(
        f"'{name}' is neither part of a move nor anyone still in the contest.",
        suggest(name, [*names, *WORDS], f"Name one of: {', '.join(names)}."),
    )


def _check(book: Book, struggle: Struggle, who: Contender, move: Move) -> None:
    action, targets = move.action, [struggle.named(name) for name in move.targets]
    if action in BODILY and struggle.kind is not Contest.PHYSICAL:
        raise SoloError(
            f"Nobody can {action} in a {struggle.kind} contest.",
            f"To do damage with it, say `attack {move.skill.lower()}`.",
        )
    if (
        action is Action.ATTACK
        and move.skill in (Skill.WRESTLE, Skill.DISARM)
        and struggle.kind is Contest.PHYSICAL
        and move.skill not in who.attacks
    ):
        raise SoloError("Wrestling does no damage.", f"Say `wrestle` and a hold: {', '.join(HOLDS)}.")
    if action in BY_TALENT and not who.talent(move.skill):
        raise SoloError(f"That takes the {move.skill} talent, which {who.name} lacks.", "Choose another move.")
    if action is Action.FEAT and not who.feat:
        raise SoloError(f"{who.name} knows no feat.", "Choose one with `solo hero set feat NAME`.")
    if action is Action.ESCAPE and (reason := hindrance_to_escape(struggle, who, struggle.round + 1)):
        rule = "someone who is slowed cannot" if reason == "slowed" else "it takes two rounds with no damage"
        raise SoloError(f"{who.name} cannot escape yet: {rule}.", "Hold out for a round, or yield.")
    if action is Action.DODGE and who.under(State.SLOWED):
        raise SoloError(f"{who.name} is slowed, and cannot dodge.", "Choose another move.")
    if action is Action.CAST and is_disarmed(who):
        raise SoloError(f"{who.name} is disarmed, and has no hands free to cast.", "Choose another move.")
    if move.spend and action in (Action.CAST, Action.WAIT, Action.YIELD):
        raise SoloError("That move has no pool for a bonus to go to.", f"Leave out '{move.spend}'.")
    if action is Action.CAST:
        stack = read_stack(book, move.spell)
        check_caster(who.name, stack, who.runeblocks, shield=who.shield)
        if len(targets) > most_targets(book, stack):
            raise SoloError(f"That stack reaches only {most_targets(book, stack)}.", "Name fewer, or widen its base.")
    elif action is Action.PROTECT:
        if not struggle.friends_of(who) or any(each not in struggle.friends_of(who) for each in targets):
            raise SoloError("Protecting is for an ally who is still in the contest.", "To guard yourself, dodge.")
    elif action not in AIMLESS and (targets[1:] or any(each.side == who.side for each in targets)):
        raise SoloError(
            "That move is made against one foe.", f"Name one of: {', '.join(e.name for e in struggle.foes_of(who))}."
        )


def offered(book: Book, struggle: Struggle, who: Contender, *, prepared: bool = False) -> Iterator[Option]:
    """The best attack at each difficulty, the other foes, the most useful special moves, and the ways out.

    The chances shown count the bonus of a hero who is `prepared`.
    """
    tactician = Tactician(book)
    target = tactician.target(struggle, who)
    ranked = tactician.ranked(struggle, who, target)
    best = next(move for move in ranked if move.action is Action.ATTACK)
    moves = [replace(best, difficulty=difficulty) for difficulty in Difficulty]
    moves += [replace(best, targets=(foe.name,)) for foe in struggle.foes_of(who) if foe is not target][:OFFERED_FOES]
    specials = {move.action: move for move in reversed(ranked) if move.action is not Action.ATTACK}
    moves += [move for move in ranked if move in specials.values()][:OFFERED_SETUPS]
    if who.feat and who.talent(Skill.WONDER):
        moves.append(Move(Action.FEAT, Skill.WONDER, targets=(target.name,)))
    if not hindrance_to_escape(struggle, who, struggle.round + 1):
        moves.append(Move(Action.ESCAPE, Skill.ESCAPE, book.house_difficulty("escape-difficulty")))
    for move in moves:
        yield _option(book, struggle, who, replace(move, spend=Spend.FLASHBACK if prepared else None))
    for rune in [book.one(Rune, "effect", key) for key in who.runeblocks if not (who.shield or is_disarmed(who))]:
        if (rune.leaves or rune.color is Color.YELLOW) and rune.color in CHEAPEST:
            stack = CHEAPEST[rune.color].format(rune.key)
            # A spell that could fell its caster has to be typed.
            if (drain := read_stack(book, stack).drain) < who.defence("composure"):
                yield Option(book.say("cast", spell=rune.key, points=drain), shlex.join(["act", "cast", stack]))
    yield Option(book.say("yield"), "act yield")
    yield Option(book.say("auto"), "act auto")


def _option(book: Book, struggle: Struggle, who: Contender, move: Move) -> Option:
    target = struggle.named(move.targets[0]) if move.targets else None
    chance = likelihood((*pool_for(book, who, move, target), *special_dice(who, move)), move.difficulty)
    label = book.say(
        f"wrestle-{move.hold}" if move.action is Action.WRESTLE else move.action,
        foe=target.name if target else "",
        skill=move.skill,
        points=WEIGHT[move.difficulty],
        odds=f"{move.difficulty}, {chance:.0%}",
    )
    words = [
        move.action,
        *[move.skill.lower()] * (move.action is Action.ATTACK),
        *[move.hold] * (move.action is Action.WRESTLE),
    ]
    return Option(label, shlex.join(["act", *words, move.difficulty, *(["at", target.name] if target else [])]))
