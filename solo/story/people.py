"""What is on the surface of a person: pronouns, look and manner."""

from collections.abc import Sequence
from enum import StrEnum

from solo.errors import SoloError
from solo.tables.drawing import Drawer
from solo.tables.english import Pronouns, parse_pronouns
from solo.tables.keyed import variants
from solo.tables.prose import Prose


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


def draw_feature(drawer: Drawer, table: str, who: str, age: Age, unlike: Sequence[Prose] = ()) -> Prose:
    """A look or a manner that suits their age, and is none of `unlike` if the table has another."""
    features = drawer.library.table(table)
    for _ in features.rows:
        feature = drawer.fill(drawer.draw(features, [age]), {"person": who}, facts=[age])
        if feature not in unlike:
            break
    return feature
