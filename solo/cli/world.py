"""`solo place`, `item`, `loot` and `job`."""

import click

from solo.cli.completion import completing
from solo.cli.generating import Batch, generator
from solo.cli.options import competence_option
from solo.rules.vocabulary import HIGHEST_IMPACT, Competence
from solo.story.jobs import make_job
from solo.story.places import kinds
from solo.story.scenes import make_place
from solo.story.things import make_item, make_loot

impact_option = click.option("--impact", type=click.IntRange(0, HIGHEST_IMPACT), metavar="N", help="What it is worth.")


@click.command()
@click.argument("kind", required=False, shell_complete=completing(kinds))
@generator
def place(batch: Batch, kind: str | None) -> None:
    """A shop, inn, street or wild spot, and what is going on there.

    KIND is shop, inn, street or wild, or something more exact, such as bridge, marsh, cellar or underground.

    \b
    Example:
      solo place inn
    """
    batch.print("place", lambda teller: make_place(teller, kind))


@click.command()
@click.option("--magic/--mundane", default=None, help="Only that sort.")
@impact_option
@generator
def item(batch: Batch, magic: bool | None, impact: int | None) -> None:
    """A mundane or magic thing, with its price.

    \b
    Example:
      solo item --magic --impact 3
    """
    batch.print("item", lambda teller: make_item(teller, magic=magic, impact=impact))


@click.command()
@competence_option
@impact_option
@click.option("--creature", is_flag=True, help="From a creature's nest, not a pocket.")
@generator
def loot(batch: Batch, competence: Competence | None, impact: int | None, creature: bool) -> None:
    """What a beaten foe carried. An abler foe has more; a capable one is assumed.

    \b
    Example:
      solo loot --competence expert
    """
    if competence and impact is not None:
        raise click.UsageError("--competence and --impact both say what the loot is worth. Keep one.")
    level = competence or Competence.CAPABLE
    batch.print("loot", lambda teller: make_loot(teller, level, impact=impact, creature=creature))


@click.command()
@impact_option
@generator
def job(batch: Batch, impact: int | None) -> None:
    """Who is hiring, for what, the pay and the catch.

    \b
    Example:
      solo job --impact 3
    """
    batch.print("job", lambda teller: make_job(teller, impact))
