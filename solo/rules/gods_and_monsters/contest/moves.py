"""What a contender can do in a round, what each move needs on the die, and which is best."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from solo.errors import SoloError, suggest
from solo.rules.game import Option
from solo.rules.gods_and_monsters.book import Book
from solo.rules.gods_and_monsters.contest.contenders import Bout, Contender
from solo.rules.gods_and_monsters.rolls import Target, doublings, target_for
from solo.rules.gods_and_monsters.sheet import State, attack_bonus, damage_bonus, defense, hindrance
from solo.rules.gods_and_monsters.showing import damage
from solo.rules.vocabulary import Contest, Difficulty, Effect, Skill

USUAL = {
    Contest.PHYSICAL: (),
    Contest.SOCIAL: tuple(skill for skill in Skill if skill.is_social),
    Contest.CRAFTING: (Skill.ALCHEMY, Skill.MACHINERY, Skill.MUSING, Skill.HEARTHWORK),
}
MOST_OFFERED = 4


class Verb(StrEnum):
    ATTACK = "attack"
    # Typed as the skill's own name.
    USE = "use"
    DEFEND = "defend"
    FLEE = "flee"
    YIELD = "yield"


@dataclass(frozen=True)
class Move:
    verb: Verb
    skill: Skill = Skill.MELEE
    foe: str = ""


def _circumstances(book: Book, bout: Bout, who: Contender, target: Target) -> Target:
    return target.plus(
        group=doublings(who.group),
        edge=bout.edge * book.house("edge") * (-1 if who.is_foe else 1),
        prepared=book.house("prepared") * who.sheet.prepared,
        frightened=-book.house("power-shift") * who.has(Effect.FRIGHTEN),
    )


def guard(book: Book, who: Contender) -> int:
    """Defense as it stands in this round."""
    sheet = replace(who.sheet, state=State.SEMI_CONSCIOUS) if who.has(Effect.DAZE) else who.sheet
    marked = book.house("power-shift") * (who.has(Effect.GUARD) - who.has(Effect.EXPOSE))
    stance = {Verb.DEFEND.value: book.house("defend"), Verb.FLEE.value: -book.penalties("dash").attack}
    return defense(book, sheet) + who.hide + doublings(who.group) + marked + stance.get(who.stance, 0)


def to_hit(book: Book, bout: Bout, who: Contender, skill: Skill, foe: Contender) -> Target:
    sheet = who.sheet
    target = Target(who.name, "base", book.figure("attack"), {}).plus(
        attack=attack_bonus(book, sheet, skill),
        defense=-guard(book, foe),
        tool=book.house("tool") * sheet.has_tool_for(skill),
        injuries=-sheet.all_injuries,
        ailments=-hindrance(book, sheet, book.ability_behind(skill)),
        opening=book.house("opening") * (who.stance == Verb.DEFEND),
    )
    return _circumstances(book, bout, who, target)


def blow(book: Book, who: Contender, move: Move) -> tuple[int, int]:
    """The sides of the damage die, and what is added to it."""
    armed = book.house("unarmed-die") if who.has(Effect.DISARM) else who.sheet.weapon.die
    return armed if move.verb is Verb.ATTACK else book.house("stunt-die"), damage_bonus(book, who.sheet, move.skill)


def to_prevail(book: Book, bout: Bout, who: Contender, skill: Skill) -> Target:
    """In an argument, a trial of craft, or a bid to get away."""
    target = target_for(book, who.sheet, skill).plus(difficulty=book.story_difficulty(skill, Difficulty.MEDIUM).value)
    return _circumstances(book, bout, who, target)


def _skills(bout: Bout, who: Contender) -> list[Skill]:
    """A story's skills are the heroes' own way to win."""
    return list(dict.fromkeys((*(() if who.is_foe else bout.skills), *USUAL[bout.kind])))


def ways(book: Book, bout: Bout, who: Contender, foe: Contender) -> list[Move]:
    """Of getting the better of this foe, best first."""
    moves = [Move(Verb.USE, skill, foe.name) for skill in _skills(bout, who)]
    if bout.kind is not Contest.PHYSICAL:
        return sorted(moves, key=lambda move: -to_prevail(book, bout, who, move.skill).number)

    def harm(move: Move) -> Fraction:
        sides, bonus = blow(book, who, move)
        return to_hit(book, bout, who, move.skill, foe).chance * (sides + 1 + 2 * bonus)

    attack = Move(Verb.ATTACK, who.sheet.weapon.skill, foe.name)
    return sorted([attack, *moves], key=harm, reverse=True) if moves else [attack]


def weakest_first(bout: Bout, who: Contender) -> list[Contender]:
    return sorted(bout.facing(who), key=lambda each: (each.resolve, each.sheet.survival + each.sheet.verve))


def _others(bout: Bout) -> tuple[Verb, ...]:
    return (Verb.DEFEND, Verb.FLEE, Verb.YIELD) if bout.kind is Contest.PHYSICAL else (Verb.YIELD,)


def options(book: Book, bout: Bout, who: Contender) -> list[Option]:
    """The best two ways against the weakest foe, and the best against a few more."""
    first, *rest = weakest_first(bout, who)[: MOST_OFFERED - 1]
    moves = [*ways(book, bout, who, first)[:2], *(ways(book, bout, who, foe)[0] for foe in rest)]
    offered = []
    for move in moves:
        is_fight, is_attack = bout.kind is Contest.PHYSICAL, move.verb is Verb.ATTACK
        foe = bout.called(move.foe)
        target = to_hit(book, bout, who, move.skill, foe) if is_fight else to_prevail(book, bout, who, move.skill)
        key = "attack" if is_attack else "stunt" if is_fight else "press"
        odds, harm = f"{float(target.chance):.0%}", damage(*blow(book, who, move))
        label = book.say("moves", key, foe=move.foe, skill=move.skill, odds=odds, what=harm)
        word = move.verb.value if is_attack else move.skill.lower()
        offered.append(Option(label, f"{word} {move.foe}" if rest else word))
    return [*offered, *(Option(book.say("moves", verb), verb.value) for verb in _others(bout))]


def parsed(bout: Bout, who: Contender, said: str) -> Move:
    """The foe is left empty if none is named."""
    word, _, rest = " ".join(said.casefold().split()).partition(" ")
    known = {skill.lower(): Move(Verb.USE, skill) for skill in _skills(bout, who)}
    if bout.kind is Contest.PHYSICAL:
        known = {Verb.ATTACK.value: Move(Verb.ATTACK, who.sheet.weapon.skill)} | known
    known |= {verb.value: Move(verb) for verb in _others(bout)}
    if word not in known:
        raise SoloError(f"'{word}' is no move in this contest.", suggest(word, [*known, "auto"]))
    if not rest:
        return known[word]
    if known[word].verb in _others(bout):
        raise SoloError(f"'{word}' takes no target.", "Give it by itself.")
    names = {" ".join(each.name.casefold().split()): each.name for each in bout.facing(who)}
    fitting = [names[rest]] if rest in names else [name for key, name in names.items() if rest in key]
    if len(fitting) != 1:
        raise SoloError(f"'{rest}' is not one foe who is still standing.", f"Name one of: {', '.join(names.values())}.")
    return replace(known[word], foe=fitting[0])
