"""The words of a hero's move, and the moves that are worth offering."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from solo.errors import SoloError, suggest
from solo.rules.councilman import rolls
from solo.rules.councilman.advantage import Party
from solo.rules.councilman.checks import Feat, boosted, task_named
from solo.rules.councilman.combat.model import Means, State, defence_of
from solo.rules.councilman.combat.ring import Defeat, Move, Ring, Verb
from solo.rules.councilman.combat.rounds import USUAL_DAMAGE, can_be_aided
from solo.rules.councilman.sheet import experience_named, one_of
from solo.rules.councilman.terms import Tag
from solo.rules.game import Data, Option

AMOUNT = re.compile(r"(increase|decrease|damage|soften)(?: ([0-9]{1,2}))?")
MARKS: dict[str, Data] = {
    "strike back": {"strikes_back": True},
    "hold back": {"strikes_back": False},
    **{key: {key: True} for key in ("together", "last", "pressure")},
}
NAMING = ("with ", "by ", "experience ")
CLAUSES = ("increase N", "decrease N", "damage N", "soften N", *MARKS, *(f"{each}NAME" for each in NAMING))
AIDS = (Verb.STABILIZE, Verb.HEAL, Verb.HELP)
# A longer menu is no easier to choose from.
MOST_OFFERED = 3


def parsed(ring: Ring, name: str, text: str) -> Move:
    """An action, and after commas any clauses. Refused unless it can be made as things stand."""
    action, *clauses = _parts(ring, name, " ".join(text.split()))
    move = _action(ring, name, action)
    for clause in clauses:
        move = _with_clause(ring, name, move, clause)
    rehearsal = Party(ring.book, ring.fight.sheets)
    if move.pressure:
        rehearsal.presses(name, ring.side(is_foe=False))
    if move.experience:
        rehearsal.recalls(name, move.experience)
    rehearsal.spends(name, move.increase + move.decrease + move.together)
    # The dying keep nothing back, not even the Advantage of their Very Good.
    return replace(move, damage=rehearsal[name].advantage + 1) if move.defeat is Defeat.BLAZE else move


def _parts(ring: Ring, name: str, text: str) -> list[str]:
    """A comma inside a name divides nothing."""
    names = [*ring.fighters, *ring.party[name].all_experiences, *(each.name for each in ring.means(name))]
    whole = "".join(f"{re.escape(each)}|" for each in sorted(names, key=len, reverse=True) if "," in each)
    return [part.strip() for part in re.findall(f"(?i)(?:{whole}[^,])+", text) if part.strip()] or [""]


def _action(ring: Ring, name: str, text: str) -> Move:
    word, _, rest = text.partition(" ")
    defeat = Defeat(word.casefold()) if word.casefold() in list(Defeat) else None
    if (ring[name].state is State.DEFEATED) != bool(defeat):
        raise (
            SoloError(f"{name} is not at the point of defeat.", f"Use one of: {', '.join(Verb)}.")
            if defeat
            else SoloError(f"{name} is defeated, and must choose how.", f"Use one of: {', '.join(Defeat)}.")
        )
    if defeat:
        word, _, rest = (rest or Verb.ATTACK).partition(" ")
    if word.casefold() not in list(Verb):
        raise SoloError(f"There is no move '{word}'.", suggest(word, Verb))
    verb = Verb(word.casefold())
    if verb is Verb.ATTACK:
        return Move(verb, rest and one_of(rest, ring.targets(name), "No foe who is standing is called"), defeat)
    if verb in AIDS:
        return Move(verb, _aided(ring, name, verb, rest, defeat), defeat)
    if rest or defeat is Defeat.BLAZE:
        raise SoloError(f"'{verb}' stands alone, and is no Blaze of Glory.", f"Say only '{verb}'.")
    return Move(verb, defeat=defeat)


def _friends(ring: Ring, name: str, verb: Verb) -> list[str]:
    ours = [each for each in ring.side(is_foe=False) if each != name or verb is not Verb.HELP]
    return [each for each in ours if can_be_aided(ring, verb, each)]


def _aided(ring: Ring, name: str, verb: Verb, word: str, defeat: Defeat | None) -> str:
    friends = [each for each in _friends(ring, name, verb) if each != name or defeat is not Defeat.BLAZE]
    if not friends:
        raise SoloError(f"There is nobody whom {name} can {verb} now.", "Choose another move.")
    return one_of(word, friends, f"{name} cannot {verb}") if word else name if name in friends else friends[0]


def _with_clause(ring: Ring, name: str, move: Move, clause: str) -> Move:
    lower, rest = clause.casefold(), clause.partition(" ")[2]
    changes: Data
    if amount := AMOUNT.fullmatch(lower):
        changes = {amount[1]: int(amount[2] or 1)}
    elif lower in MARKS:
        changes = MARKS[lower]
    elif lower.startswith("with "):
        known = {means.name: means for means in ring.means(name)}
        changes = {"means": known[one_of(rest, known, f"In this contest {name} cannot use")]}
    elif lower.startswith("by "):
        # The weapon keeps its own attribute; only the specialization is the player's to name.
        means = move.means or ring.means(name)[0]
        task = task_named(ring.book, f"{means.task.attribute} {rest}")
        is_magic = ring.party[name].tag(task.specialization) in (Tag.SIMPLE, Tag.COMPLEX)
        changes = {"means": replace(means, task=task, feat=Feat.SIMPLE if is_magic else None)}
    elif lower.startswith("experience "):
        changes = {"experience": experience_named(ring.party[name], rest)}
    else:
        raise SoloError(f"A move has no clause '{clause}'.", suggest(clause, CLAUSES))
    return replace(move, **changes)


@cache
def _percent(rating: int, increases: int, their_rating: int, their_increases: int) -> str:
    chances = rolls.differences(rolls.totals(rating, increases), rolls.totals(their_rating, their_increases))
    return f"{float(rolls.chance_of_success(rolls.judged(chances, rolls.opposed))):.0%}"


def _attack(ring: Ring, name: str, target: str, means: Means, clause: str = "", number: int = 0) -> Option:
    """The odds are worked out in a ring of their own, since readying a roll uses things up."""
    book, trial = ring.book, Ring(ring.book, ring.fight, ring.roller)
    own = trial.placed(boosted(trial.party, means.effort(book, ring.party[name])))
    theirs = trial.placed(defence_of(book, ring.fight.kind, ring.party[target]))
    odds = _percent(own.rating, own.net + (clause == "increase"), theirs.rating, theirs.net)
    what = means.name[:1].upper() + means.name[1:]
    label = book.say(f"offer {clause or 'attack'}", what=what, whom=target, odds=odds, number=number)
    chosen = f", with {means.name}" * (means is not ring.means(name)[0])
    return Option(label, f"attack {target}{chosen}" + f", {clause} {number}" * bool(clause))


def offered(ring: Ring, name: str) -> Iterator[Option]:
    say = ring.book.say
    if ring[name].state is State.DEFEATED:
        yield from (Option(say(f"offer {each}"), each.value) for each in Defeat)
        return
    targets, means, held = ring.targets(name)[:MOST_OFFERED], ring.means(name), ring.held(name)
    if held:
        yield _attack(ring, name, targets[0], means[0], "damage", min(held, USUAL_DAMAGE))
        yield _attack(ring, name, targets[0], means[0], "increase", 1)
    yield from (_attack(ring, name, target, means[0]) for target in targets)
    others = [each for n, each in enumerate(means) if n == 1 or (n and each.task.skill in ring.fight.skills)]
    yield from (_attack(ring, name, targets[0], each) for each in others)
    for verb in AIDS:
        needy = [e for e in _friends(ring, name, verb) if verb is not Verb.HEAL or ring.left(e) < ring.party[e].damage]
        yield from (Option(say(f"offer {verb}", whom=each), f"{verb} {each}") for each in needy[:1])
    yield from (Option(say(f"offer {verb}"), verb.value) for verb in (Verb.FLEE, Verb.YIELD))
