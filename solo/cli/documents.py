"""Writing Markdown as the kind of file that an ending names, and a vault as a folder."""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping
from hashlib import sha256
from io import BytesIO
from itertools import count
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from solo.errors import SoloError, Where
from solo.files import write_bytes, write_text
from solo.render.marks import printable

THROUGH_PANDOC = ("docx", "epub")
RECORD = ".solo-export.json"
GET_PANDOC = (
    "Install it from pandoc.org, or with `apt install pandoc`, `brew install pandoc` or `winget install pandoc`. "
    "Or end the file's name with .md or .html."
)


def converted(markdown: str, title: str, form: str, kind: str, figures: Mapping[str, str] | None = None) -> bytes:
    if form in THROUGH_PANDOC:
        return _by_pandoc(markdown, title, form)
    if form == "html":
        from solo.render.pages import page

        return page(markdown, title, kind, figures).encode("utf-8", "replace")
    return markdown.encode("utf-8", "replace")


def check_converter(form: str) -> None:
    if form in THROUGH_PANDOC and not shutil.which("pandoc"):
        raise SoloError(f"A .{form} file is made by pandoc, which is not installed.", GET_PANDOC)


def _by_pandoc(markdown: str, title: str, form: str) -> bytes:
    """The first heading becomes the book's title. Its date and identifier are fixed, so that its bytes are."""
    check_converter(form)
    source = markdown.encode("utf-8", "replace")
    metadata = {"title": printable(title), "lang": "en", "identifier": f"urn:solo:{sha256(source).hexdigest()[:32]}"}
    command = ["pandoc", "--from=commonmark-raw_html", f"--to={form}", "--shift-heading-level-by=-1", "--output=-"]
    command += [f"--metadata={key}:{value}" for key, value in metadata.items()]
    # The earliest moment that a zip file can record.
    done = subprocess.run(
        command, input=source, capture_output=True, env={**os.environ, "SOURCE_DATE_EPOCH": "315532800"}
    )
    if done.returncode:
        raise SoloError(
            f"Pandoc failed: {done.stderr.decode(errors='replace').strip()[-300:]}", f"Upgrade it. {GET_PANDOC}"
        )
    return _undated(done.stdout)


def _undated(archive: bytes) -> bytes:
    """Some versions of pandoc stamp each part with the time, whatever they are told."""
    with ZipFile(BytesIO(archive)) as old, ZipFile(buffer := BytesIO(), "w") as new:
        for part in old.infolist():
            new.writestr(ZipInfo(part.filename), old.read(part), part.compress_type)
    return buffer.getvalue()


def write_vault(folder: Path, notes: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """The notes that were written, and those that were left because the user has changed them.

    A record holds the hash of each file as it was written, so that only an untouched one is ever replaced or removed.
    What is new for a changed note is put beside it.
    """
    try:
        ours = json.loads((folder / RECORD).read_bytes())
    except (OSError, ValueError):
        ours = {}
    record: dict[str, str] = (
        {name: mark for name, mark in ours.items() if isinstance(mark, str)} if isinstance(ours, dict) else {}
    )
    written, left, wanted = [], [], set(notes)

    def is_free(name: str, data: bytes = b"") -> bool:
        path = folder / name
        return not path.is_symlink() and (
            not path.exists()
            or (path.is_file() and _hash(path.read_bytes()) in (record.get(name), _hash(data) * bool(data)))
        )

    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in notes.items():
            data = text.encode("utf-8", "replace")
            if not is_free(name, data):
                if record.get(name) == _hash(data):
                    continue
                left.append(name)
                beside = (f"{name.removesuffix('.md')} (newer{f' {n}' * (n > 1)}).md" for n in count(1))
                wanted.add(name := next(each for each in beside if is_free(each, data)))
            if not (folder / name).exists() or (folder / name).read_bytes() != data:
                (folder / name).parent.mkdir(exist_ok=True)
                write_bytes(folder / name, data, force=True)
                written.append(name)
            record[name] = _hash(data)
        for name in [
            name for name in record if name not in wanted and (folder / name).resolve().is_relative_to(folder.resolve())
        ]:
            if is_free(name):
                (folder / name).unlink(missing_ok=True)
                del record[name]
    except OSError as error:
        raise SoloError(
            f"It cannot be written: {error.strerror}.",
            "Check that it is a folder, is writable and has room.",
            Where(str(folder)),
        ) from None
    finally:
        if folder.is_dir() and record != ours:
            write_text(folder / RECORD, json.dumps(record, indent=0, sort_keys=True), force=True)
    return written, left


def _hash(data: bytes) -> str:
    return sha256(data).hexdigest()
