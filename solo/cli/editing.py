"""Line editing, history, completion and the status line."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from click.shell_completion import ShellComplete
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.shortcuts import CompleteStyle

from solo.campaign.campaign import Campaign
from solo.campaign.events import Sort
from solo.cli.keyboard import Interrupted
from solo.cli.listener import Listener
from solo.cli.main import main
from solo.cli.typed import NOT_IN_THE_SHELL
from solo.errors import SoloError
from solo.render.marks import printable

MENU_LINES = 4


class Words(Completer):
    """Commands and options as the system's shell would complete them, and the words of names that the heroes know.

    Any word of a name will do for it, and one word never needs quotes.
    """

    def __init__(self, shell: Listener) -> None:
        self.shell = shell
        self.names: list[str] = []
        self.threads: list[str] = []

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor.lstrip()
        is_prose = text.startswith((">", "?", '"', "“"))
        *before, typed = re.split(r"\s+", text[1:] if is_prose else text)
        words = []
        if not is_prose or (text[0] == "?" and typed.startswith("--")):
            words = self._of_commands(["ask"] if is_prose else before[before[:1] == ["help"] :], typed)
        extra = self.names if before or is_prose else ["help", "quit"]
        extra = [*extra, *self.threads] if before[:1] == ["world"] else extra
        words += [each for each in extra if each.casefold().startswith(typed.casefold()) and (typed or not words)]
        return (Completion(word, -len(typed)) for word in dict.fromkeys(words))

    def _of_commands(self, before: list[str], typed: str) -> list[str]:
        try:
            items = ShellComplete(main, {"obj": self.shell}, "solo", "").get_completions(before, typed)
        except SoloError:
            return []
        return [item.value for item in items if item.type == "plain" and (before or item.value not in NOT_IN_THE_SHELL)]


class EditingKeyboard:
    def __init__(self, shell: Listener) -> None:
        self.words, self.status, history = Words(shell), "", shell.folder / ".solo" / "history"
        self.session: PromptSession[str] = PromptSession(
            history=_History(history),
            completer=self.words,
            complete_while_typing=False,
            bottom_toolbar=lambda: self.status,
            enable_open_in_editor=True,
            tempfile_suffix=".md",
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=MENU_LINES,
        )

    def read(self, prompt: str) -> str:
        try:
            return self.session.prompt(prompt)
        except KeyboardInterrupt:
            if text := self.session.default_buffer.text:
                self.session.history.append_string(text)
            raise Interrupted(text) from None
        except EOFError:
            raise Interrupted(is_end=True) from None

    def know(self, campaign: Campaign, status: str) -> None:
        self.status = "\n".join(map(printable, status.split("\n")))
        named = campaign.living(Sort.PERSON, Sort.PLACE, Sort.THING, Sort.FACTION)
        self.words.names = _words_in([*campaign.hero_names.values(), *named.values()])
        self.words.threads = _words_in(campaign.living(Sort.THREAD, Sort.CLOCK).values())


def _words_in(names: Iterable[str]) -> list[str]:
    words = (word for name in names for word in re.findall(r"\w[\w'’-]*", printable(name)))
    return [word for word in words if word.casefold() not in ("the", "a", "an", "of", "and")]


class _History(FileHistory):
    """A full disk or a read-only folder is for the journal to report."""

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return super().load_history_strings()
        return []

    def append_string(self, string: str) -> None:
        """A move's number or an answer means nothing at a later prompt."""
        if not re.fullmatch(r"[0-9 ,]*|y|n|yes|no|\.", string.strip()):
            super().append_string(string)

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            super().store_string(string)
