"""The journal file: reading it as people keep it, and adding to it without ever losing a line."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from solo.campaign import snapshot
from solo.campaign.lines import BOM, CONFLICT_MARKERS, REPAIR, Damaged, Data, Kind, read_header, read_line, written
from solo.campaign.state import State
from solo.errors import SoloError, Where
from solo.files import JOURNAL, unused_path, write_text

SECONDS_TO_WAIT = 60
LINES_BETWEEN_SNAPSHOTS = 50


@dataclass
class History:
    """The ids of the commands that stand, in order, and of those that redo would bring back, last first."""

    standing: dict[str, None] = field(default_factory=dict)
    redoable: list[str] = field(default_factory=list)
    lines: int = 0


class _Torn(Exception):
    def __init__(self, start: int) -> None:
        self.start = start


class Journal:
    """`notice` is told of anything that had to be put right."""

    def __init__(self, folder: Path, notice: Callable[[str], None]) -> None:
        self.folder, self.notice = folder, notice
        self.path, self.scratch = folder / JOURNAL, folder / ".solo"
        self._is_locked = False
        # Where a torn line begins, if it could not be moved away.
        self._end: int | None = None

    def create(self, *lines: Data) -> None:
        with _writing(self.path):
            self.folder.mkdir(parents=True, exist_ok=True)
        with self.locked():
            if self.path.exists():
                raise SoloError(
                    "There is a campaign here already.",
                    "Resume it with `solo play`, or name another folder.",
                    Where(str(self.folder)),
                )
            write_text(self.path, b"".join(map(written, lines)).decode(), force=False)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold this from reading the state until the line that follows from it is written."""
        from filelock import FileLock, Timeout

        if self.path.exists():
            with suppress(Damaged), self._opened() as file:
                # A newer version's folder is left just as it is.
                self._header(file)
        lock = FileLock(self.scratch / "lock")
        with _writing(self.path):
            if not os.access(self.folder, os.W_OK):
                raise PermissionError(0, "its folder is read-only")
            if not (ignore := self.scratch / ".gitignore").exists():
                self.scratch.mkdir(exist_ok=True)
                ignore.write_text("*\n", encoding="utf-8")
            try:
                lock.acquire(timeout=SECONDS_TO_WAIT, poll_interval=0.01)
            except Timeout:
                raise SoloError(
                    "Another solo is holding this campaign.", "Let it finish, and try again.", Where(str(self.folder))
                ) from None
        self._is_locked = True
        try:
            yield
        finally:
            self._is_locked = False
            lock.release()

    def append(self, line: Data) -> None:
        """When this returns, the line is on the disk. If it fails, the file is as it was."""
        assert self._is_locked
        with _writing(self.path), self.path.open("r+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(size - 1)
            rest = memoryview(b"\n" * (file.read(1) != b"\n") + written(line))
            try:
                while rest:
                    rest = rest[file.write(rest) :]
                os.fsync(file.fileno())
            except BaseException:
                file.truncate(size)
                raise

    def state(self) -> State:
        try:
            return self._state()
        except _Torn as torn:
            if self._is_locked:
                self._set_aside(torn.start)
                return self._state()
            start = torn.start
        try:
            # It may only be that another command is half way through writing.
            with self.locked():
                return self.state()
        except Damaged:
            raise
        except SoloError:
            self.notice(f"Note: the last line of {self.path} is torn, and has been passed over.")
            self._end = start
            return self._state()

    def history(self) -> History:
        """Call `state` first, which deals with a torn line."""
        history, seen = History(), set()
        with self._opened() as file:
            self._header(file)
            for line in self._lines(file):
                history.lines += 1
                if line["id"] in seen:
                    continue
                seen.add(line["id"])
                if line["kind"] not in (Kind.UNDO, Kind.REDO):
                    history.standing[line["id"]], history.redoable = None, []
                elif line["kind"] == Kind.UNDO and line["of"] in history.standing:
                    del history.standing[line["of"]]
                    history.redoable.append(line["of"])
                elif line["kind"] == Kind.REDO and history.redoable[-1:] == [line["of"]]:
                    history.standing[history.redoable.pop()] = None
        return history

    def lines(self, ids: set[str]) -> Iterator[Data]:
        """Those with these ids, once each, in order."""
        wanted = set(ids)
        with self._opened() as file:
            self._header(file)
            for line in self._lines(file):
                if line["id"] in wanted:
                    wanted.remove(line["id"])
                    yield line

    def _state(self) -> State:
        with self._opened() as file:
            first = self._header(file)
            kept = self.scratch / "snapshot"
            if cached := snapshot.load(kept, file):
                state, known = cached[0], cached[0].lines
                file.seek(cached[1])
                if self._catch_up(state, file):
                    if state.lines - known >= LINES_BETWEEN_SNAPSHOTS:
                        self._keep(file, state)
                    return state
            history = self.history()
            state = State(first["seed"], first["rules"], lines=history.lines)
            for line in self.lines(set(history.standing)):
                state.fold(line)
            if cached or state.lines >= LINES_BETWEEN_SNAPSHOTS:
                self._keep(file, state)
            return state

    def _catch_up(self, state: State, file: BinaryIO) -> bool:
        """False if the new lines reach back: an undo, a redo, or a line from elsewhere that may be a duplicate."""
        for line in self._lines(file):
            if line["kind"] in (Kind.UNDO, Kind.REDO) or line.get("n") != state.lines + 1:
                return False
            state.lines += 1
            state.fold(line)
        return True

    def _keep(self, file: BinaryIO, state: State) -> None:
        """Only under the lock is the end of the file known to be where the fold stopped."""
        if self._is_locked:
            snapshot.save(self.scratch / "snapshot", file, state, file.seek(0, os.SEEK_END))

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        try:
            file = self.path.open("rb")
        except OSError as error:
            raise SoloError(f"It cannot be read: {error.strerror}.", "Check the path.", Where(str(self.path))) from None
        with file:
            yield file

    def _header(self, file: BinaryIO) -> Data:
        file.seek(0)
        for number, raw in enumerate(iter(file.readline, b""), 1):
            if raw.removeprefix(BOM).strip():
                try:
                    return read_header(raw)
                except SoloError as error:
                    raise type(error)(error.what, error.mend, Where(str(self.path), number)) from None
        raise Damaged("It is empty.", f"Restore it from a copy. Otherwise {REPAIR}", Where(str(self.path)))

    def _lines(self, file: BinaryIO) -> Iterator[Data]:
        end = file.tell()
        for raw in file:
            start, end = end, end + len(raw)
            if start == self._end:
                return
            if not raw.strip():
                continue
            try:
                yield read_line(raw)
            except Damaged as error:
                if not raw.startswith(CONFLICT_MARKERS) and not (
                    raw.endswith(b"\n") and any(rest.strip() for rest in file)
                ):
                    raise _Torn(start) from None
                file.seek(0)
                raise Damaged(
                    error.what, error.mend, Where(str(self.path), file.read(start).count(b"\n") + 1)
                ) from None

    def _set_aside(self, start: int) -> None:
        aside = unused_path(self.folder / "journal-torn.txt")
        with _writing(self.path), self.path.open("r+b") as file:
            file.seek(start)
            with aside.open("xb") as copy:
                copy.write(file.read())
                copy.flush()
                os.fsync(copy.fileno())
            file.truncate(start)
        self.notice(f"Note: the last line of the journal was torn. It has been set aside in {aside}.")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        mend = "Nothing has changed. Make room on the disk, or make the folder writable, and try again."
        raise SoloError(f"It cannot be written: {error.strerror}.", mend, Where(str(path))) from None
