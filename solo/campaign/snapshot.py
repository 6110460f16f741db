"""A disposable copy of the state, to save folding a long journal. It is believed only if every byte agrees."""

import json
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

from solo.campaign.state import State

# Change this whenever the fold or `State` does.
LAYOUT = 1
CHUNK = 1 << 20


def load(path: Path, journal: BinaryIO) -> tuple[State, int] | None:
    """The state, and how many bytes of the journal it stands for."""
    try:
        head, body = path.read_bytes().split(b"\n", 1)
        layout, size, expected = map(int, head.split())
        if layout == LAYOUT and crc32(body, _checksum(journal, size)) == expected:
            return State(**json.loads(body)), size
    except (OSError, ValueError, TypeError):
        pass
    return None


def made(journal: BinaryIO, state: State, size: int) -> bytes:
    """A snapshot of the `state` that the first `size` bytes of the journal add up to."""
    body = json.dumps(vars(state), separators=(",", ":")).encode()
    return f"{LAYOUT} {size} {crc32(body, _checksum(journal, size))}\n".encode() + body


def _checksum(journal: BinaryIO, size: int) -> int:
    journal.seek(0)
    value, buffer = 0, memoryview(bytearray(CHUNK))
    while size > 0:
        read = journal.readinto(buffer[: min(size, CHUNK)])  # type: ignore[attr-defined]
        if not read:
            raise ValueError("the journal is shorter than it was")
        value, size = crc32(buffer[:read], value), size - read
    return value
