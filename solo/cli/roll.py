"""`solo roll`."""

import re
from collections.abc import Callable
from pathlib import Path

import click

from solo.cli.completion import completing, table_ids
from solo.cli.options import (
    count_option,
    dice_option,
    json_option,
    odds_option,
    seed_option,
    seed_or_new,
    tables_option,
)
from solo.cli.output import print_json, print_odds, print_template, remark
from solo.dice import rolling
from solo.dice.notation import EXAMPLES, looks_like_dice, parse
from solo.dice.odds import odds
from solo.dice.roller import Roller, ScriptedRoller
from solo.errors import SoloError, suggest
from solo.render.rolls import dice_json, labelled, table_roll_json
from solo.tables.drawing import Drawer
from solo.tables.library import Library
from solo.tables.lookup import as_file, table_to_roll
from solo.tables.rolling import TableRoller


# Unknown options are let through so that `solo roll 2d6 -1` works. `_words` refuses the real ones.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("what", nargs=-1, required=True, shell_complete=completing(table_ids))
@odds_option
@dice_option
@click.option("--tag", "tags", multiple=True, help="On a table: only rows with this tag. Repeatable.")
@click.option("--when", "facts", multiple=True, metavar="FACT", help="On a table: make a condition true. Repeatable.")
@click.option("--unique", is_flag=True, help="On a table, with -n: repeat no row until the table runs out.")
@seed_option
@count_option
@json_option
@tables_option
def roll(
    what: tuple[str, ...],
    show_odds: bool,
    faces: list[int] | None,
    tags: tuple[str, ...],
    facts: tuple[str, ...],
    unique: bool,
    seed: str | None,
    count: int,
    as_json: bool,
    packs: tuple[Path, ...],
) -> None:
    """Roll dice, or on a table.

    WHAT is dice, a table's id, or a TOML file of tables.

    \b
    Examples:
      solo roll 4d6kh3
      solo roll "(2d6 + 3) * 10" --odds
      solo roll people.manners -n 3 --unique
    """
    text = _words(what)
    if faces is not None and (show_odds or count > 1):
        raise click.UsageError("--dice gives the faces of one roll, so it cannot go with --odds or -n.")
    is_dice = looks_like_dice(text)
    if is_dice and (tags or facts or unique):
        raise click.UsageError("--tag, --when and --unique are for tables, not for dice.")
    file = None if is_dice else as_file(text)
    library = Library([*packs, file] if file else packs)
    used_seed = seed_or_new(seed, library)
    roller = Roller(used_seed) if faces is None else ScriptedRoller(faces, used_seed)
    if is_dice:
        once = _dice(text, roller, show_odds, as_json)
    else:
        table = table_to_roll(library, text, file)
        drawer = Drawer(library, roller.fork("rows"))
        once = _table(TableRoller(drawer, table, tags, facts, unique=unique), roller, show_odds, as_json)
    for _ in range(1 if show_odds else count):
        once()
    if seed is None and not (as_json or show_odds or (is_dice and faces is not None)):
        remark(f"seed {used_seed}")


def _words(what: tuple[str, ...]) -> str:
    for word in what:
        if re.match(r"--[a-z]|-[a-ce-z]", word):
            options = [name for parameter in roll.params for name in parameter.opts if name.startswith("-")]
            mend = suggest(word.partition("=")[0], options)
            raise click.UsageError(f"There is no option '{word}'. {mend}")
    if not (text := " ".join(what).strip()):
        raise SoloError("There is nothing to roll.", EXAMPLES)
    return text


def _dice(text: str, roller: Roller, show_odds: bool, as_json: bool) -> Callable[[], None]:
    expression = parse(text)

    def chances() -> None:
        print_odds(text, labelled(odds(expression)), as_json=as_json, totals=True)

    def once() -> None:
        result = rolling.roll(expression, roller)
        roller.finish()
        if as_json:
            print_json(dice_json(text, result, roller.seed))
        else:
            print_template("dice.txt.j2", expression=text, roll=result)

    return chances if show_odds else once


def _table(table: TableRoller, roller: Roller, show_odds: bool, as_json: bool) -> Callable[[], None]:
    def chances() -> None:
        print_odds(table.table.id, table.chances(), as_json=as_json)

    def once() -> None:
        result = table.roll(roller)
        roller.finish()
        if as_json:
            print_json(table_roll_json(result, roller.seed))
        else:
            print_template("table-roll.txt.j2", result=result, dice=table.table.dice)

    return chances if show_odds else once
