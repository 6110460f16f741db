"""Where the player's own words come from: the command line, a pipe, or their editor."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from solo.campaign.journal import Journal
from solo.campaign.lines import legible
from solo.cli.listener import listener
from solo.cli.output import remark
from solo.cli.typed import readable
from solo.errors import SoloError
from solo.files import unused_path, write_bytes


@contextmanager
def own_words(journal: Journal, words: Sequence[str], *, edit: bool) -> Iterator[str]:
    """The text, to be saved inside the block. If that fails, whatever is nowhere else is handed back."""
    text, shell = readable(" ".join(words)), listener()
    if edit or (not words and sys.stdin.isatty()):
        if shell and not sys.stdin.isatty():
            raise SoloError("There is no terminal for an editor.", "Give the text on this line.")
        with _edited(journal, text) as text:
            yield _tidied(text)
        return
    is_piped = list(words) in ([], ["-"]) and not shell
    text = _tidied(legible(sys.stdin.buffer.read()) if is_piped else text)
    try:
        yield text
    except SoloError:
        for line in ("This could not be saved:", *text.splitlines()) if is_piped else ():
            remark(line)
        raise


@contextmanager
def _edited(journal: Journal, start: str) -> Iterator[str]:
    """The page is a file in the campaign's folder until it is in the journal, so that not even a crash loses it."""
    # Nobody should write a page and only then be told that there is nowhere to keep it.
    with journal.locked():
        journal.state()
        write_bytes(page := unused_path(journal.folder / "unsaved-note.md"), start.encode(), force=False)
    try:
        try:
            click.edit(filename=str(page))
        except click.ClickException as error:
            raise SoloError(f"{error.message}.", "Set VISUAL or EDITOR to the editor that you use.") from None
        yield _read(page)
    except BaseException:
        if _read(page).strip():
            remark(f"What you wrote is in {page}. `solo note < FILE` adds a file to the story.")
        else:
            page.unlink(missing_ok=True)
        raise
    page.unlink(missing_ok=True)


def _read(page: Path) -> str:
    return legible(page.read_bytes()) if page.exists() else ""


def _tidied(text: str) -> str:
    if not (text := text.replace("\r\n", "\n").replace("\r", "\n").strip()):
        raise SoloError("There is nothing to note.", "Give some text.")
    return text
