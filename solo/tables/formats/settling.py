"""From the tables that a reader found to tables of our own: keys, dice, slots, and notes of what was amiss."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from solo.dice.notation import looks_like_dice
from solo.errors import SoloError, Where
from solo.files import read_text
from solo.tables.formats.detecting import found_in
from solo.tables.formats.found import Dice, Found, FoundRow, Link, Memo, Part
from solo.tables.formats.ranges import dice_for, with_hundreds
from solo.tables.prose import HERO
from solo.tables.reading import spans_of
from solo.tables.table import Origin, Row, Table

MOST_NEIGHBOURS = 5000
MOST_TABLES = 20_000


def read_foreign(path: Path, source: str) -> list[Table]:
    """A table in another file that one of these links to is copied in, so that they stand alone."""
    found = found_in(source, path)
    if len(found) > MOST_TABLES:
        raise SoloError(f"It holds over {MOST_TABLES:,} tables.", "Split it into smaller files.", Where(str(path)))
    return _Settler(path, source, found).tables()


class _Settler:
    def __init__(self, path: Path, source: str, found: list[Found]) -> None:
        self.path, self.source = path, source
        self.files: dict[Path, dict[str, Found]] = {}
        self.queue: list[tuple[Found, Path]] = []
        self.keys: dict[int, str] = {}
        self._taken: dict[str, int] = {}
        self._texts: dict[Path, str] = {}
        self._index(path, found)
        for table in sorted(found, key=lambda each: each.inner):
            self._key(table, path)

    def _index(self, path: Path, found: list[Found]) -> None:
        self.files[path] = {
            id.casefold() if path.suffix.lower() == ".md" else id: table
            for table in reversed(found)
            for id in table.ids
        }

    def _key(self, table: Found, path: Path) -> str:
        if id(table) not in self.keys:
            key = "-".join(re.findall(r"[^\W_]+", (table.key or table.name).casefold()))[:60].strip("-") or "table"
            key = f"the-{key}" if key == HERO or looks_like_dice(key) else key
            while key in self._taken:
                self._taken[key] += 1
                key = f"{key}-{self._taken[key]}"
            self._taken[key], self.keys[id(table)] = 1, key
            self.queue.append((table, path))
        return self.keys[id(table)]

    def tables(self) -> list[Table]:
        # The queue grows as links are followed.
        return [self._table(found, path) for found, path in self.queue]

    def _table(self, found: Found, path: Path) -> Table:
        origin, notes = Origin(self.path, self.keys[id(found)], self.source), list(found.notes)
        spans = with_hundreds([row.span for row in found.rows if row.span])
        rows = tuple(
            Row(
                self._text(row, path, notes),
                origin,
                number,
                row.weight,
                *(spans[number - 1] if spans else (None, None)),
                fields={"shown": row.shown} if row.shown else {},
            )
            for number, row in enumerate(found.rows, 1)
        )
        try:
            dice = dice_for(spans, found.die) if spans else None
            table = Table(
                f"{origin.stem}.{origin.key}", found.name, dice, rows, origin, inner=found.inner or path != self.path
            )
            uneven = list(_unevenness(table)) if dice else []
        except SoloError as error:
            raise error.at(Where(str(self.path), table=origin.key)) from None
        if dice and found.die and _bare(dice) != _bare(found.die):
            notes.append(f"{found.die} does not fit its rows, so {dice} is rolled")
        return replace(table, uneven=bool(uneven), notes=tuple(dict.fromkeys(notes + uneven)))

    def _text(self, row: FoundRow, path: Path, notes: list[str]) -> str:
        pieces = [self._slot(part, path, notes) for part in row.parts]
        return "".join(pieces)

    def _slot(self, part: Part, path: Path, notes: list[str]) -> str:
        if isinstance(part, Dice):
            return f"{{{part.expression}}}"
        if isinstance(part, Memo):
            name, *tables = (
                self._key(self.files[path][each], path) if each else "" for each in (part.target, *part.tables)
            )
            return f"{{{name}={','.join(tables)}}}"
        if isinstance(part, Link):
            if target := self._target(part, path):
                return f"{{{self._key(*target)}{part.inflections}}}"
            notes += [f"'{part.label[:40]}' leads to no table, and is left as words"] * (not part.optional)
            part = part.label
        return part.replace("{", "{{").replace("}", "}}")

    def _target(self, link: Link, path: Path) -> tuple[Found, Path] | None:
        is_here = not link.file or Path(link.file).name.casefold() == path.stem.casefold()
        ids = [link.target, *[f"name {link.label.casefold()}"] * (not link.optional)]
        for other in [path] * is_here or self._notes(link.file, path):
            if found := next((self._tables_of(other)[id] for id in ids if id in self._tables_of(other)), None):
                return found, other
        # Tracery's symbols are never in another file, and Datasworn's and Foundry's ids often are.
        for other in self._holding(link.target, path) if not link.file and not link.label.startswith("((") else ():
            if found := self._tables_of(other).get(link.target):
                return found, other
        return None

    def _tables_of(self, path: Path) -> dict[str, Found]:
        if path not in self.files:
            self.files[path] = {}
            with suppress(SoloError):
                self._index(path, found_in(read_text(path), path))
        return self.files[path]

    def _notes(self, name: str, path: Path) -> list[Path]:
        """Markdown files of that name, in the same folder or below it, or anywhere in the same Obsidian vault."""
        top = next((each for each in path.absolute().parents if (each / ".obsidian").is_dir()), path.parent)
        wanted = f"{Path(name).name.casefold()}.md"
        walked = (
            Path(folder, file)
            for folder, _, files in islice(os.walk(top), MOST_NEIGHBOURS)
            for file in files
            if file.casefold() == wanted
        )
        return sorted(walked, key=lambda each: (each.parent.resolve() != path.parent.resolve(), each))

    def _holding(self, id: str, path: Path) -> Iterator[Path]:
        """The JSON files beside this one that have the id in them."""
        if not self._texts:
            self._texts[path] = ""
            for other in islice(
                sorted(each for each in path.parent.glob("*") if each.suffix.lower() in (".json", ".db")),
                MOST_NEIGHBOURS,
            ):
                with suppress(SoloError):
                    self._texts.setdefault(other, "\n".join(re.findall(r'"_?id"\s*:\s*"([^"]*)"', read_text(other))))
        return (other for other, ids in self._texts.items() if id and id in ids)


def _bare(dice: str) -> str:
    return re.sub(r"^1d", "d", "".join(dice.lower().split())).replace("%", "100")


def _unevenness(table: Table) -> Iterator[str]:
    totals, covering = list(table.odds.ways), table.rows_by_total
    if not covering:
        raise SoloError(f"{table.dice} can roll none of its rows.", "Check its dice and its ranges.")
    if gaps := [total for total in totals if total not in covering]:
        yield f"no row has {spans_of(gaps, totals)}, so that is rolled again"
    if shared := [total for total in totals if len(covering.get(total, ())) > 1]:
        yield f"{spans_of(shared, totals)} is in more than one row, and gives either"
    if beyond := sum(not weight for weight in table.weights):
        yield f"{beyond} of its rows cannot come up on {table.dice} without a modifier"
