"""A sheet for anyone in a contest who came without one."""

import re
from dataclasses import replace

from solo.errors import SoloError, suggest
from solo.rules.councilman.book import Book
from solo.rules.councilman.sheet import Item, Sheet, as_sheet, awake
from solo.rules.councilman.terms import ATTRIBUTES, SPECIALIZATIONS, Speed, Use, keyed
from solo.rules.game import Opponent
from solo.rules.vocabulary import Build, Competence, Contest, Skill

WORDS = (*Competence, *Speed, "ranged", "reach")
# The least and the most that each can be given as.
NUMBERS = {"life": (1, 999), "block": (0, 99), "attack": (0, 20), "defend": (0, 20), "dice": (1, 20)}
NUMBERS |= dict.fromkeys(ATTRIBUTES, (-5, 20))


def _details(opponent: Opponent) -> tuple[list[str], dict[str, int]]:
    words, numbers = [], {}
    for detail in opponent.details:
        found = re.fullmatch(r"([a-z]+) ([+-]?[0-9]{1,9})", detail.casefold())
        if detail.casefold() in WORDS:
            words.append(detail.casefold())
        elif found and found[1] in NUMBERS:
            least, most = NUMBERS[found[1]]
            if not least <= int(found[2]) <= most:
                raise SoloError(f"An opponent's {found[1]} runs from {least} to {most}.", f"Change '{detail}'.")
            numbers[found[1]] = int(found[2])
        else:
            known = [*WORDS, *(f"{key} N" for key in NUMBERS)]
            raise SoloError(f"An opponent cannot be '{detail}'.", suggest(detail, known))
    return words, numbers


def sheet_for(book: Book, opponent: Opponent, kind: Contest) -> Sheet:
    """Someone of no known trade is taken to be good at this kind of contest. Everyone has a basic weapon."""
    if opponent.sheet:
        if opponent.details:
            raise SoloError(f"{opponent.kind} has a sheet, which gives all the numbers.", "Leave out the details.")
        return replace(awake(as_sheet(opponent.sheet)), name=opponent.name, gm_advantage=0)
    words, numbers = _details(opponent)
    level = next((Competence(word) for word in words if word in list(Competence)), None)
    arena = book.arena(kind)
    skills = opponent.skills or ((arena.attacks or (Skill.MELEE,))[0], *arena.guards)
    stats = (None if level else opponent.stats) or book.stats(level or opponent.competence, skills)
    ratings, body = {keyed(name): n for name, n in stats.skills.items()}, book.body(opponent.build or Build.PLAIN)
    attributes = {key: numbers.get(key, ratings.get(key, 0)) for key in ATTRIBUTES}
    dice, life = numbers.get("dice", 1 + body.damage), numbers.get("life", stats.meters.get("life", 1) + body.life)
    weapon = Item(
        book.say("body" if opponent.build else "weapon"),
        (Use.RANGED if "ranged" in words else Use.MELEE,),
        max(("strength", "dexterity"), key=attributes.__getitem__),
        attack=numbers.get("attack", 1),
        defend=numbers.get("defend", 0),
        melee_dice=dice,
        ranged_dice=dice,
        reach="reach" in words,
    )
    return Sheet(
        name=opponent.name,
        max_life=max(1, life),
        recovery=stats.meters.get("recovery", 1),
        block=numbers.get("block", stats.meters.get("block", 0) + body.block),
        speed=next((Speed(word) for word in words if word in list(Speed)), body.speed),
        items=(weapon,),
        attributes=attributes,
        specializations={key: value for key, value in ratings.items() if key in SPECIALIZATIONS},
    )
