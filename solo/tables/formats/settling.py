"""From the tables that a reader found to tables of our own: keys, dice, slots, and notes of what was amiss."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from solo.dice.notation import looks_like_dice
from solo.dice.odds import MOST_TOTALS
from solo.errors import SoloError, Where
from solo.tables.formats.detecting import found_in
from solo.tables.formats.dice import dice_for, totals_of
from solo.tables.formats.found import Dice, Found, Link, Memo, Part, Span, quoted
from solo.tables.formats.links import Neighbourhood
from solo.tables.formats.ranges import has_ranges, with_hundreds
from solo.tables.prose import HERO
from solo.tables.reading import HEAVIEST, check_size, counted_faces, range_faults, spans_of
from solo.tables.table import Origin, Row, Table

LONGEST_KEY = 60
LIKE_A_ROLL = re.compile(r"[\s<>=≤≥(]*\d+(?![\dd])(?:\W|$)")


def read_foreign(path: Path, source: str) -> list[Table]:
    """A table in another file that one of these links to is copied in, so that they stand alone."""
    found = [table for table in found_in(source, path) if table.rows]
    check_size(len(found), sum(len(table.rows) for table in found), path)
    return _Settler(path, source, found).tables()


class _Settler:
    def __init__(self, path: Path, source: str, found: list[Found]) -> None:
        self.path, self.source, self.nearby = path, source, Neighbourhood(path, found)
        self.queue: list[tuple[Found, Path]] = []
        self.keys: dict[Found, str] = {}
        self._taken: dict[str, int] = {}
        self._renamed: set[str] = set()
        for table in (table for table in found if not table.inner):
            self._key(table, path)

    def _key(self, table: Found, path: Path) -> str:
        if table not in self.keys:
            words = re.findall(r"[^\W_]+", (table.key or table.name).casefold())
            key = "-".join(words)[:LONGEST_KEY].strip("-") or "table"
            # In a slot, these would mean something else.
            key = f"the-{key}" if key == HERO or looks_like_dice(key) else key
            while key in self._taken:
                self._taken[key] += 1
                key = f"{key}-{self._taken[key]}"
            self._taken[key], self.keys[table] = 1, key
            self.queue.append((table, path))
        return self.keys[table]

    def tables(self) -> list[Table]:
        tables, faces = list[Table](), 0
        # The queue grows as links are followed.
        for found, path in self.queue:
            try:
                tables.append(self._table(found, path))
            except SoloError as error:
                raise error.at(Where(str(path), table=self.keys[found])) from None
            faces = counted_faces(faces, tables[-1])
        return tables

    def _table(self, found: Found, path: Path) -> Table:
        origin, notes = Origin(self.path, self.keys[found], self.source), list(found.notes)
        spans = with_hundreds([row.span for row in found.rows if row.span]) or _implied(found, notes)
        if len(spans) > MOST_TOTALS and not has_ranges(spans):
            # No die is needed to give each of a long list the same chance.
            spans = []
        rows = []
        for index, row in enumerate(found.rows):
            if not 0 < row.weight < HEAVIEST:
                raise SoloError(f"The weight {row.weight} is too large.", "Use smaller weights.")
            pieces = [self._slot(part, path, notes) for part in row.parts]
            low, high = spans[index] if spans else (None, None)
            rows.append(Row(_whole("".join(pieces)), origin, index + 1, row.weight, low, high))
            if row.shown and row.shown != rows[-1].text:
                rows[-1].fields = {"shown": _whole(row.shown)}
        dice, note = dice_for(spans, found.die, found.prose) if spans else (None, "")
        is_inner = found.inner or path != self.path
        table = Table(f"{origin.stem}.{origin.key}", _whole(found.name), dice, tuple(rows), origin, inner=is_inner)
        if dice and next(range_faults(table), None):
            table = replace(table, uneven=True)
            notes += _unevenness(table)
        return replace(table, notes=tuple(filter(None, dict.fromkeys([note, *notes]))))

    def _slot(self, part: Part, path: Path, notes: list[str]) -> str:
        if isinstance(part, Dice):
            return f"{{{part.expression}}}"
        if isinstance(part, Memo):
            own = self.nearby.tables_of(path)
            name, *tables = (self._key(own[each], path) if each else "" for each in (part.target, *part.tables))
            return f"{{{name}={','.join(tables)}}}"
        if isinstance(part, Link):
            if (target := self.nearby.target(part, path)) and target[0].rows:
                if part.file not in self._renamed and self.nearby.is_renamed(part, path):
                    self._renamed.add(part.file)
                    notes.append(f"there is no note {quoted(part.file)}, so links to it lead into this one")
                return f"{{{self._key(*target)}{part.inflections}}}"
            notes += [f"{quoted(part.label)} leads to no table, and is left as words"] * (not part.optional)
            part = part.label
        return part.replace("{", "{{").replace("}", "}}")


def _whole(text: str) -> str:
    """Half of a pair of surrogates, which JSON can hold, is no character."""
    return text.encode("utf-8", "replace").decode()


def _implied(found: Found, notes: list[str]) -> list[Span]:
    """Rows with no numbers take the faces of the stated dice in turn, if there is one for each."""
    totals, count = totals_of(found.die), len(found.rows)
    if any(row.weight != 1 for row in found.rows):
        return []
    starts = [row.parts[0] for row in found.rows if row.parts and isinstance(row.parts[0], str)]
    numbered = [text for text in starts if LIKE_A_ROLL.match(text) and re.search(r"[^\W\d]", text)]
    if len(numbered) >= max(2, 0.6 * count):
        notes.append(f"numbers as in {quoted(numbered[0])} make no run of rolls, so they are left as words")
    elif len(totals) == count:
        return [(total, total) for total in totals]
    elif totals:
        notes.append(f"it says {found.die} but has {count} rows, which are taken as equally likely")
    return []


def _unevenness(table: Table) -> Iterator[str]:
    totals, covering = list(table.odds.ways), table.rows_by_total
    if not covering:
        raise SoloError(f"{table.dice} can roll none of its rows.", "Check its dice and its ranges.")
    if gaps := [total for total in totals if total not in covering]:
        yield f"no row has {_briefly(gaps, totals)}, so that is rolled again"
    if shared := [total for total in totals if len(covering.get(total, ())) > 1]:
        yield f"{_briefly(shared, totals)} is in more than one row, and gives either"
    if beyond := sum(not weight for weight in table.weights):
        yield f"{beyond} of its rows cannot come up on {table.dice} without a modifier"


def _briefly(some: list[int], totals: list[int]) -> str:
    runs = spans_of(some, totals).split(", ")
    return ", ".join(runs[:8]) + " and more" * bool(runs[8:])
