"""What a line typed at the play shell means, and running it as the command that it is."""

import re
import shlex
from collections.abc import Sequence

import click

from solo.cli.listener import Listener
from solo.errors import SoloError
from solo.rules.game import Option

NOT_IN_THE_SHELL = ("play", "new")
NOTE_OPTION = re.compile(r"""\s*(--(?:say|private|edit|help|json)|--by\s+(?:"[^"]*"|'[^']*'|\S+))(?=\s|$)""")


def words_of(line: str, options: Sequence[Option], *, is_quoted: bool = False) -> list[str]:
    """Prose is taken just as it is typed, unless a program has promised that its lines are shell-quoted."""
    line = line.strip()
    first, _, rest = line.partition(" ")
    if line.isascii() and line.isdigit():
        if len(line) > len(str(len(options))) or not 1 <= int(line) <= len(options):
            raise SoloError(f"There is no move {line}.", f"Give a number from 1 to {len(options)}.")
        return shlex.split(options[int(line) - 1].command)
    if line.startswith("?"):
        question, flag, flags = line[1:].partition(" --")
        return ["ask", *_split(flag + flags), "--", question.strip()] if line[1:].strip() else ["help"]
    if line.startswith(">"):
        return ["note", "--", line[1:].strip()]
    if line.startswith(('"', "“")):
        return ["note", "--say", "--", line[1:].removesuffix('"').removesuffix("”")]
    if first == "note" and not is_quoted:
        given: list[str] = []
        while found := NOTE_OPTION.match(rest):
            given, rest = [*given, *_split(found[1])], rest[found.end() :]
        is_wrapped = re.fullmatch(r""""[^"]*"|'[^']*'""", rest := rest.strip())
        return ["note", *given, *(["--", rest[1:-1] if is_wrapped else rest] if rest else [])]
    words = _split(line, is_quoted=is_quoted)
    return words[1:] if words[:1] == ["solo"] and words[1:] else words


def _split(text: str, *, is_quoted: bool = False) -> list[str]:
    """An apostrophe inside a word is an apostrophe."""
    if is_quoted:
        try:
            return shlex.split(text)
        except ValueError:
            pass
    tokens = re.findall(r"""(?<!\S)"([^"]*)"(?!\S)|(?<!\S)'(.*?)'(?!\S)|(\S+)""", text)
    return ["".join(token) for token in tokens]


def run(words: list[str], listener: Listener) -> None:
    """Raises whatever refuses it: a `SoloError`, or click's own for wrong usage."""
    from solo.cli.main import main

    if words[0] == "help":
        words = [*words[1:], "--help"]
    if words[0] in NOT_IN_THE_SHELL:
        raise SoloError(f"`{words[0]}` is for outside the shell.", "Leave it with `quit` first.")
    listener.result, listener.has_moved = None, False
    try:
        with main.make_context("solo", list(words), obj=listener) as context:
            main.invoke(context)
    except click.exceptions.Exit:
        pass
