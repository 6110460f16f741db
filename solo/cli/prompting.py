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
from solo.cli.options import faces_in
from solo.cli.output import complain, print_marked, print_template, remark
from solo.cli.playing import opened, print_options
from solo.cli.shell import QUITTING
from solo.dice.roller import WrongFaces
from solo.errors import SoloError
from solo.render.campaign import status_line

KEEP = ">>"
# A refused line of so many words may well have been meant as prose.
SENTENCE = 4


class Prompter:
    def __init__(self, shell: Listener) -> None:
        self.shell, self.is_terminal = shell, sys.stdin.isatty() and sys.stdout.isatty()
        self.keyboard: Keyboard = PlainKeyboard(sys.stdin, echoes=self.is_terminal)
        if self.is_terminal and not shell.plain:
            from solo.cli.editing import EditingKeyboard

            self.keyboard = EditingKeyboard(shell)
        self.refused = ""

    def play(self, campaign: Campaign, opening: str) -> None:
        print_template("welcome.txt.j2", folder=self.shell.folder.resolve())
        print_marked(opening)
        print_options(campaign)
        lines = sys.stdin
        # On a pipe, the lines that follow are the shell's, and no command may read them.
        sys.stdin = lines if self.is_terminal else StringIO()
        try:
            while (line := self._next_line(campaign)) not in QUITTING:
                try:
                    campaign = self._take(line, campaign)
                except (KeyboardInterrupt, click.Abort):
                    remark("Stopped.")
        finally:
            sys.stdin = lines
        print_template("farewell.txt.j2", folder=self.shell.folder.resolve())

    def _next_line(self, campaign: Campaign) -> str:
        self.keyboard.know(campaign, status_line(campaign))
        while True:
            try:
                sys.stdout.write("\n")
                return self.keyboard.read("> ").strip()
            except Interrupted as stop:
                if stop.is_end:
                    return QUITTING[0]
                self.refused = stop.text.strip() or self.refused
                remark(
                    f"Not entered. {KEEP} keeps it as prose."
                    if stop.text.strip()
                    else "Everything is saved. `quit` or Ctrl-D leaves."
                )

    def _take(self, line: str, campaign: Campaign) -> Campaign:
        if line in ("help", "?"):
            print_template("help.txt.j2")
        elif line == KEEP and not self.refused:
            remark("No line is waiting to be kept.")
        elif line == KEEP:
            self._keep(self.refused)
        elif line in (">", "note"):
            self._keep(self._passage())
        elif line:
            self._command(line, campaign)
        try:
            campaign = opened(Batch())
        except SoloError:
            # The command has said what is wrong, and `repair` can still be typed.
            return campaign
        if self.shell.has_moved or not line:
            if self.shell.plain:
                sys.stdout.write("\n")
                for each in status_line(campaign).splitlines():
                    print_template("line.txt.j2", text=each)
            print_options(campaign)
        self.shell.has_moved = False
        return campaign

    def _command(self, line: str, campaign: Campaign) -> None:
        words: list[str] = []
        try:
            words = typed.words_of(line, moves.options(campaign))
            self._run(words, asks_for_dice=campaign.settings.dice == "physical" and self.is_terminal)
        except (SoloError, click.ClickException) as error:
            is_usage = isinstance(error, click.ClickException)
            complain(
                SoloError(error.format_message(), "`help` lists what can be typed.")
                if isinstance(error, click.ClickException)
                else error
            )
            if words[:1] == ["note"]:
                self.refused = words[-1]
                remark(f"It is not lost: {KEEP} tries again.")
            elif " --" not in line and (is_usage or len(line.split()) >= SENTENCE):
                self._offer_to_keep(line)
            else:
                self.refused = line

    def _run(self, words: list[str], *, asks_for_dice: bool) -> None:
        """With physical dice, a command is first run with none, and its refusal says which it needs."""
        self.shell.faces = [] if asks_for_dice and "--dice" not in words else None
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

    def _offer_to_keep(self, line: str) -> None:
        self.refused = line
        if not self.is_terminal:
            remark(f"To keep it as prose, give the line {KEEP}")
            return
        answer = ""
        with suppress(Interrupted):
            answer = self.keyboard.read("Keep it as prose? [Y/n] ").strip()
        if answer.casefold() in ("", "y", "yes"):
            self._keep(line)
        elif answer.casefold() not in ("n", "no"):
            # The question was missed, and this is the next line of the story.
            self._keep(f"{line}\n{answer}")

    def _passage(self) -> str:
        """Ctrl-C and Ctrl-D end it too, and keep what has been written."""
        remark("Write. A line with only a full stop ends it.")
        lines = []
        try:
            while (line := self.keyboard.read("| ")).strip() != ".":
                lines.append(line)
        except Interrupted as stop:
            lines.append(stop.text)
        return "\n".join(lines)

    def _keep(self, text: str) -> None:
        if not text.strip():
            return
        self.refused = text
        try:
            typed.run(["note", "--", text], self.shell)
            self.refused = ""
        except SoloError as error:
            complain(error)
            remark(f"It is not lost: {KEEP} tries again.")
