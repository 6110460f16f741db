"""Saving all that can be saved from a damaged journal."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from solo.campaign.journal import Journal
from solo.campaign.lines import (
    BOM,
    CONFLICT_MARKERS,
    FORMAT,
    LINE_START,
    WIDE_MARKS,
    Damaged,
    Data,
    Kind,
    header,
    legible,
    new_line,
    read_header,
    read_line,
    written,
)
from solo.files import unused_path, write_bytes
from solo.rules.ruleset import RULESETS

OWN_WORDS = re.compile(r'"kind": ?"(?:prose|speech)", ?"story": ?\["((?:[^"\\]|\\.)*)')
SEED_OR_RULES = re.compile(r'"(seed|rules)": ?"([^"\\]*)"')


@dataclass(frozen=True)
class Repair:
    """`lost` are the numbers of the lines that could not be read, and `rescued` the player's passages found in them."""

    copy: Path | None
    kept: int
    lost: tuple[int, ...]
    markers: int
    duplicates: int
    rescued: int
    new_header: bool


def repair(journal: Journal) -> Repair:
    """Both sides of a merge are kept, one after the other. A sound journal is left alone."""
    with journal.locked():
        original, salvage = journal.path.read_bytes(), _Salvage()
        data = legible(original).encode() if original.startswith(WIDE_MARKS) else original.removeprefix(BOM)
        salvage.is_odd = original.startswith(WIDE_MARKS) or bool(re.search(rb"\r(?![\r\n])", data))
        if folded := _folded(data):
            data, salvage.is_odd = folded, True
        for number, raw in enumerate(data.splitlines(), 1):
            salvage.take(number, raw)
        found, copy = salvage.header_parts, None
        if salvage.lost or salvage.markers or salvage.duplicates or salvage.is_odd or not salvage.first:
            rules = found["rules"] if found.get("rules") in RULESETS else RULESETS[0]
            first = salvage.first or header(found.get("seed", journal.folder.resolve().name), rules)
            write_bytes(copy := unused_path(journal.folder / "journal-damaged.jsonl"), original, force=False)
            write_bytes(journal.path, b"".join([written(first), *salvage.lines.values()]), force=True)
    kept, is_reseeded = len(salvage.lines) - salvage.rescued, not (salvage.first or "seed" in found)
    return Repair(copy, kept, tuple(salvage.lost), salvage.markers, salvage.duplicates, salvage.rescued, is_reseeded)


def _folded(data: bytes) -> bytes | None:
    """One object to a line again, if an editor has indented them or made an array of them."""
    if not re.match(rb"\s*(\[|\{\s*\n)", data):
        return None
    text = legible(data).strip()
    try:
        # Only an outermost object ends at the very start of a line.
        objects = json.loads(text if text[0] == "[" else "[" + re.sub(r"(?m)^\}(?=\s*\{)", "},", text) + "]")
    except (ValueError, RecursionError):
        return None
    return b"".join(map(written, objects))


@dataclass
class _Salvage:
    """`lines` are by id, numbered afresh. `is_odd` says that they could all be read, but not as they were laid out."""

    first: Data | None = None
    header_parts: dict[str, str] = field(default_factory=dict)
    lines: dict[str, bytes] = field(default_factory=dict)
    lost: dict[int, None] = field(default_factory=dict)
    markers: int = 0
    duplicates: int = 0
    rescued: int = 0
    is_odd: bool = False
    # The ids of the lines on each side of the conflict that is being read.
    sides: list[list[str]] = field(default_factory=list)

    def take(self, number: int, raw: bytes) -> None:
        if raw.startswith(CONFLICT_MARKERS):
            self._mark(raw)
            return
        text = legible(raw).encode()
        with suppress(Damaged):
            self._add(read_line(text))
            self.is_odd |= text != raw.removeprefix(BOM)
            return
        pieces = [piece for piece in LINE_START.split(text) if piece.strip()]
        self.is_odd |= pieces not in ([], [raw])
        for piece in pieces:
            try:
                self._take_piece(piece)
            except Damaged:
                self.lost[number] = None
                for line in _own_words(piece):
                    self._add(line)
                    self.rescued += 1

    def _take_piece(self, piece: bytes) -> None:
        is_at_top = not (self.lines or LINE_START.match(piece))
        if is_at_top:
            self.header_parts = dict(SEED_OR_RULES.findall(piece[:500].decode(errors="replace"))) | self.header_parts
        if piece.lstrip().startswith(b'{"format"') or (is_at_top and FORMAT.encode() in piece):
            found = read_header(piece)
            self.is_odd |= bool(self.first or self.lines)
            self.first = self.first or found
        else:
            self._add(read_line(piece))

    def _add(self, line: Data) -> None:
        if line["id"] in self.lines:
            self.duplicates += 1
            return
        self.lines[line["id"]] = written(line | {"n": len(self.lines) + 1})
        if self.sides:
            self.sides[-1].append(line["id"])

    def _mark(self, marker: bytes) -> None:
        self.markers += 1
        if not marker.startswith(b">"):
            self.sides.append([])
            return
        if self.sides[1:]:
            self._keep_apart(self.sides[0], self.sides[-1])
        self.sides = []

    def _keep_apart(self, ours: list[str], theirs: list[str]) -> None:
        """Each side gave its next id to someone new. Left so, the two would become one."""
        made, also_made = self._newcomers(ours), self._newcomers(theirs)
        clashing = [re.escape(f'"{id}"') for id, name in made.items() if also_made.get(id) != name]
        pattern = re.compile(rf"(?<!\\)(?:{'|'.join(clashing)})".encode())
        for id in theirs if clashing else ():
            self.lines[id] = pattern.sub(lambda old: old[0][:-1] + b'-merged"', self.lines[id])

    def _newcomers(self, ids: list[str]) -> dict[str, str]:
        """The names, by id, of the entries and heroes that these lines bring in. An adventure's are its own affair."""
        names = {}
        for event in (event for id in ids for event in read_line(self.lines[id]).get("events", ())):
            changes = event.get("changes", {})
            for id, entry in (changes.get("world") or {}).items():
                if entry and {"name", "sort"} <= entry.keys() and not re.match(r"hero-|adventure-", id):
                    names[id] = entry["name"]
            if event["kind"] == "hero" and (id := event.get("data", {}).get("hero")):
                names[id] = changes["party"][id]["name"]
        return names


def _own_words(piece: bytes) -> Iterator[Data]:
    """The player's prose in a broken line, as far as it goes, and any plain text that was typed into the file."""
    text = piece.decode("utf-8", "replace")
    passages = []
    for escaped in OWN_WORDS.findall(text):
        with suppress(ValueError):
            passages.append(json.loads('"' + re.sub(r"\\u[0-9a-f]{0,3}$", "", escaped) + '"', strict=False))
    is_typed = text.isprintable() and not re.search(r'[{}\ufffd]|":|^\s*(//|".*",?$)', text) and len(text.split()) > 2
    for passage in filter(None, [text.strip()] if is_typed else passages):
        private = {"private": True} if '"private":true' in text else {}
        yield new_line(0, Kind.NOTE, "repair", events=[{"kind": "prose", "story": [passage], **private}])
