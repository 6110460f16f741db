"""The lines of a journal: a header, and then one for each command."""

import codecs
import json
import os
import re
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from solo.errors import SoloError

FORMAT = "solo-journal"
VERSION = 1
BOM = codecs.BOM_UTF8
WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Python reads a byte that is not UTF-8 as a lone surrogate. Most likely it was Windows-1252.
STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}
CONFLICT_MARKERS = (b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")
LINE_START = re.compile(rb'(?=\{"id": ?"[^"]+", ?"n":)')
REPAIR = "`solo repair` keeps a copy, and saves all that it can."

Data = dict[str, Any]


class Kind(StrEnum):
    """Moves and side rolls each have a count of their own, which seeds the next one's dice."""

    MOVE = "move"
    SIDE = "side"
    NOTE = "note"
    UNDO = "undo"
    REDO = "redo"


class Damaged(SoloError):
    """A line that cannot be read."""


def header(seed: str, rules: str) -> Data:
    return {"format": FORMAT, "version": VERSION, "seed": seed, "rules": rules}


def new_line(number: int, kind: Kind, command: str, **rest: Any) -> Data:
    """`number` counts the lines after the header."""
    at = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return {"id": os.urandom(8).hex(), "n": number, "at": at, "kind": kind.value, "command": command, **rest}


def written(line: Data) -> bytes:
    # A stray surrogate becomes the escape that JSON has for it.
    return json.dumps(line, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "backslashreplace") + b"\n"


def legible(data: bytes) -> str:
    """Text from anywhere: UTF-16 by its mark, or else UTF-8, with Windows-1252 for any byte that does not fit."""
    if data.startswith(WIDE_MARKS):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("utf-8-sig", "surrogateescape").translate(STRAY_BYTES)


def could_be_torn(raw: bytes) -> bool:
    """Whether a line that cannot be read might be a write cut short, rather than whole lines that repair could save."""
    is_closed = raw.endswith((b"}\n", b"}\r\n")) and raw.count(b"{") == raw.count(b"}")
    if raw.startswith(CONFLICT_MARKERS) or (is_closed and LINE_START.match(raw)):
        return False
    try:
        json.JSONDecoder().raw_decode(legible(raw[raw.index(b"{") :]))
    except (ValueError, RecursionError):
        return len(LINE_START.findall(raw)) < 2
    return False


def read_header(raw: bytes) -> Data:
    if raw.startswith(WIDE_MARKS):
        raise Damaged("It has been saved as UTF-16, and a journal is UTF-8.", REPAIR)
    first = _object(raw.removeprefix(BOM))
    if first.get("format") != FORMAT or type(first.get("version")) is not int:
        raise Damaged("It does not begin as a journal does.", REPAIR)
    if first["version"] > VERSION:
        what = f"It was written by a newer solo, as version {first['version']}, and has been left untouched."
        raise SoloError(what, "Upgrade solo to open it.")
    if not all(isinstance(first.get(key), str) for key in ("seed", "rules")):
        raise Damaged("Its first line lacks the seed or the rules.", REPAIR)
    return first


def read_line(raw: bytes) -> Data:
    line = _object(raw.removeprefix(BOM))
    kind, events = line.get("kind"), line.get("events")
    if kind in (Kind.UNDO, Kind.REDO):
        is_whole = isinstance(line.get("of"), str)
    else:
        is_whole = (
            kind in (Kind.MOVE, Kind.SIDE, Kind.NOTE) and isinstance(events, list) and all(map(_is_event, events))
        )
    if not (is_whole and isinstance(line.get("id"), str) and isinstance(line.get("command"), str)):
        raise Damaged("This line is not a whole command.", REPAIR)
    return line


def _is_event(event: Any) -> bool:
    return (
        isinstance(event, dict)
        and isinstance(event.get("kind"), str)
        and isinstance(event.get("changes", {}), dict)
        and isinstance(event.get("story", []), list)
        and isinstance(event.get("mechanics", ""), str)
    )


def _object(raw: bytes) -> Data:
    if raw.startswith(CONFLICT_MARKERS):
        raise Damaged("There is a conflict marker here, from a merge of two versions.", REPAIR)
    try:
        value = json.loads(raw.decode())
    except UnicodeDecodeError:
        raise Damaged("This line is not UTF-8.", REPAIR) from None
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise Damaged("This line is damaged.", REPAIR)
    return value
