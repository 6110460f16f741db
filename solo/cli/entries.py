"""`solo world` and `solo keep`."""

import click

from solo.campaign import world as entries
from solo.campaign.campaign import called
from solo.campaign.events import Entry, Sort
from solo.campaign.lines import Kind
from solo.cli.generating import Batch, in_campaign
from solo.cli.options import OneOf, Suggesting, Words, phrase_argument, pronouns_option
from solo.cli.playing import opened, play, show
from solo.render.campaign import entry_view
from solo.render.templates import render
from solo.tables.english import Pronouns

name_argument = click.argument("name", type=Words())


class World(Suggesting):
    """With no command of its own, it shows the world."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_bare = not args or (args[0].startswith("-") and args[0] != "--help")
        return super().parse_args(ctx, ["show", *args] if is_bare and not ctx.resilient_parsing else args)


@click.group(cls=World)
def world() -> None:
    """Keep people, places, things, factions, threads and clocks.

    Any word of a name will do for it.

    \b
    Examples, in a campaign:
      world add person Odile Brannock --pronouns she
      world note odile Owes the ferryman money.
      world retire odile --why dead
    """


@world.command("show")
@phrase_argument("name", required=False)
@click.option("--all", "everything", is_flag=True, help="With what has been retired.")
@in_campaign
def show_world(batch: Batch, name: str | None, everything: bool) -> None:
    """List the world, or one kind in it, or show one entry with its notes."""
    campaign = opened(batch)
    sort = next(
        (each for each in Sort if name and name.casefold() in (each, f"{each}s", "people" * (each is Sort.PERSON))),
        None,
    )
    ids = (
        [called(name, campaign.entry_names, "entry of the world")] if name and not sort else list(campaign.entry_names)
    )
    is_one = bool(name and not sort)
    views = [entry_view(id, campaign.entry(id)) for id in ids]
    views = [view for view in views if sort in (None, view["kind"]) and (everything or is_one or not view["retired"])]
    show(batch, campaign, render("world.txt.j2", entries=views, kinds=list(Sort), in_full=is_one), {"entries": views})


@world.command()
@click.argument("kind", type=OneOf(Sort))
@phrase_argument("name")
@pronouns_option
@click.option("--note", type=Words(), help="Something to remember about it.")
@click.option("--segments", type=click.IntRange(1, 100), metavar="N", help="Of a clock; 6 by default.")
@in_campaign
def add(batch: Batch, kind: Sort, name: str, pronouns: Pronouns | None, note: str | None, segments: int | None) -> None:
    """Add something."""
    entry = Entry(
        name, pronouns.spelled if pronouns else "", sort=kind, notes=(note,) if note else (), segments=segments or 0
    )
    play(batch, Kind.NOTE, lambda draft: entries.add(draft, entry))


@world.command()
@name_argument
@phrase_argument("text")
@in_campaign
def note(batch: Batch, name: str, text: str) -> None:
    """Add a note to an entry."""
    play(batch, Kind.NOTE, lambda draft: entries.annotate(draft, name, text))


@world.command()
@name_argument
@phrase_argument("new_name", required=False)
@pronouns_option
@in_campaign
def rename(batch: Batch, name: str, new_name: str | None, pronouns: Pronouns | None) -> None:
    """Change a name or pronouns, in all that solo has told of them too."""
    if not (new_name or pronouns):
        raise click.UsageError("Give a new name, or --pronouns.")
    play(batch, Kind.NOTE, lambda draft: entries.rename(draft, name, new_name, pronouns))


@world.command()
@phrase_argument("name")
@click.option("--why", type=Words(), help="Such as dead, sold or solved.")
@in_campaign
def retire(batch: Batch, name: str, why: str | None) -> None:
    """Take something out of the story, so that it never comes back by chance."""
    play(batch, Kind.NOTE, lambda draft: entries.retire(draft, name, why))


@world.command()
@phrase_argument("name")
@in_campaign
def restore(batch: Batch, name: str) -> None:
    """Bring back something that was retired."""
    play(batch, Kind.NOTE, lambda draft: entries.restore(draft, name))


@world.command()
@phrase_argument("name")
@click.option(
    "--by", "segments", type=click.IntRange(-100, 100), default=1, metavar="N", help="Segments; 1 by default."
)
@in_campaign
def tick(batch: Batch, name: str, segments: int) -> None:
    """Move a clock."""
    play(batch, Kind.NOTE, lambda draft: entries.tick(draft, name, segments))


@click.command()
@phrase_argument("part", required=False)
@click.option("--as", "sort", type=OneOf(Sort), help="Keep it as this kind.")
@click.option("--name", type=Words(), help="Keep it under this name.")
@in_campaign
def keep(batch: Batch, part: str | None, sort: Sort | None, name: str | None) -> None:
    """Keep the last generated result in the world, or one PART of it.

    \b
    Example, in a campaign, after `npc`:
      keep
    """
    play(batch, Kind.NOTE, lambda draft: entries.keep(draft, part, sort, name))
