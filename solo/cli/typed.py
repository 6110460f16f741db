"""What a line typed at the play shell means, and running it as the command that it is."""

import re
import shlex
from collections.abc import Sequence

import click

from solo.campaign.lines import legible
from solo.cli.listener import Listener
from solo.errors import SoloError
from solo.rules.game import Option

NOT_IN_THE_SHELL = ("play", "new")
OPTION = re.compile(r"\s(?=--[a-z])")
NOTE_OPTION = re.compile(r"""\s*(--(?:say|private|edit|help|json)|--by(?:\s+|=)(?:"[^"]*"|'[^']*'|\S+))(?=\s|$)""")


def readable(line: str) -> str:
    """Without a byte-order mark, and with any stray byte read as Windows would have meant it."""
    try:
        return legible(line.encode("utf-8", "surrogateescape"))
    except UnicodeEncodeError:
        return line


def words_of(line: str, options: Sequence[Option], *, is_quoted: bool = False) -> list[str]:
    """Prose is taken just as it is typed, unless a program has promised that its lines are shell-quoted."""
    line = line.strip()
    first, rest = (*line.split(maxsplit=1), "", "")[:2]
    if re.fullmatch("[0-9]+", first) and (not rest or OPTION.match(f" {rest}")):
        if len(first) > len(str(len(options))) or not 1 <= int(first) <= len(options):
            mend = f"Give a number from 1 to {len(options)}." if options else "None is on offer."
            raise SoloError(f"There is no move {first}.", mend)
        return [*shlex.split(options[int(first) - 1].command), *_split(rest, is_quoted=is_quoted)]
    if line.startswith("?"):
        question, *flags = OPTION.split(line[1:], maxsplit=1)
        return ["ask", *_split("".join(flags)), "--", question.strip()] if line[1:].strip() else ["help"]
    if line.startswith(">"):
        return ["note", "--", line[1:].strip()]
    if line.startswith(('"', "“")):
        # With more after the closing mark, it is a line of dialogue, and says for itself who speaks.
        speech = re.fullmatch(r'["“]([^"“”]*)["”]?', line)
        return ["note", "--say", "--", speech[1]] if speech else ["note", "--", line]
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
    if any("\0" in word for word in words) and words[0] != "note":
        raise SoloError("There is a NUL character in that line.", "Type it again.")
    if words[0] in NOT_IN_THE_SHELL:
        raise SoloError(f"`{words[0]}` is for outside the shell.", "Leave it with `quit` first.")
    listener.result, listener.has_moved = None, False
    try:
        with main.make_context("solo", list(words), obj=listener) as context:
            main.invoke(context)
    except click.exceptions.Exit:
        pass
