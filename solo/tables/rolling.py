"""Rolling on a table by itself, outside any story."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from solo.dice.roller import Roller
from solo.dice.rolling import Roll
from solo.errors import SoloError, suggest
from solo.frozen import frozen
from solo.tables.checking import STOCK_NAMES, bindable
from solo.tables.drawing import Drawer
from solo.tables.english import THEY
from solo.tables.expanding import Expander, NotPlain
from solo.tables.prose import HERO, YOU, Referent, tell
from solo.tables.table import Row, Table


@frozen
class TableRoll:
    """`roll` is there when the table's own dice chose the row."""

    table: str
    text: str
    row: Row
    roll: Roll | None


class TableRoller:
    """Rolls on one table. With nobody bound, `{patron.name}` is told as "the patron"."""

    def __init__(
        self, drawer: Drawer, table: Table, tags: Sequence[str], facts: Sequence[str], *, unique: bool
    ) -> None:
        self.drawer, self.table, self.facts, self.unique = drawer, table, facts, unique
        known = list(dict.fromkeys(tag for row in table.rows for tag in row.tags))
        for tag in (tag for tag in tags if tag not in known):
            raise SoloError(
                f"No row of {table.id} has the tag '{tag}'.", suggest(tag, known, "" if known else "It has no tags.")
            )
        self.rows, self.weights = drawer.fitting(table, facts, lambda row: set(tags) <= set(row.tags))
        self.throws_dice = bool(table.dice) and len(self.rows) == len(table.rows) and not unique
        names = bindable(drawer.library, table.origin.stem)
        self.bindings = {name: name for name in names}
        self.referents = {name: Referent(f"the {name}", f"the {name}", THEY, name) for name in (*STOCK_NAMES, *names)}
        self.referents[HERO] = YOU
        try:
            self.expander = Expander(drawer, table) if len(self.rows) == len(table.rows) and not unique else None
        except NotPlain:
            self.expander = None

    @property
    def words_only(self) -> Callable[[], str] | None:
        """The quickest way to roll, if there is nothing to a result but its text."""
        return self.expander.draw if self.expander and not self.throws_dice else None

    def roll(self, dice: Roller) -> TableRoll:
        """`dice` throws the table's own dice; every other draw is the drawer's."""
        if not self.unique:
            self.drawer.forget()
        thrown = None
        if self.throws_dice:
            row, thrown = self.drawer.throw(self.table, dice)
        elif self.unique:
            row = self.drawer.fresh(self.rows, self.weights)
        else:
            row = self.drawer.any_of(self.rows, self.weights)
        if self.expander:
            return TableRoll(self.table.id, self.expander.fill(row), row, thrown)
        prose = self.drawer.fill(row, self.bindings, facts=self.facts)
        return TableRoll(self.table.id, tell(prose, self.referents), row, thrown)

    def chances(self) -> dict[str, Fraction]:
        """The exact chance of each row, by its text as written."""
        drawable = set(self.rows)
        return self.table.chances(lambda row: row.text if row in drawable else None)
