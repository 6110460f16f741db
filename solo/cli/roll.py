"""`solo roll`."""

import re
import sys
from collections.abc import Callable
from pathlib import Path

import click

from solo.cli.completion import completing, table_ids
from solo.cli.context import campaign_options, encoding_option, include
from solo.cli.generating import Batch
from solo.cli.listener import publish
from solo.cli.options import count_option, dice_option, json_option, odds_option, seed_option, tables_option
from solo.cli.output import print_json, print_odds, print_template, remark
from solo.dice import rolling
from solo.dice.notation import EXAMPLES, Expression, looks_like_dice, parse
from solo.dice.odds import odds
from solo.dice.roller import Roller, ScriptedRoller
from solo.errors import SoloError, suggest
from solo.render import overrides
from solo.render.marks import printable, unmarked
from solo.render.rolls import View, dice_json, dice_line, labelled, table_roll_json
from solo.tables.drawing import Drawer
from solo.tables.lookup import as_file, table_to_roll
from solo.tables.rolling import TableRoller

LINES_AT_ONCE = 100
FROM_NOUGHT = ("d10-1", "d100-1")
# A roll's JSON object, and the template and variables that print it.
Thrown = tuple[View, str, View]


# Unknown options are let through so that `solo roll 2d6 -1` works. `_words` refuses the real ones.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("what", nargs=-1, required=True, shell_complete=completing(table_ids))
@click.option("--table", "wanted", metavar="NAME", help="Which of a file's tables.")
@encoding_option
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
    wanted: str | None,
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

    WHAT is dice, a table's id, or a file of tables: TOML, Markdown, text, CSV, Datasworn, Foundry or Tracery. A dash
    reads standard input.

    \b
    Examples:
      solo roll 4d6kh3
      solo roll "(2d6 + 3) * 10" --odds
      solo roll people.manners -n 3 --unique
    """
    if what[1:] and Path(what[0]).is_file() and not wanted and _words(what):
        what, wanted = what[:1], " ".join(what[1:])
    text = _words(what)
    if faces is not None and (show_odds or count > 1):
        raise click.UsageError("--dice gives the faces of one roll, so it cannot go with --odds or -n.")
    is_dice = looks_like_dice(text) and not ("." in text and as_file(text))
    if is_dice and (tags or facts or unique or wanted):
        raise click.UsageError("--table, --tag, --when and --unique are for tables, not for dice.")
    file = None if is_dice else as_file(text)
    batch = Batch(seed, count, as_json, packs)
    include(batch.library, file)
    expression, table = (parse(text), None) if is_dice else (None, table_to_roll(batch.library, text, file, wanted))
    if table and table.notes:
        batch.library.noted[table] = None
    if table and faces and table.dice in FROM_NOUGHT:
        remark(f"Warning: {table.id} counts from 0, so --dice takes one more than the row's number.")

    def table_roller(roller: Roller) -> TableRoller:
        assert table
        return TableRoller(Drawer(batch.library, roller.fork("rows")), table, tags, facts, unique=unique)

    def thrower(roller: Roller) -> Callable[[], Thrown]:
        return _dice(text, expression, roller) if expression is not None else _table(table_roller(roller), roller)

    if show_odds:
        chances = labelled(odds(expression)) if expression is not None else table_roller(Roller("")).chances()
        print_odds(table.id if table else text, chances, as_json=as_json, totals=is_dice)
    elif batch.is_logged:
        _log(batch, thrower, faces)
    elif count > 1 and not as_json and not sys.stdout.isatty() and not overrides.folders:
        roller = Roller(batch.seed)
        _stream(
            _dice_lines(text, expression, roller)
            if expression is not None
            else _table_lines(table_roller(roller), roller),
            count,
        )
        batch.show_seed()
    else:
        once = thrower(Roller(batch.seed) if faces is None else ScriptedRoller(faces, batch.seed))
        for _ in range(count):
            view, template, variables = once()
            publish(view)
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


def _stream(line: Callable[[], str], count: int) -> None:
    for done in range(0, count, LINES_AT_ONCE):
        sys.stdout.write("".join([line() for _ in range(min(LINES_AT_ONCE, count - done))]))


def _dice_lines(text: str, expression: Expression, roller: Roller) -> Callable[[], str]:
    shown = printable(text)
    return lambda: dice_line(shown, rolling.roll(expression, roller))


def _table_lines(table: TableRoller, roller: Roller) -> Callable[[], str]:
    """Just what table-roll.txt.j2 prints on a pipe."""

    def cleaned(text: str) -> str:
        return text if text.isprintable() else "\n".join(map(printable, text.splitlines()))

    def line() -> str:
        result = table.roll(roller)
        return cleaned(result.text) + (f"   [{table.table.dice} = {result.roll.total}]\n" if result.roll else "\n")

    draw = table.words_only
    return (lambda: cleaned(draw()) + "\n") if draw else line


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
