"""The first decisions: which shape, which scheme, how it opens, and whether it is a mystery."""

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.frozen import frozen
from solo.story.adventure.model import Foundation, Length, Shape
from solo.story.adventure.scheme import PREFIX, Scheme, load_scheme, scheme_ids, shapes_of
from solo.tables.drawing import Drawer
from solo.tables.library import Library
from solo.tables.records import as_member

MYSTERY_CHANCE = 1 / 3


@frozen
class Wishes:
    """What the user asked for. The rest is left to chance."""

    shape: Shape | None = None
    foundation: Foundation | None = None
    length: Length = Length.STANDARD
    scheme: str | None = None
    mystery: bool | None = None

    def as_options(self) -> tuple[str, ...]:
        """As they would be typed."""
        length = None if self.length is Length.STANDARD else self.length
        chosen = {"--scheme": self.scheme, "--shape": self.shape, "--foundation": self.foundation, "--length": length}
        words = [str(word) for option, value in chosen.items() if value for word in (option, value)]
        return (*words, *{None: (), True: ("--mystery",), False: ("--no-mystery",)}[self.mystery])


@frozen
class Outline:
    scheme: Scheme
    shape: Shape
    foundation: Foundation
    length: Length
    mystery: bool
    facts: frozenset[str]


def draw_outline(library: Library, roller: Roller, wishes: Wishes) -> Outline:
    """Each decision has its own fork, so wishing for what the seed would give anyway changes nothing."""
    shape = _shape(library, roller.fork("shape"), wishes)
    scheme = wishes.scheme or _scheme(library, roller.fork("scheme"), shape)
    drawn = Drawer(library, roller.fork("foundation")).draw(library.table("adventure.foundations"))
    foundation = wishes.foundation or as_member(Foundation, drawn)
    by_chance = shape is Shape.WITNESSES or roller.fork("mystery").chance(MYSTERY_CHANCE)
    mystery = by_chance if wishes.mystery is None else wishes.mystery
    whole = load_scheme(library, scheme)
    facts = frozenset((whole.about.setting, shape, foundation, wishes.length, f"{PREFIX}{scheme}"))
    return Outline(whole.given(facts), shape, foundation, wishes.length, mystery, facts)


def _shape(library: Library, roller: Roller, wishes: Wishes) -> Shape:
    suited = shapes_of(library, wishes.scheme) if wishes.scheme else list(Shape)
    if wishes.shape and wishes.shape not in suited:
        others = [id for id in scheme_ids(library) if wishes.shape in shapes_of(library, id)]
        raise SoloError(
            f"The scheme '{wishes.scheme}' cannot be told in the shape '{wishes.shape}'.",
            f"Its shapes are {', '.join(suited)}; the schemes that suit '{wishes.shape}' are {', '.join(others)}.",
        )
    shapes = [wishes.shape] if wishes.shape else suited
    possible = [shape for shape in shapes if shape is not Shape.WITNESSES or wishes.mystery is not False]
    if not possible:
        raise SoloError("A witnesses adventure is always a mystery.", "Drop --no-mystery, or choose another shape.")
    return roller.pick(possible)


def _scheme(library: Library, roller: Roller, shape: Shape) -> str:
    """Schemes are opened one at a time until one suits, so that more of them cost no more time."""
    for id in roller.shuffled(scheme_ids(library)):
        if shape in shapes_of(library, id):
            return id
    raise SoloError(f"No scheme has a telling in the shape '{shape}'.", "Choose another shape, or add a telling.")
