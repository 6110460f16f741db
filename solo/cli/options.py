"""The options that mean the same on every command."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from solo.errors import SoloError, suggest
from solo.rules.vocabulary import Competence
from solo.story.seeds import seed_of_words
from solo.story.storyteller import Setting
from solo.tables.english import Pronouns, parse_pronouns
from solo.tables.library import Library

F = TypeVar("F", bound=Callable[..., Any])
FUDGE_FACES = {"+": "1", "-": "-1"}
FORMATS = {".txt": "text", ".md": "markdown", ".markdown": "markdown", ".json": "json"}


class Suggesting(click.Group):
    """A group that offers the nearest match for a mistyped command."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = super().get_command(ctx, cmd_name)
        if command is None and not ctx.resilient_parsing and not cmd_name.startswith("-"):
            ctx.fail(f"There is no command '{cmd_name}'. {suggest(cmd_name, self.list_commands(ctx))}")
        return command


class OneOf(click.Choice[str]):
    """A choice in any letter case, which offers the nearest match for a slip and keeps an enumeration's members."""

    def __init__(self, choices: Iterable[str]) -> None:
        self.members = {str(choice): choice for choice in choices}
        super().__init__(list(self.members), case_sensitive=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return self.members[super().convert(str(value), param, ctx)]

    def get_invalid_choice_message(self, value: object, ctx: click.Context | None) -> str:
        return f"'{value}' is not known. {suggest(str(value), self.choices)}"


class Words(click.types.StringParamType):
    """The user's own words, on one line."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return " ".join(str(value).split()) or self.fail("It is empty. Give some text, or leave it out.", param, ctx)


def _read_faces(ctx: click.Context, option: click.Parameter, text: str | None) -> list[int] | None:
    return None if text is None else faces_in(text)


def faces_in(text: str) -> list[int]:
    faces = [FUDGE_FACES.get(face, face) for face in text.replace(",", " ").split()]
    if not all(re.fullmatch(r"[+-]?[0-9]{1,9}", face) for face in faces):
        raise click.BadParameter("Give the faces as numbers with commas between, like 3,1,6.")
    return [100 if face == "00" else int(face) for face in faces]


def _read_pronouns(ctx: click.Context, option: click.Parameter, text: str | None) -> Pronouns | None:
    try:
        return None if text is None else parse_pronouns(text)
    except SoloError as error:
        raise click.BadParameter(str(error)) from None


seed_option = click.option("--seed", metavar="TEXT", help="Repeat a result. Without it, a seed is made and shown.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
count_option = click.option("-n", "count", type=click.IntRange(min=1), default=1, metavar="N", help="Give N results.")
odds_option = click.option("--odds", "show_odds", is_flag=True, help="Show the exact chances, and roll nothing.")
dice_option = click.option(
    "--dice", "faces", metavar="FACES", callback=_read_faces, help="Use the faces you rolled, like 3,1,6."
)
pronouns_option = click.option("--pronouns", callback=_read_pronouns, help="she, he, they, it, or all five forms.")
competence_option = click.option("--competence", type=OneOf(Competence), help="How able they are.")
tables_option = click.option(
    "--tables",
    "packs",
    type=click.Path(path_type=Path),
    multiple=True,
    help="Add a file or folder of tables, over the built-in ones. Repeatable.",
)


actor_option = click.option(
    "--hero", "named", multiple=True, metavar="NAME", help="Who acts; the first hero by default."
)


def phrase_argument(name: str, *, required: bool = True, words: Iterable[str] = ()) -> Callable[[F], F]:
    """All the remaining words as one text, so that it needs no quotes. `words` are for completion."""
    shown = name.upper().strip("_")
    return click.argument(
        name,
        nargs=-1,
        required=required,
        metavar=shown if required else f"[{shown}]",
        callback=lambda ctx, parameter, given: Words().convert(" ".join(given), parameter, ctx) if given else None,
        shell_complete=lambda ctx, _, typed: [word.lower() for word in words if word.lower().startswith(typed.lower())],
    )


def setting_option(default: str | None) -> Callable[[F], F]:
    return click.option("--in", "setting", type=OneOf(Setting), default=default, help="Where the story is.")


def file_options(formats: Mapping[str, str] = FORMATS) -> Callable[[F], F]:
    """--format, -o and --force, for a command that makes a document. `formats` are by the ending of a file."""

    def decorate(command: F) -> F:
        forms, file = OneOf(dict.fromkeys(formats.values())), click.Path(path_type=Path, dir_okay=False)
        command = click.option("--force", is_flag=True, help="Let -o replace a file.")(command)
        command = click.option("-o", "--output", type=file, help=f"Write a {_endings(formats)} file.")(command)
        return click.option("--format", "format_", type=forms, help="What to print; text by default.")(command)

    return decorate


def _endings(formats: Mapping[str, str]) -> str:
    *most, last = sorted({form: ending for ending, form in reversed(list(formats.items()))}.values())
    return f"{', '.join(most)} or {last}"


def chosen_format(format_: str | None, as_json: bool, output: Path | None, formats: Mapping[str, str] = FORMATS) -> str:
    """What --format, --json and the ending of -o agree on."""
    if output and output.suffix.lower() not in formats:
        raise click.UsageError(f"The ending of '{output}' names no format. End it with {_endings(formats)}.")
    asked = {
        "--json": "json" if as_json else None,
        f"--format {format_}": format_,
        f"-o {output}": formats[output.suffix.lower()] if output else None,
    }
    given = {option: form for option, form in asked.items() if form}
    if len(set(given.values())) > 1:
        raise click.UsageError(f"{' and '.join(given)} ask for different formats. Keep one.")
    return next(iter(given.values()), "text")


def seed_or_new(seed: str | None, library: Library) -> str:
    return seed_of_words(library, os.urandom(16).hex()) if seed is None else seed
