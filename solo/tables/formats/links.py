"""Following a link to its table, in the same file or in one nearby."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from solo.errors import SoloError
from solo.files import read_text
from solo.tables.formats.detecting import found_in
from solo.tables.formats.found import Found, Link

MOST_NEIGHBOURS = 5000


class Neighbourhood:
    """The tables of one file and of those that its links can reach. Each file is read once, if it is wanted."""

    def __init__(self, path: Path, found: list[Found]) -> None:
        self.path = path
        self._tables = {path: _by_id(found)}

    def tables_of(self, path: Path) -> dict[str, Found]:
        if path not in self._tables:
            self._tables[path] = {}
            with suppress(SoloError):
                self._tables[path] = _by_id(found_in(read_text(path), path))
        return self._tables[path]

    def target(self, link: Link, path: Path) -> tuple[Found, Path] | None:
        """The table and its file. An export gives tables new ids, so Foundry's also go by name."""
        ids = [link.target, *[f"name {link.label.casefold()}"] * (link.travels and not link.optional)]
        for id in ids:
            for other in self._files(link, id, path):
                if found := self.tables_of(other).get(id):
                    return found, other
        return None

    def is_renamed(self, link: Link, path: Path) -> bool:
        """Whether the link is to a note that is not there, for a ^block that this one has."""
        name = Path(link.file).name.casefold()
        is_block = link.target.startswith("^") and link.target in self.tables_of(path)
        return is_block and name not in ("", path.stem.casefold()) and name not in self._notes

    def _files(self, link: Link, id: str, path: Path) -> Iterable[Path]:
        name = Path(link.file).name.casefold()
        if not link.file or name == path.stem.casefold() or self.is_renamed(link, path):
            yield path
        elif notes := self._notes.get(name):
            # The one that the link spells out, or else the nearest.
            ending = re.sub(r"^[./]+", "", f"{link.file}.md").casefold()
            yield min(notes, key=lambda each: (not each.as_posix().casefold().endswith(ending), _steps(each, path)))
        if link.travels:
            yield from self._holders.get(id, ())

    @cached_property
    def _notes(self) -> dict[str, list[Path]]:
        """The Markdown files in the same Obsidian vault or, outside one, in the same folder and below it."""
        here = self.path.absolute()
        top = next((each for each in here.parents if (each / ".obsidian").is_dir()), here.parent)
        notes: dict[str, list[Path]] = {}
        for folder, folders, names in islice(os.walk(top), MOST_NEIGHBOURS):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for note in (Path(folder, name) for name in sorted(names) if name.lower().endswith(".md")):
                notes.setdefault(note.stem.casefold(), []).append(self.path if note == here else note)
        return notes

    @cached_property
    def _holders(self) -> dict[str, list[Path]]:
        """The JSON files in the same folder, by the ids and names that they hold."""
        holders: dict[str, list[Path]] = {}
        files = sorted(each for each in self.path.parent.glob("*") if each.suffix.lower() in (".json", ".db"))
        for file in (file for file in files[:MOST_NEIGHBOURS] if file != self.path and file.is_file()):
            with suppress(SoloError):
                found = re.findall(r'"(_?id|name)"\s*:\s*"([^"]*)"|RollTable\.(\w+)', read_text(file))
                for id in {f"name {text.casefold()}" if key == "name" else text or old for key, text, old in found}:
                    holders.setdefault(id, []).append(file)
        return holders


def _by_id(found: list[Found]) -> dict[str, Found]:
    return {id: table for table in reversed(found) for id in table.ids}


def _steps(one: Path, other: Path) -> int:
    return len(set(one.absolute().parents) ^ set(other.absolute().parents))
