"""The options that mean the same on every command."""

import os
from collections.abc import Iterable
from pathlib import Path

import click

from solo.errors import suggest
from solo.story.seeds import seed_of_words
from solo.tables.library import Library


class Named(click.Choice[str]):
    """A choice in any letter case, which offers the nearest match for a slip."""

    def __init__(self, choices: Iterable[str]) -> None:
        super().__init__([str(choice) for choice in choices], case_sensitive=False)

    def get_invalid_choice_message(self, value: object, ctx: click.Context | None) -> str:
        return f"'{value}' is not known. {suggest(str(value), self.choices)}"


seed_option = click.option("--seed", metavar="TEXT", help="Repeat a result. Without it, a seed is made and shown.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
count_option = click.option("-n", "count", type=click.IntRange(min=1), default=1, metavar="N", help="Give N results.")
tables_option = click.option(
    "--tables",
    "packs",
    type=click.Path(path_type=Path),
    multiple=True,
    help="Add a file or folder of tables, over the built-in ones. Repeatable.",
)


def seed_or_new(seed: str | None, library: Library) -> str:
    return seed_of_words(library, os.urandom(16).hex()) if seed is None else seed
