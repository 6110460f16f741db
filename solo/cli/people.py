"""`solo npc` and `solo name`."""

from dataclasses import fields
from typing import Any

import click

from solo.cli.completion import completing
from solo.cli.generating import Batch, generator
from solo.cli.options import OneOf, Words, competence_option, pronouns_option, setting_option
from solo.cli.output import remark
from solo.errors import nearest
from solo.story.names import traditions
from solo.story.npcs import Fixed, make_name, make_npc, trade_names
from solo.story.people import Age
from solo.story.places import kinds

FOR_CREATURES = ("name", "competence", "setting", "want")
tradition_option = click.option(
    "--tradition",
    type=str.casefold,
    metavar="NAME",
    shell_complete=completing(traditions),
    help="Of the name: river, hill, coast or wayfarer.",
)


@click.command()
@click.option("--name", type=Words(), help="Their name.")
@pronouns_option
@tradition_option
@click.option("--trade", type=Words(), shell_complete=completing(trade_names), help="Any trade, such as smith.")
@click.option("--age", type=OneOf(Age))
@competence_option
@setting_option(default=None)
@click.option("--look", type=Words(), help="What they look like.")
@click.option("--manner", type=Words(), help="How they talk.")
@click.option("--says", type=Words(), help="A line of theirs.")
@click.option("--want", type=Words(), help="What they want now.")
@click.option("--secret", type=Words(), help="What they hide.")
@click.option("--place", type=Words(), shell_complete=completing(kinds), help="The place, or kind, that they point to.")
@click.option("--creature", is_flag=True, help="Not a person, but a creature.")
@generator
def npc(batch: Batch, creature: bool, **chosen: Any) -> None:
    """A person, or a creature. Fix any part, and the rest fits it.

    \b
    Examples:
      solo npc --trade smith --pronouns they
      solo npc --creature --in wilds
    """
    fixed = Fixed(**chosen)
    if creature:
        from solo.story.creatures import make_creature

        if extra := [
            f"--{field.name}" for field in fields(fixed) if chosen[field.name] and field.name not in FOR_CREATURES
        ]:
            raise click.UsageError(
                f"A creature has no {', '.join(extra)}. It takes --name, --competence, --in and --want."
            )
        batch.print("creature", lambda teller: make_creature(teller, fixed))
        return
    # Any trade is allowed, so a near miss is pointed out rather than refused: a banker is no mistyped baker.
    known = trade_names(batch.library) if fixed.trade else {}
    if fixed.trade and fixed.trade.casefold() not in known and (meant := nearest(fixed.trade, known, cutoff=0.75)):
        remark(f"Note: the tables know nothing of '{fixed.trade}'. Did you mean '{meant}'?")
    batch.print("npc", lambda teller: make_npc(teller, fixed))


@click.command()
@pronouns_option
@tradition_option
@generator
def name(batch: Batch, **chosen: Any) -> None:
    """A name, with pronouns.

    \b
    Example:
      solo name -n 5 --tradition hill
    """
    batch.print("name", lambda teller: make_name(teller, Fixed(**chosen)), spaced=False)
