"""`solo quest` and `solo gm`."""

from pathlib import Path

import click

from solo.campaign.campaign import Campaign
from solo.campaign.draft import Draft
from solo.campaign.gm import quests, table
from solo.campaign.gm.case import Case
from solo.campaign.gm.master import Master
from solo.campaign.lines import Kind
from solo.cli.generating import Batch, in_campaign
from solo.cli.options import OneOf, Suggesting, phrase_argument
from solo.cli.playing import logged, opened, play, show
from solo.cli.saved import load_adventure
from solo.errors import SoloError
from solo.render.casebook import gm_variables
from solo.render.templates import render
from solo.story.adventure.model import Ending, Foundation, Length, Shape
from solo.story.adventure.outline import Wishes

# These may be made whatever choice is open.
ANY_TIME = "*"
spoilers_option = click.option("--spoilers", is_flag=True, help="Yes, show the secrets. A setting can say so for good.")


@click.group(cls=Suggesting)
def quest() -> None:
    """Begin, decline, pause, resume or abandon an adventure.

    \b
    Example, in a campaign:
      quest begin --length short --mystery
    """


@quest.command()
@click.option("--from", "saved", type=click.Path(path_type=Path, dir_okay=False), help="One that was saved as JSON.")
@click.option("--shape", type=OneOf(Shape), metavar="SHAPE", help="As for `solo adventure`.")
@click.option("--foundation", type=OneOf(Foundation), help="Begin with a request, or in the middle of a contest.")
@click.option("--length", type=OneOf(Length), help="About 4, 7 (the default) or 11 scenes.")
@click.option("--mystery/--no-mystery", default=None, help="Have suspects to tell apart, or not.")
@in_campaign
def begin(
    batch: Batch,
    saved: Path | None,
    shape: Shape | None,
    foundation: Foundation | None,
    length: Length | None,
    mystery: bool | None,
) -> None:
    """Begin an adventure, here and now."""

    def move(draft: Draft) -> None:
        wished = {
            "shape": shape,
            "foundation": foundation,
            "length": length,
            "mystery": mystery,
        }
        wishes = Wishes(shape, foundation, length or Length.STANDARD, None, mystery)
        quests.begin(draft, load_adventure(saved, wished) if saved else quests.next_adventure(draft, wishes))

    play(batch, Kind.MOVE, move)


@quest.command()
@in_campaign
def decline(batch: Batch) -> None:
    """Turn down an adventure that has only just been offered."""
    play(batch, Kind.MOVE, lambda draft: quests.leave(draft, declining=True), answers=ANY_TIME)


@quest.command()
@in_campaign
def pause(batch: Batch) -> None:
    """Set the adventure aside for freeform play. Its scheme waits."""
    play(batch, Kind.MOVE, quests.pause)


@quest.command()
@in_campaign
def resume(batch: Batch) -> None:
    """Take it up again."""
    play(batch, Kind.MOVE, quests.resume)


@quest.command()
@in_campaign
def abandon(batch: Batch) -> None:
    """Give it up. It keeps its secrets, and becomes a loose end."""
    play(batch, Kind.MOVE, lambda draft: quests.leave(draft, declining=False), answers=ANY_TIME)


@click.group(cls=Suggesting)
def gm() -> None:
    """Run an adventure at the table, with its secrets open.

    \b
    Examples, after `solo new DIR --adventure FILE --spoilers`:
      gm show
      gm jump 4
      gm found 3 B
    """


def _allowed(campaign: Campaign, spoilers: bool) -> None:
    if not (spoilers or campaign.settings.spoilers):
        raise SoloError(
            "This would show the adventure's secrets.", "Add --spoilers, or say `solo settings spoilers on`."
        )


def _page(batch: Batch, campaign: Campaign, word: str | None) -> None:
    case = Case(campaign)
    variables = gm_variables(case, table.part_called(case, word))
    show(batch, campaign, render("gm.txt.j2", **variables), variables["part"])


@gm.command("show")
@phrase_argument("part", required=False)
@spoilers_option
@in_campaign
def show_part(batch: Batch, part: str | None, spoilers: bool) -> None:
    """This scene, or one by number or title, or a person by name or role."""
    _allowed(campaign := opened(batch), spoilers)
    _page(batch, campaign, part)


@gm.command()
@phrase_argument("scene")
@spoilers_option
@in_campaign
def jump(batch: Batch, scene: str, spoilers: bool) -> None:
    """Go to any scene, by its number or title."""

    def move(draft: Draft) -> None:
        _allowed(draft, spoilers)
        table.jump(Master.at_work(draft), scene)

    _page(batch, logged(batch, Kind.MOVE, move, answers=ANY_TIME), None)


@gm.command()
@click.argument("what", nargs=-1)
@spoilers_option
@in_campaign
def found(batch: Batch, what: tuple[str, ...], spoilers: bool) -> None:
    """Mark evidence by number, secrets by letter, or else all of this scene."""

    def move(draft: Draft) -> None:
        _allowed(draft, spoilers)
        table.mark_found(Master.at_work(draft), [word for words in what for word in words.replace(",", " ").split()])

    play(batch, Kind.NOTE, move)


@gm.command()
@click.argument("ending", type=OneOf(Ending))
@spoilers_option
@in_campaign
def end(batch: Batch, ending: Ending, spoilers: bool) -> None:
    """End the adventure in this way."""

    def move(draft: Draft) -> None:
        _allowed(draft, spoilers)
        quests.end(Master.at_work(draft), ending)

    play(batch, Kind.MOVE, move, answers=ANY_TIME)
