"""Rolling fast, on tables whose rows hold only words, dice and other tables.

Each row is turned once into a list of steps. The draws are the very ones that a `Drawer` would make.
"""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from solo.dice.notation import Expression
from solo.dice.rolling import roll
from solo.errors import SoloError
from solo.tables.drawing import (
    DEEPEST_NESTING,
    DICE_TO_A_SLOT,
    LETTERS_TO_A_SLOT,
    LONGEST_RESULT,
    MOST_SLOTS,
    Drawer,
    endless,
)
from solo.tables.prose import HERO, inflection
from solo.tables.rowtext import COUNTED, UNIQUE, Slot, split
from solo.tables.table import Row, Table

Step = Callable[[int], str]
# Only the inflections of texts shorter than this are remembered.
SHORT_TEXT = 100


class NotPlain(Exception):
    """Something that can be reached has conditions, mentions, or a fault that a `Drawer` will report."""


class Expander:
    def __init__(self, drawer: Drawer, table: Table) -> None:
        self.drawer, self.random = drawer, drawer.roller.content
        self.kept: dict[str, list[list[str]]] = {}
        self.slots = 0
        self._tables: dict[Table, Step] = {}
        self._waiting: list[tuple[Table, list[str | Step]]] = []
        self._rows: dict[Row, str | Step] = {}
        self._draw = self._table(table)
        try:
            for each, rows in self._waiting:
                rows += [self._rows.setdefault(row, self._row(row)) for row in each.rows]
        except SoloError:
            raise NotPlain from None

    def draw(self) -> str:
        """A row by its weight, filled in."""
        self.slots = 0
        self.kept.clear()
        return self._draw(0)

    def fill(self, row: Row) -> str:
        self.slots = 0
        self.kept.clear()
        return text if isinstance(text := self._rows[row], str) else text(0)

    def _table(self, table: Table) -> Step:
        if table not in self._tables:
            rows: list[str | Step] = []
            random, count = self.random, len(table.rows)
            ends = (
                list(accumulate(self.drawer.fitting(table, (), lambda _: True)[1]))
                if not any(r.when or r.unless for r in table.rows)
                else []
            )
            if not ends:
                raise NotPlain

            def evenly(depth: int) -> str:
                row = rows[int(random() * count)]
                return row if type(row) is str else row(depth)  # type: ignore[operator]

            def by_weight(depth: int) -> str:
                row = rows[bisect_right(ends, random() * ends[-1], hi=count - 1)]
                return row if type(row) is str else row(depth)  # type: ignore[operator]

            self._tables[table] = evenly if ends == list(range(1, count + 1)) else by_weight
            self._waiting.append((table, rows))
        return self._tables[table]

    def _row(self, row: Row) -> str | Step:
        if "article" in row.fields or "plural" in row.fields:
            raise NotPlain
        parts = [part if isinstance(part, str) else self._slot(part, row) for part in split(row.text)]
        if all(isinstance(part, str) for part in parts):
            return "".join(map(str, parts))
        slots = sum(not isinstance(part, str) for part in parts)

        def filled(depth: int) -> str:
            self.slots += slots
            if depth > DEEPEST_NESTING:
                raise endless(row)
            depth += 1
            text = ""
            for part in parts:
                text += part if type(part) is str else part(depth)  # type: ignore[operator]
                if len(text) > LONGEST_RESULT or self.slots > MOST_SLOTS:
                    raise endless(row)
            return text

        return filled

    def _named(self, name: str, row: Row) -> Step:
        table = self.drawer.library.find(name, row.origin.stem)
        if table is None or name == HERO:
            raise NotPlain
        return self._table(table)

    def _slot(self, slot: Slot, row: Row) -> Step:
        if slot.tag or slot.verb or {COUNTED, UNIQUE} & set(slot.inflections):
            raise NotPlain
        kept, name, random, dice = self.kept, slot.name, self.random, slot.dice
        if slot.keeps is not None:
            return self._keeping(name, [self._named(each, row) for each in slot.keeps])
        draw = self._rolling(dice) if dice is not None else self._named(name, row)
        is_ever_kept = name in self.drawer.library.kept_names(row.origin.stem)

        def recalled(depth: int) -> str:
            stack = kept.get(name)
            return stack[-1][int(random() * len(stack[-1]))] if stack else draw(depth)

        step = recalled if is_ever_kept else draw
        for each in slot.inflections:
            step = _inflected(step, inflection(each))
        return step

    def _rolling(self, dice: Expression) -> Step:
        def total(_: int) -> str:
            thrown = roll(dice, self.drawer.roller)
            self.slots += len(thrown.faces) // DICE_TO_A_SLOT
            return str(thrown.total)

        return total

    def _keeping(self, name: str, tables: list[Step]) -> Step:
        kept = self.kept

        def keep(depth: int) -> str:
            if tables:
                texts = [table(depth) for table in tables]
                self.slots += sum(map(len, texts)) // LETTERS_TO_A_SLOT
                kept.setdefault(name, []).append(texts)
            elif kept.get(name):
                kept[name].pop()
            return ""

        return keep


def _inflected(step: Step, inflect: Callable[[str], str]) -> Step:
    remembered = lru_cache(maxsize=2048)(inflect)
    return lambda depth: (text := step(depth)) and (remembered if len(text) < SHORT_TEXT else inflect)(text)
