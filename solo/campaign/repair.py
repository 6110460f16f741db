"""Saving all that can be saved from a damaged journal."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from solo.campaign.journal import Journal
from solo.campaign.lines import (
    BOM,
    CONFLICT_MARKERS,
    FORMAT,
    Damaged,
    Data,
    Kind,
    header,
    new_line,
    read_header,
    read_line,
    written,
)
from solo.files import unused_path, write_bytes
from solo.rules.ruleset import RULESETS

LINE_START = re.compile(rb'(?=\{"id": ?"[^"]+", ?"n":)')
OWN_WORDS = re.compile(r'"kind": ?"(?:prose|speech)", ?"story": ?\["((?:[^"\\]|\\.)*)')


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
        original = journal.path.read_bytes()
        is_wide = original.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        data = original.decode("utf-16", "replace").encode() if is_wide else original.removeprefix(BOM)
        first: Data | None = None
        lines: dict[str, Data] = {}
        lost: dict[int, None] = {}
        markers = duplicates = rescued = 0
        is_odd = is_wide or bool(re.search(rb"\r(?!\n)", data))
        for number, raw in enumerate(data.splitlines(), 1):
            if raw.startswith(CONFLICT_MARKERS):
                markers += 1
                continue
            pieces = list(_pieces(raw))
            is_odd = is_odd or pieces not in ([], [raw])
            for piece in pieces:
                try:
                    if piece.lstrip().startswith(b'{"format"') or (not lines and FORMAT.encode() in piece[:200]):
                        found, is_odd = read_header(piece), is_odd or bool(first or lines)
                        first = first or found
                        continue
                    line = read_line(piece)
                except Damaged:
                    lost[number] = None
                    for line in _own_words(piece):
                        lines[line["id"]], rescued = line, rescued + 1
                    continue
                duplicates += line["id"] in lines
                lines.setdefault(line["id"], line)
        copy = None
        if lost or markers or duplicates or is_odd or first is None:
            write_bytes(copy := unused_path(journal.folder / "journal-damaged.jsonl"), original, force=False)
            renumbered = (line | {"n": number} for number, line in enumerate(lines.values(), 1))
            mended = [first or header(journal.folder.name, RULESETS[0]), *renumbered]
            write_bytes(journal.path, b"".join(map(written, mended)), force=True)
        return Repair(copy, len(lines) - rescued, tuple(lost), markers, duplicates, rescued, first is None)


def _pieces(raw: bytes) -> Iterator[bytes]:
    """A line, or the lines that have been run together in it."""
    with suppress(Damaged):
        read_line(raw)
        yield raw
        return
    yield from (piece for piece in LINE_START.split(raw) if piece.strip())


def _own_words(piece: bytes) -> Iterator[Data]:
    """The player's prose in a broken line, as far as it goes, and any plain text that was typed into the file."""
    text = piece.decode("utf-8", "replace")
    passages = []
    for escaped in OWN_WORDS.findall(text):
        with suppress(ValueError):
            passages.append(json.loads('"' + re.sub(r"\\u[0-9a-f]{0,3}$", "", escaped) + '"', strict=False))
    is_typed = text.isprintable() and not re.search(r'[{}\ufffd]|":', text) and len(text.split()) > 2
    for passage in filter(None, [text.strip()] if is_typed else passages):
        private = {"private": True} if '"private":true' in text else {}
        yield new_line(0, Kind.NOTE, "repair", events=[{"kind": "prose", "story": [passage], **private}])
