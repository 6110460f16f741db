"""Shell completion of what is in the tables."""

from collections.abc import Callable, Iterable

import click

from solo.errors import SoloError
from solo.tables.library import Library

Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def completing(words: Callable[[Library], Iterable[str]]) -> Completer:
    def complete(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        try:
            return [word for word in words(Library(ctx.params.get("packs") or ())) if word.startswith(typed)]
        except SoloError:
            # A broken pack is reported when the command is run, not in the middle of a prompt.
            return []

    return complete


def table_ids(library: Library) -> list[str]:
    return [table.id for stem in library.stems() for table in library.inspect(stem)[0].values()]
