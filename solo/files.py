"""Reading files as people save them, and writing them whole or not at all."""

import codecs
import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from solo.errors import SoloError, Where

JOURNAL = "journal.jsonl"
LARGEST_FILE = 50_000_000
MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def bundled(name: str) -> Path:
    """The shipped `tables` or `templates`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent
    inside = package / "_bundled" / name
    return inside if inside.is_dir() else package.parent / name


def read_text(path: Path, encoding: str | None = None) -> str:
    where = Where(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise SoloError(f"It cannot be read: {error.strerror}.", "Check the path.", where) from None
    return decoded(data, where, encoding)


def decoded(data: bytes, where: Where, encoding: str | None = None) -> str:
    """By its byte-order mark, else as UTF-8, else as Windows-1252, and with plain line ends."""
    if len(data) > LARGEST_FILE:
        raise SoloError(f"It is over {LARGEST_FILE // 10**6} MB.", "Split it into smaller files.", where)
    marked = [name for mark, name in MARKS.items() if data.startswith(mark)]
    # UTF-16 with no mark shows by the noughts in every other byte.
    wide = [
        name
        for name, half in (("utf-16-le", data[1:400:2]), ("utf-16-be", data[:400:2]))
        if half.count(0) * 2 > len(half)
    ]
    for each in marked or ([encoding] if encoding else wide[:1] or ["utf-8", "cp1252"]):
        try:
            text = data.decode(each)
        except UnicodeError:
            continue
        except LookupError:
            raise SoloError(f"There is no encoding '{each}'.", "Give one like utf-8, cp1251 or shift-jis.") from None
        if "\0" not in text:
            return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        if text.count("\0") < 5:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise SoloError("It holds a NUL character, which is not text.", "Remove it.", Where(where.file, line))
    raise SoloError("It is not text in a known encoding.", "Save it as UTF-8, or name its --encoding.", where)


def unfenced(text: str) -> str:
    """Without the Markdown fence that was copied along with all of it. Its lines keep their numbers."""
    if not text[:100].lstrip().startswith("```") or text.count("```") != 2 or not text.rstrip().endswith("```"):
        return text
    before, inside, _ = text.split("```")
    return before + inside[inside.find("\n") :]


def check_writable(path: Path, *, force: bool) -> None:
    if os.path.lexists(path) and not force:
        raise SoloError("It already exists.", "Choose another name, or add --force to replace it.", Where(str(path)))
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise SoloError(
            "It cannot be written: there is no such folder.", "Check that its folder exists.", Where(str(path))
        )


def unused_path(path: Path) -> Path:
    """This path, or the same with a number in its name."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], numbered) if not each.exists())


def write_text(path: Path, text: str, *, force: bool) -> None:
    write_bytes(path, text.encode("utf-8", "replace"), force=force)


def write_bytes(path: Path, data: bytes, *, force: bool) -> None:
    check_writable(path, force=force)
    write_all({path: data})


def write_all(files: Mapping[Path, bytes]) -> None:
    """Write each beside its target, and only then swap them in, so that a failure never costs what was there."""
    drafts = {path: path.with_name(f".solo-{os.getpid()}-{number}.tmp") for number, path in enumerate(files)}
    try:
        for path, draft in drafts.items():
            with draft.open("wb") as file:
                file.write(files[path])
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        mend = "Check that its folder exists, is writable and has room."
        raise SoloError(f"It cannot be written: {error.strerror}.", mend, Where(str(path))) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
