"""Building a rulebook's commands from what it declares, and running them."""

import keyword
import re
from functools import reduce
from pathlib import Path
from typing import Any

import click

from solo.cli.context import campaign_options
from solo.cli.generating import Batch
from solo.cli.options import (
    OneOf,
    Words,
    count_option,
    dice_option,
    json_option,
    odds_option,
    phrase_argument,
    seed_option,
    tables_option,
)
from solo.rules.commands import Actors, Command, Kind, Parameter


def built(command: Command) -> click.Command:
    def callback(seed: str | None, as_json: bool, packs: tuple[Path, ...], count: int = 1, **given: Any) -> None:
        from solo.cli.reporting import run_command

        for each in command.parameters:
            if each.replaces_hero and given[python_name(each)] is not None and given.get("named"):
                raise click.UsageError(f"--{each.name} stands in for a hero. Leave out either it or --hero.")
        run_command(Batch(seed, count, as_json, packs), command, given)

    shared = [campaign_options, json_option, tables_option, seed_option]
    shared += [count_option] * command.repeats + [dice_option] * command.rolls + [odds_option] * command.odds
    if command.actors is not Actors.NONE:
        several = " Repeatable." * (command.actors in (Actors.ANY, Actors.PARTY))
        help = f"Who acts: a sheet, or in a campaign a name.{several}"
        shared.append(click.option("--hero", "named", multiple=True, metavar="HERO", help=help))
        if not command.looks:
            shared.append(click.option("--save", is_flag=True, help="Write the changes to the hero's sheet."))
    run = reduce(
        lambda inner, decorate: decorate(inner), (*shared, *map(_declared, reversed(command.parameters))), callback
    )
    return click.command(command.name, help=re.sub(r"(?m)^(?=Examples?\b)", "\b\n", command.help))(run)


def python_name(parameter: Parameter) -> str:
    return parameter.name.replace("-", "_") + "_" * keyword.iskeyword(parameter.name)


def _declared(parameter: Parameter) -> Any:
    if parameter.kind is Kind.WORDS:
        return phrase_argument(python_name(parameter), required=parameter.required, words=parameter.choices)
    traits: dict[Kind, dict[str, Any]] = {
        Kind.FLAG: {"is_flag": True},
        Kind.NUMBER: {"type": click.IntRange(parameter.low, parameter.high), "metavar": "N"},
        Kind.CHOICE: {"type": OneOf(parameter.choices)},
    }
    return click.option(
        f"--{parameter.name}",
        python_name(parameter),
        help=parameter.help,
        multiple=parameter.repeats,
        **({} if parameter.default is None else {"default": parameter.default}),
        **traits.get(parameter.kind, {"type": Words()}),
    )
