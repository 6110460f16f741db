"""The stack of packs. A file is read only when one of its tables is wanted."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from solo.errors import SoloError, Where, nearest, suggest
from solo.files import bundled
from solo.tables.reading import read_tables
from solo.tables.table import Table


def table_files(pack: Path) -> list[Path]:
    """The file itself, or every TOML file under a folder that is not hidden."""
    if pack.is_file():
        return [pack]
    if not pack.is_dir():
        raise SoloError("There is no such file or folder.", "Check the path.", Where(str(pack)))
    found = []
    for folder, folders, names in os.walk(pack):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        base = Path(folder)
        found += [base / name for name in sorted(names) if name.lower().endswith(".toml") and name[0] != "."]
    if not found:
        raise SoloError("This folder holds no .toml files.", "Name a folder or file of tables.", Where(str(pack)))
    return found


class Library:
    """The built-in tables, under any packs. A later table replaces or extends an earlier one of the same id."""

    def __init__(self, packs: Iterable[Path] = (), rulebook: Path | None = None) -> None:
        # The player's own rules, for the ruleset that reads them.
        self.rulebook = rulebook
        self._paths: dict[str, list[Path]] = {}
        self._read: dict[str, tuple[dict[str, Table], list[SoloError]]] = {}
        for pack in (bundled("tables"), *packs):
            for path in table_files(pack):
                self._paths.setdefault(path.stem, []).append(path)

    def stems(self, prefix: str = "") -> list[str]:
        return sorted(stem for stem in self._paths if stem.startswith(prefix))

    def inspect(self, stem: str) -> tuple[dict[str, Table], list[SoloError]]:
        """The sound tables of the files with this stem, by key, and the faults of the rest."""
        if stem not in self._read:
            self._read[stem] = self._stack(stem)
        return self._read[stem]

    def file(self, stem: str) -> dict[str, Table]:
        """As `inspect`, but the first fault is raised."""
        tables, faults = self.inspect(stem)
        if faults:
            raise faults[0]
        return tables

    def find(self, name: str, stem: str = "") -> Table | None:
        """The table of this id or, inside the file `stem`, of this key."""
        if stem and name in self.file(stem):
            return self.file(stem)[name]
        other, _, key = name.rpartition(".")
        return self.file(other).get(key)

    def table(self, name: str, stem: str = "") -> Table:
        if table := self.find(name, stem):
            return table
        raise self.unknown(name, stem)

    def unknown(self, name: str, stem: str = "", also: Iterable[str] = ()) -> SoloError:
        """The error for a name that is no table, with the nearest table or `also`."""
        ids = [table.id for other in self.stems() for table in self.inspect(other)[0].values()]
        same_key = [id for id in ids if id.endswith(f".{name}") or id.startswith(f"{name}.")]
        close = nearest(name, [*self.inspect(stem)[0], *also]) or next(iter(same_key), None)
        mend = f"Did you mean '{close}'?" if close else suggest(name, ids, "`solo tables list` shows them all.")
        return SoloError(f"There is no table '{name}'.", mend)

    def _stack(self, stem: str) -> tuple[dict[str, Table], list[SoloError]]:
        stacked: dict[str, Table] = {}
        faults = []
        # A file that is named twice is read once, or it would extend a table twice.
        for path in {path.resolve(): path for path in self._paths.get(stem, ())}.values():
            tables, found = read_tables(path)
            faults += found
            for table in tables:
                key = table.origin.key
                below = stacked.get(key)
                if not table.extends:
                    stacked[key] = table
                elif below is None:
                    mend = "Give the file and the table the same names as the one to extend, or remove `extend`."
                    faults.append(SoloError("There is no earlier table to extend.", mend, table.origin.where()))
                elif below.dice:
                    mend = "Replace the whole table: remove `extend`, and give dice and all the rows."
                    faults.append(SoloError("A table with dice has no room for more rows.", mend, table.origin.where()))
                else:
                    stacked[key] = replace(below, rows=below.rows + table.rows)
        return stacked, faults
