"""`solo roll`."""

import re
from collections.abc import Callable
from pathlib import Path

import click

from solo.cli.completion import completing, table_ids
from solo.cli.context import campaign_options
from solo.cli.generating import Batch
from solo.cli.options import count_option, dice_option, json_option, odds_option, seed_option, tables_option
from solo.cli.output import print_json, print_odds, print_template
from solo.dice import rolling
from solo.dice.notation import EXAMPLES, Expression, looks_like_dice, parse
from solo.dice.odds import odds
from solo.dice.roller import Roller, ScriptedRoller
from solo.errors import SoloError, suggest
from solo.render.marks import unmarked
from solo.render.rolls import View, dice_json, labelled, table_roll_json
from solo.tables.drawing import Drawer
from solo.tables.lookup import as_file, table_to_roll
from solo.tables.rolling import TableRoller

# A roll's JSON object, and the template and variables that print it.
Thrown = tuple[View, str, View]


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
@campaign_options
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
    batch = Batch(seed, count, as_json, (*packs, file) if file else packs)
    expression, table = (parse(text), None) if is_dice else (None, table_to_roll(batch.library, text, file))

    def table_roller(roller: Roller) -> TableRoller:
        assert table
        return TableRoller(Drawer(batch.library, roller.fork("rows")), table, tags, facts, unique=unique)

    def thrower(roller: Roller) -> Callable[[], Thrown]:
        return _dice(text, expression, roller) if expression else _table(table_roller(roller), roller)

    if show_odds:
        chances = labelled(odds(expression)) if expression else table_roller(Roller("")).chances()
        print_odds(table.id if table else text, chances, as_json=as_json, totals=is_dice)
    elif batch.is_logged:
        _log(batch, thrower, faces)
    else:
        once = thrower(Roller(batch.seed) if faces is None else ScriptedRoller(faces, batch.seed))
        for _ in range(count):
            view, template, variables = once()
            if as_json:
                print_json(view)
            else:
                print_template(template, **variables)
        if not (is_dice and faces is not None):
            batch.show_seed()


def _words(what: tuple[str, ...]) -> str:
    for word in what:
        if re.match(r"--[a-z]|-[a-ce-z]", word):
            options = [name for parameter in roll.params for name in parameter.opts if name.startswith("-")]
            mend = suggest(word.partition("=")[0], options)
            raise click.UsageError(f"There is no option '{word}'. {mend}")
    if not (text := " ".join(what).strip()):
        raise SoloError("There is nothing to roll.", EXAMPLES)
    return text


def _dice(text: str, expression: Expression, roller: Roller) -> Callable[[], Thrown]:
    def once() -> Thrown:
        result = rolling.roll(expression, roller)
        roller.finish()
        return dice_json(text, result, roller.seed), "dice.txt.j2", {"expression": text, "roll": result}

    return once


def _table(table: TableRoller, roller: Roller) -> Callable[[], Thrown]:
    def once() -> Thrown:
        result = table.roll(roller)
        roller.finish()
        return table_roll_json(result, roller.seed), "table-roll.txt.j2", {"result": result, "dice": table.table.dice}

    return once


def _log(batch: Batch, thrower: Callable[[Roller], Callable[[], Thrown]], faces: list[int] | None) -> None:
    from solo.campaign.draft import Draft
    from solo.cli.playing import log_card
    from solo.render.templates import render

    def move(draft: Draft) -> str:
        draft.result, template, variables = thrower(draft.dice)()
        marked, row = render(template, **variables), draft.result.get("table")
        mechanics = draft.say("rolled-on", text=row) if row else unmarked(marked).rstrip("\n")
        draft.log(
            "result", (draft.result["text"],) if row else (), mechanics, data={"generator": "roll", **draft.result}
        )
        return marked

    log_card(batch, move, faces)
