"""The people, places, items and details that one adventure's rows are filled in with."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence, Set

from solo.errors import SoloError
from solo.frozen import frozen
from solo.rules.ruleset import Ruleset
from solo.story.adventure.model import Item, Place
from solo.story.adventure.plotting import Misfit
from solo.story.adventure.scheme import PREFIX, Scheme
from solo.story.places import SHARED_PLACES, PlacePart
from solo.tables.drawing import Bindings, Drawer
from solo.tables.keyed import variants
from solo.tables.prose import Prose
from solo.tables.records import from_row
from solo.tables.table import Row


@frozen
class _Site:
    id: str
    table: str
    part: PlacePart


class World(Mapping[str, str | Prose]):
    """Bindings by a scheme's keys. A place enters the adventure when it is first mentioned, so none is there idly."""

    def __init__(self, drawer: Drawer, scheme: Scheme, cast: Sequence[str], goal: str, facts: Set[str]) -> None:
        self.drawer, self.scheme, self.goal, self.facts = drawer, scheme, goal, facts
        # People are numbered in a shuffled order, so that an id says nothing of a role.
        self.ids = {key: f"person-{number}" for number, key in enumerate(drawer.roller.shuffled(cast), 1)}
        self.ids |= {key: f"item-{number}" for number, key in enumerate(scheme.items, 1)}
        self.item_parts = {key: drawer.choose(options) for key, options in scheme.items.items()}
        self.details: dict[str, Prose] = {}
        self._sites: list[_Site] = []
        self._settling: list[str] = []

    def __getitem__(self, key: str) -> str | Prose:
        if key in self.ids:
            return self.ids[key]
        if key == "goal" or key in self.scheme.places:
            return self.place(key)
        return self.detail(key)

    def detail(self, key: str) -> Prose:
        """Drawn when it is first asked for."""
        if key in self.scheme.details and key not in self.details:
            detail = self.drawer.choose(self.scheme.details[key])
            if key in self._settling:
                raise SoloError(f"The detail '{key}' leads back to itself.", "Reword it.", detail.row.where())
            self._settling.append(key)
            self.details[key] = self.fill(detail.row)
        if key not in self.details and (key in self.scheme.roles or key in self.scheme.suspects):
            mend = "Mention them only in scenes that they are in, or give their role `core = true`."
            raise SoloError(f"'{key}' is mentioned, but is not in every adventure that this row is in.", mend)
        return self.details[key]

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys((*self.ids, *self.scheme.places, *self.scheme.details, *self.details, "goal")))

    def __len__(self) -> int:
        return len(list(iter(self)))

    def fill(self, row: Row, text: str | None = None, local: Bindings | None = None) -> Prose:
        """`local` holds what is bound in one scene only."""
        bindings = ChainMap(dict(local), self) if local else self  # type: ignore[arg-type]
        return self.drawer.fill(row, bindings, text, self.facts)

    def place(self, key: str) -> str:
        """The id of one of the scheme's places."""
        key = self.goal if key == "goal" else key
        if key not in self.ids:
            self.ids[key] = self._settle(f"{PREFIX}{self.scheme.id}.places", self.scheme.places[key])
        return self.ids[key]

    def shared_place(self, kind: str) -> str:
        """The id of a new place of this kind, from those that every scheme shares."""
        rows = filter(self.drawer.allows, variants(self.drawer.library.table(SHARED_PLACES), kind))
        reserved = {part.name for options in self.scheme.places.values() for part in options}
        options = [from_row(PlacePart, row) for row in rows if self.scheme.about.setting in row.tags]
        return self._settle(SHARED_PLACES, [part for part in options if part.name not in reserved] or options)

    def things(self, rules: Ruleset) -> tuple[Item, ...]:
        return tuple(
            Item(self.ids[key], self._name(part.row, part.name), self.fill(part.row), rules.worth(part.impact))
            for key, part in self.item_parts.items()
        )

    def places(self) -> tuple[Place, ...]:
        """Call this last. Describing one place may bring in another, which the loop then reaches."""
        places = []
        for site in self._sites:
            part = site.part
            places.append(
                Place(site.id, self._name(part.row, part.name), part.at, self.fill(part.row), site.table, part.key)
            )
        return tuple(places)

    def _settle(self, table: str, options: Sequence[PlacePart]) -> str:
        taken = [site.part.name for site in self._sites]
        free = [part for part in options if part.name not in taken]
        if not free:
            raise Misfit("Two places have this name.", "Rename one.", options[0].row.where())
        self._sites.append(_Site(f"place-{len(self._sites) + 1}", table, self.drawer.choose(free)))
        return self._sites[-1].id

    def _name(self, row: Row, text: str) -> str:
        return plain_name(self.fill(row, text), row)


def plain_name(prose: Prose, row: Row) -> str:
    if len(prose) != 1 or not isinstance(prose[0], str):
        raise SoloError("This name is empty or mentions someone.", "Use words, tables and details only.", row.where())
    return prose[0]
