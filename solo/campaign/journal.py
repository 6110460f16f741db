"""The journal file: reading it as people keep it, and adding to it without ever losing a line."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from solo.campaign import snapshot
from solo.campaign.lines import BOM, REPAIR, Damaged, Data, Kind, could_be_torn, read_header, read_line, written
from solo.campaign.state import State
from solo.errors import SoloError, Where
from solo.files import JOURNAL, unused_path, write_bytes

SECONDS_TO_WAIT = 60
LINES_BETWEEN_SNAPSHOTS = 50
USUAL_ID = re.compile(rb'\{"id":"([0-9a-f]+)"')


@dataclass
class History:
    """The ids of the commands that stand, in order, and of those that redo would bring back, last first."""

    standing: dict[str, None] = field(default_factory=dict)
    redoable: list[str] = field(default_factory=list)
    lines: int = 0


class Journal:
    """`notice` is told of anything that had to be put right."""

    def __init__(self, folder: Path, notice: Callable[[str], None]) -> None:
        self.folder, self.notice = folder, notice
        self.path, self.scratch = folder / JOURNAL, folder / ".solo"
        self._is_locked = False
        # Where the last reading stopped short, at a torn line.
        self._torn: int | None = None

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
            write_bytes(self.path, b"".join(map(written, lines)), force=False)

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
            self._make_scratch()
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
        """A torn last line is set aside or, where nothing can be written, passed over."""
        state = self._state()
        if self._torn is None:
            return state
        if self._is_locked:
            self._set_aside(self._torn)
            return state
        try:
            # It may only be that another command is half way through writing.
            with self.locked():
                return self.state()
        except Damaged:
            raise
        except SoloError:
            self.notice(f"Note: the last line of {self.path} is torn, and has been passed over.")
            return state

    def history(self) -> History:
        """A torn line is passed over. It is `state` that deals with one."""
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
            for line in self._lines(file, wanted):
                if line["id"] in wanted:
                    wanted.remove(line["id"])
                    yield line

    def _state(self) -> State:
        with self._opened() as file:
            first, before, self._torn = self._header(file), self._stamp(), None
            cached = snapshot.load(self.scratch / "snapshot", file)
            known = cached[0].lines if cached else 0
            if cached and file.seek(cached[1]) and self._catch_up(cached[0], file):
                state, is_due = cached[0], cached[0].lines - known >= LINES_BETWEEN_SNAPSHOTS
            else:
                history = self.history()
                state = State(first["seed"], first["rules"], lines=history.lines)
                for line in self.lines(set(history.standing)):
                    state.fold(line)
                is_due = bool(cached) or state.lines >= LINES_BETWEEN_SNAPSHOTS
            if is_due and self._torn is None:
                self._keep(file, state, before)
            return state

    def _catch_up(self, state: State, file: BinaryIO) -> bool:
        """False if the new lines reach back: an undo, a redo, or a line from elsewhere that may be a duplicate."""
        for line in self._lines(file):
            if line["kind"] in (Kind.UNDO, Kind.REDO) or line.get("n") != state.lines + 1:
                return False
            state.lines += 1
            state.fold(line)
        return True

    def _keep(self, file: BinaryIO, state: State, before: tuple[int, int, int]) -> None:
        """A reader holds no lock, so it keeps a snapshot only of a file that has stood still. None is ever needed."""
        with suppress(OSError, ValueError, SoloError):
            made = snapshot.made(file, state, before[0])
            if self._stamp() == before and os.fstat(file.fileno()).st_ino == before[2]:
                self._make_scratch()
                write_bytes(self.scratch / "snapshot", made, force=True)

    def _stamp(self) -> tuple[int, int, int]:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns, status.st_ino

    def _make_scratch(self) -> None:
        """Nothing in it belongs in git."""
        if not (ignore := self.scratch / ".gitignore").exists():
            self.scratch.mkdir(exist_ok=True)
            with suppress(SoloError):
                write_bytes(ignore, b"*\n", force=True)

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

    def _lines(self, file: BinaryIO, wanted: set[str] | None = None) -> Iterator[Data]:
        """They stop short of a torn last line. Any that is plainly not `wanted` is not even parsed."""
        end = file.tell()
        for raw in file:
            start, end = end, end + len(raw)
            if raw.isspace() or (wanted is not None and (id := USUAL_ID.match(raw)) and id[1].decode() not in wanted):
                continue
            try:
                yield read_line(raw)
            except Damaged as error:
                if could_be_torn(raw) and not (raw.endswith(b"\n") and any(rest.strip() for rest in file)):
                    self._torn = start
                    return
                file.seek(0)
                number = file.read(start).count(b"\n") + 1
                raise Damaged(error.what, error.mend, Where(str(self.path), number)) from None

    def _set_aside(self, start: int) -> None:
        aside = unused_path(self.folder / "journal-torn.txt")
        with _writing(self.path), self.path.open("r+b") as file:
            file.seek(start)
            write_bytes(aside, file.read(), force=False)
            file.truncate(start)
        self.notice(f"Note: the last line of the journal was torn. It has been set aside in {aside}.")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        mend = "Nothing has changed. Make room on the disk, or make the folder writable, and try again."
        raise SoloError(f"It cannot be written: {error.strerror}.", mend, Where(str(path))) from None
