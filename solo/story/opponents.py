"""Opponents, from a few typed words."""

import re
from dataclasses import replace

from solo.errors import SoloError
from solo.rules.game import Ability, Opponent
from solo.story.creatures import Species
from solo.story.npcs import Trade, trade_names
from solo.story.storyteller import Storyteller
from solo.tables.english import singular
from solo.tables.prose import tell
from solo.tables.records import from_row

MOST_ALIKE = 50


def split_opponent(text: str) -> tuple[int, str, tuple[str, ...]]:
    """How many, their name in the singular, and the details: `2 bandits, expert, armor 1`."""
    first, *details = (" ".join(part.split()) for part in text.split(","))
    found = re.fullmatch(r"(?:([0-9]{1,9}) ?x? )?(.+)", first)
    if not found or not 1 <= int(found[1] or 1) <= MOST_ALIKE:
        raise SoloError(
            f"'{text}' is not from 1 to {MOST_ALIKE} of someone.", "Write it like '2 bandits, expert, armor 1'."
        )
    count = int(found[1] or 1)
    return count, singular(found[2]) if count > 1 else found[2], tuple(filter(None, details))


def opponent_called(teller: Storyteller, name: str) -> Opponent:
    """A creature or a trade of that name brings what the tables know of it."""
    plain, key = Opponent(name=name, kind=name), name.casefold()
    for row in teller.library.table("creatures.all").rows:
        if str(row.fields.get("name")).casefold() == key:
            species = from_row(Species, row)
            texts = (tell(teller.fill(row, text), teller.referents) for text in (species.d4, species.d6, species.d8))
            abilities = tuple(map(Ability, species.effects, texts))
            return replace(
                plain, competence=species.competence, skills=species.skills, build=species.build, abilities=abilities
            )
    trade = trade_names(teller.library).get(key)
    return replace(plain, skills=from_row(Trade, trade).skills) if trade else plain
