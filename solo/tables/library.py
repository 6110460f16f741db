"""The stack of packs. A file is read only when one of its tables is wanted."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from solo.errors import SoloError, Where, nearest, suggest
from solo.files import bundled, read_text, unfenced
from solo.tables.reading import read_tables
from solo.tables.table import Table

ENDINGS = (".toml", ".md", ".markdown", ".txt", ".table", ".csv", ".tsv", ".json", ".db")
STANDARD_INPUT = Path("input")
FORMATS = "solo reads TOML, Markdown, text, CSV, Datasworn, Foundry and Tracery; docs/importing.md shows each."
NOT_READ = {
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), "Save the sheet as CSV."),
    **dict.fromkeys((".pdf", ".docx", ".doc", ".odt", ".rtf", ".html", ".htm"), "Paste the table into a text file."),
    **dict.fromkeys((".yml", ".yaml", ".ldb"), "Export the table as JSON."),
}
TOML_START = re.compile(r"(?m)^rows *= *\[")


def table_files(pack: Path) -> list[Path]:
    """The file itself, or every file of tables under a folder that is not hidden."""
    if pack.is_file():
        return [pack]
    if not pack.is_dir():
        raise SoloError("There is no such file or folder.", "Check the path.", Where(str(pack)))
    found = []
    for folder, folders, names in os.walk(pack):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        base = Path(folder)
        found += [base / name for name in sorted(names) if name.lower().endswith(ENDINGS) and name[0] != "."]
    if not found:
        mend = "Export its tables from Foundry as JSON." if (pack / "CURRENT").exists() else FORMATS
        raise SoloError("This folder holds no files of tables.", mend, Where(str(pack)))
    return found


class Library:
    """The built-in tables, under any packs. A later table replaces or extends an earlier one of the same id."""

    def __init__(self, packs: Iterable[Path] = (), rulebook: Path | None = None, encoding: str | None = None) -> None:
        # The player's own rules, for the ruleset that reads them.
        self.rulebook = rulebook
        self._paths: dict[str, list[Path]] = {}
        # Ids are the same in any letter case, and are spelt as the first file to have them does.
        self._spelt: dict[str, str] = {}
        self._read: dict[str, tuple[dict[str, Table], list[SoloError]]] = {}
        self._named: dict[Path, str | None] = {}
        self._kept: dict[str, set[str]] = {}
        self._own = bundled("tables")
        self.encoding = encoding
        # What was amiss in those of other people's tables that have been asked for.
        self.noted: dict[Table, None] = {}
        for pack in (self._own, *packs):
            self.add(pack)

    def add(self, pack: Path, source: str | None = None) -> None:
        """Over all the rest. A `source` stands for what is in the file."""
        for path in table_files(pack) if source is None else [pack]:
            stem = self._spelt.setdefault(path.stem.casefold(), path.stem)
            self._paths.setdefault(stem, []).append(path)
            self._read.pop(stem, None)
            if path == pack:
                self._named[path] = source

    def kept_names(self, stem: str) -> set[str]:
        """Those under which a row of this file keeps a result."""
        if stem not in self._kept:
            rows = [row for table in self.inspect(stem)[0].values() for row in table.rows]
            self._kept[stem] = {
                found for row in rows if "=" in row.text for found in re.findall(r"\{\s*([^{}=|]+?)\s*=", row.text)
            }
        return self._kept[stem]

    def stems(self, prefix: str = "") -> list[str]:
        return sorted(stem for stem in self._paths if stem.startswith(prefix))

    def inspect(self, stem: str) -> tuple[dict[str, Table], list[SoloError]]:
        """The sound tables of the files with this stem, by key, and the faults of the rest."""
        stem = self._spelt.get(stem.casefold(), stem)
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
        """The table of this id or, inside the file `stem`, of this key. A user's file of one table goes by its stem."""
        other, _, key = (stem, "", name) if stem and name in self.file(stem) else name.rpartition(".")
        tables = self.file(other or stem)
        table = tables.get(key) or next((tables[each] for each in tables if each.casefold() == key.casefold()), None)
        table = table or self._only_table(name)
        if table and table.notes:
            self.noted[table] = None
        return table

    def _only_table(self, stem: str) -> Table | None:
        paths = self._paths.get(self._spelt.get(stem.casefold(), stem), [])
        own = {path for path in paths if not path.is_relative_to(self._own)}
        tables = (
            [each for each in self.file(stem).values() if each.origin.path in own and not each.inner] if own else []
        )
        return tables[0] if len(tables) == 1 else next((each for each in tables if each.origin.key == "origin"), None)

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
            tables, found = self._tables_in(path)
            faults += found
            spelt = {key.casefold(): key for key in stacked}
            for table in tables:
                key = table.origin.key if table.origin.key in stacked else spelt.get(table.origin.key.casefold())
                below = stacked.get(key := key or table.origin.key)
                if not table.extends:
                    stacked[key] = table if table.id == f"{stem}.{key}" else replace(table, id=f"{stem}.{key}")
                elif below is None:
                    mend = "Give the file and the table the same names as the one to extend, or remove `extend`."
                    faults.append(SoloError("There is no earlier table to extend.", mend, table.origin.where()))
                elif below.dice:
                    mend = "Replace the whole table: remove `extend`, and give dice and all the rows."
                    faults.append(SoloError("A table with dice has no room for more rows.", mend, table.origin.where()))
                else:
                    stacked[key] = replace(below, rows=below.rows + table.rows)
        return stacked, faults

    def _tables_in(self, path: Path) -> tuple[list[Table], list[SoloError]]:
        """In a folder, somebody else's file that holds no tables is simply not a file of tables."""
        try:
            if (ending := path.suffix.lower()) in NOT_READ:
                raise SoloError(f"solo does not read {ending} files.", NOT_READ[ending], Where(str(path)))
            if (source := self._named.get(path)) is None:
                source = read_text(path, None if path.is_relative_to(self._own) else self.encoding)
            source = unfenced(source)
            if ending == ".toml" or (not ending and TOML_START.search(source)):
                return read_tables(path, source)
            from solo.tables.formats.settling import read_foreign

            if not (tables := read_foreign(path, source)) and path in self._named:
                what = "No table was found in it." if source.strip() else "It is empty."
                raise SoloError(what, FORMATS, Where(str(path)))
        except SoloError as error:
            return [], [error]
        return tables, []
