"""What is on the surface of a person: pronouns, look and manner."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from solo.errors import SoloError
from solo.tables.drawing import Drawer
from solo.tables.english import Pronouns, parse_pronouns
from solo.tables.keyed import variants
from solo.tables.prose import Prose
from solo.tables.rowtext import long_words

# What the conditions of a look or manner see if a scheme has written the rest of the person.
IN_A_PLOT = "plot"


class Age(StrEnum):
    CHILD = "child"
    YOUNG = "young"
    ADULT = "adult"
    OLD = "old"


def draw_pronouns(drawer: Drawer, others: Sequence[Pronouns], unlike: Pronouns | None = None) -> Pronouns:
    """Less likely for each of the `others` who has them already, since a mixed cast is easier to follow."""
    weights: dict[Pronouns, float] = {}
    for row in drawer.library.table("people.pronouns").rows:
        try:
            pronouns = parse_pronouns(row.text)
        except SoloError as error:
            raise error.at(row.where()) from None
        weights[pronouns] = row.weight / (1 + others.count(pronouns))
    options = [pronouns for pronouns in weights if pronouns != unlike] or list(weights)
    return drawer.roller.pick(options, map(weights.__getitem__, options))


def draw_standing(drawer: Drawer, who: str, age: Age) -> Prose:
    """Their trade and age, as a description's first sentence."""
    return drawer.fill(drawer.roller.pick(variants(drawer.library.table("people.ages"), age)), {"person": who})


def draw_feature(
    drawer: Drawer, table: str, who: str, facts: Sequence[str], unlike: Sequence[Prose] = (), tells: Iterable[str] = ()
) -> Prose:
    """A look or a manner that suits the facts: their age, and perhaps that they are `IN_A_PLOT`.

    If the table has another, it is none of `unlike`, and has no word by which it could be taken for one of the `tells`.
    """
    features, telling = drawer.library.table(table), _stems(" ".join(tells))
    for _ in features.rows:
        row = drawer.draw(features, facts)
        feature = drawer.fill(row, {"person": who}, facts=facts)
        if feature not in unlike and telling.isdisjoint(_stems(row.text)):
            break
    return feature


def _stems(text: str) -> set[str]:
    """Enough of each word that `yawns` meets `yawning`."""
    return {word[:4] for word in long_words(text)}
