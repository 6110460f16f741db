"""The play shell, for a person. It holds no game state: every line is a command like any other."""

import sys
from contextlib import suppress
from io import StringIO

import click

from solo.campaign import moves
from solo.campaign.campaign import Campaign
from solo.cli import typed
from solo.cli.generating import Batch
from solo.cli.keyboard import Interrupted, Keyboard, PlainKeyboard
from solo.cli.listener import Listener
from solo.cli.main import COMMANDS
from solo.cli.options import faces_in
from solo.cli.output import complain, print_marked, print_template, remark
from solo.cli.playing import opened, print_options
from solo.cli.shell import QUITTING
from solo.dice.roller import WrongFaces
from solo.errors import SoloError
from solo.render.campaign import status_line
from solo.rules.game import Option

KEEP = ">>"
# A refused line of so many words may well have been meant as prose.
SENTENCE = 4
# These end with the moves, as an empty line does.
OFFERING = ("", "status", "session")


class Prompter:
    """`refused` is the last line that was not taken, and `unsaved` the `note` commands that could not be written."""

    def __init__(self, shell: Listener, campaign: Campaign) -> None:
        self.shell, self.is_terminal = shell, sys.stdin.isatty() and sys.stdout.isatty()
        self.is_always_plain = shell.plain
        self.plain_keyboard = PlainKeyboard(sys.stdin, echoes=self.is_terminal)
        self.editing_keyboard: Keyboard | None = None
        self.refused = ""
        self.unsaved: list[list[str]] = []
        self.offered: list[Option] = []
        self.status = ""
        self._heed(campaign)

    def play(self, opening: str) -> None:
        print_template("welcome.txt.j2", folder=self.shell.folder.resolve())
        print_marked(opening)
        self.status = status_line(self.campaign)
        self._offer(is_asked=True)
        lines = sys.stdin
        # On a pipe, the lines that follow are the shell's, and no command may read them.
        sys.stdin = lines if self.is_terminal else StringIO()
        try:
            while self._goes_on():
                pass
        finally:
            sys.stdin = lines
        if unkept := "\n".join([*(words[-1] for words in self.unsaved), self.refused]).strip():
            for line in ("This was not kept:", *unkept.splitlines()):
                remark(line)
        print_template("farewell.txt.j2", folder=self.shell.folder.resolve())

    def _heed(self, campaign: Campaign) -> None:
        """The settings take effect at once."""
        self.campaign, self.shell.plain = campaign, self.is_always_plain or campaign.settings.plain
        self.keyboard: Keyboard = self.plain_keyboard
        if self.is_terminal and not self.shell.plain:
            from solo.cli.editing import EditingKeyboard

            self.keyboard = self.editing_keyboard = self.editing_keyboard or EditingKeyboard(self.shell)
        self.keyboard.know(campaign, status_line(campaign))

    def _goes_on(self) -> bool:
        try:
            sys.stdout.write("\n")
            line = self.keyboard.read("> ").strip()
            while line.casefold() not in QUITTING:
                if (following := self._take(line)) is None:
                    return True
                line = following
        except Interrupted as stop:
            if stop.text.strip():
                self.refused = stop.text.strip().removeprefix(">").strip()
                remark(f"Not entered. {KEEP} keeps it as prose.")
            elif not stop.is_end:
                remark("Everything is saved. `quit` or Ctrl-D leaves.")
            return not stop.is_end
        except (KeyboardInterrupt, click.Abort):
            remark("Stopped.")
            with suppress(KeyboardInterrupt):
                self._catch_up(is_asked=False)
            return True
        return False

    def _take(self, line: str) -> str | None:
        """Gives the next line, if it has been typed already, in place of an answer."""
        following = None
        if line.casefold() in ("help", "?"):
            print_template("help.txt.j2")
        elif line == KEEP:
            self._keep_waiting()
        elif line in (">", "note"):
            if (passage := self._passage()).strip():
                self._keep(["note", "--", passage])
        elif line:
            following = self._command(line)
        self._catch_up(is_asked=line in OFFERING)
        return following

    def _catch_up(self, *, is_asked: bool) -> None:
        # If the journal cannot be opened, the command has said why, and `repair` can still be typed.
        with suppress(SoloError):
            self._heed(opened(Batch()))
            self._offer(is_asked=is_asked)
        self.shell.has_moved = False

    def _offer(self, *, is_asked: bool) -> None:
        """A number always means the move that was last shown with it. Freeform play's few are not repeated."""
        campaign, options, status = self.campaign, moves.options(self.campaign), status_line(self.campaign)
        if self.shell.plain and status != self.status:
            sys.stdout.write("\n")
            for each in status.splitlines():
                print_template("line.txt.j2", text=each)
        is_led = self.shell.has_moved and (campaign.pending or campaign.is_on_adventure)
        if is_asked or is_led or options != self.offered:
            print_options(campaign)
        self.offered, self.status = options, status

    def _command(self, line: str) -> str | None:
        words: list[str] = []
        try:
            words = typed.words_of(line, self.offered)
            self._run(words, asks_for_dice=self.campaign.settings.dice == "physical" and self.is_terminal)
        except (SoloError, click.ClickException) as error:
            is_usage = not isinstance(error, SoloError)
            complain(
                error
                if isinstance(error, SoloError)
                else SoloError(error.format_message(), "`help` lists what can be typed.")
            )
            if words[:1] == ["note"]:
                if words[-2:-1] == ["--"] and words[-1].strip() and "--edit" not in words:
                    self._hold(words)
            elif not typed.OPTION.search(line) and (is_usage or len(line.split()) >= SENTENCE):
                return self._offer_to_keep(line)
            elif not line.isdecimal():
                self.refused = line
        return None

    def _run(self, words: list[str], *, asks_for_dice: bool) -> None:
        """With physical dice, a command is first run with none, and its refusal says which it needs."""
        self.shell.faces = [] if asks_for_dice and not any(word.startswith("--dice") for word in words) else None
        try:
            while True:
                try:
                    typed.run(words, self.shell)
                    return
                except WrongFaces as wrong:
                    if self.shell.faces is None:
                        raise
                    self.shell.faces = self._faces(wrong, has_tried=bool(self.shell.faces))
        finally:
            self.shell.faces = None

    def _faces(self, wrong: WrongFaces, *, has_tried: bool) -> list[int] | None:
        if has_tried:
            remark(wrong.what)
        while True:
            try:
                answer = self.keyboard.read(f"Roll {' '.join(wrong.dice)} (or Enter, to have them rolled): ")
                return faces_in(answer) or None
            except click.BadParameter as error:
                remark(error.message)
            except Interrupted:
                raise KeyboardInterrupt from None

    def _offer_to_keep(self, line: str) -> str | None:
        """One word alone is more likely a slip than a story, so it is kept only for a yes."""
        self.refused, is_slip = line, len(line.split()) == 1
        if not self.is_terminal:
            remark(f"To keep it as prose, give the line {KEEP}")
            return None
        try:
            answer = self.keyboard.read(f"Keep it as prose? {'[y/N]' if is_slip else '[Y/n]'} ").strip()
        except Interrupted:
            remark(f"Not kept yet. {KEEP} keeps it.")
            return None
        choice = answer.casefold() or ("n" if is_slip else "y")
        if choice in ("y", "yes"):
            self._keep_refused()
        elif choice in ("n", "no"):
            self.refused = ""
        elif is_slip or self._is_command(answer):
            return answer
        else:
            # The question was missed, and this is the next line of the story.
            self.refused = f"{line}\n{answer}"
            self._keep_refused()
        return None

    def _is_command(self, line: str) -> bool:
        known = (*COMMANDS, *self.campaign.game.commands, *QUITTING, "help")
        return line.split()[0] in known or line.isdecimal() or line.startswith(("?", ">"))

    def _passage(self) -> str:
        """Ctrl-C and Ctrl-D end it too, and keep what has been written."""
        remark("Write. A line with only a full stop ends it.")
        lines = []
        try:
            while (line := self.keyboard.read("| ")).strip() != ".":
                lines.append(line)
        except Interrupted as stop:
            lines.append(stop.text)
        except KeyboardInterrupt:
            # It came between one line and the next.
            pass
        return "\n".join(lines)

    def _keep(self, words: list[str]) -> None:
        try:
            typed.run(words, self.shell)
        except SoloError as error:
            complain(error)
            self._hold(words)

    def _keep_waiting(self) -> None:
        """Whatever could not be saved, in the order in which it was written, or else the last refused line."""
        notes, self.unsaved = self.unsaved, []
        if notes:
            for words in notes:
                self._keep(words)
        elif self.refused:
            self._keep_refused()
        else:
            remark("No line is waiting to be kept.")

    def _keep_refused(self) -> None:
        self._keep(["note", "--", self.refused])
        self.refused = ""

    def _hold(self, words: list[str]) -> None:
        self.unsaved.append(words)
        remark(f"It is not lost: {KEEP} tries again.")
