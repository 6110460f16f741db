"""Line editing, history, completion and the status line."""

import os
from collections.abc import Iterator
from contextlib import suppress

from click.shell_completion import ShellComplete
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, InMemoryHistory

from solo.campaign.campaign import Campaign
from solo.cli.keyboard import Interrupted
from solo.cli.listener import Listener
from solo.cli.main import main
from solo.render.marks import printable


class Words(Completer):
    """Commands and options as the system's shell would complete them, and the names that the heroes know."""

    def __init__(self, shell: Listener) -> None:
        self.shell = shell
        self.names: list[str] = []

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        *before, typed = document.text_before_cursor.lstrip().split(" ")
        is_prose = document.text.lstrip().startswith((">", "?", '"'))
        items = (
            []
            if is_prose
            else ShellComplete(main, {"obj": self.shell}, "solo", "").get_completions(list(filter(None, before)), typed)
        )
        words = [str(item.value) for item in items if item.type == "plain" and item.value not in ("play", "new")]
        extra = self.names if before or is_prose else ["help", "quit"]
        for word in (
            *words,
            *(each for each in extra if each.casefold().startswith(typed.casefold()) and (typed or not words)),
        ):
            yield Completion(word, -len(typed))


class EditingKeyboard:
    def __init__(self, shell: Listener) -> None:
        self.words, self.status, history = Words(shell), "", shell.folder / ".solo" / "history"
        self.session: PromptSession[str] = PromptSession(
            history=_History(history) if os.access(history.parent, os.W_OK) else InMemoryHistory(),
            completer=self.words,
            complete_while_typing=False,
            bottom_toolbar=lambda: self.status,
            enable_open_in_editor=True,
            tempfile_suffix=".md",
            reserve_space_for_menu=0,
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
        names = (*campaign.hero_names.values(), *(entry.name for entry in campaign.entries().values()))
        self.words.names = [printable(name).removeprefix("the ") for name in names]


class _History(FileHistory):
    """A full disk is for the journal to report."""

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            super().store_string(string)
