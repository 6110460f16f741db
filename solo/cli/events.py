"""`solo scene`, `journey`, `complication`, `nudge` and `countdown`."""

from typing import TYPE_CHECKING

import click

from solo.cli.completion import completing
from solo.cli.generating import Batch, generator
from solo.cli.options import OneOf, Words, dice_option, pronouns_option, setting_option
from solo.story.complications import Countdown, draw_complication, step_countdown
from solo.story.journeys import make_journey
from solo.story.nudges import make_nudge
from solo.story.places import kinds
from solo.story.scenes import make_scene
from solo.story.setting import is_pointed
from solo.story.storyteller import Setting, Storyteller
from solo.tables.english import Pronouns

if TYPE_CHECKING:
    from solo.campaign.draft import Draft

MOST_LEGS = 50


@click.command()
@click.argument("kind", required=False, shell_complete=completing(kinds))
@dice_option
@generator
def scene(batch: Batch, kind: str | None, faces: list[int] | None) -> None:
    """A place, its people, what is going on, and ways in.

    KIND is a kind of place, as for `solo place`. The d12 for the scene's clue benefit can be given with --dice.

    \b
    Example:
      solo scene market
    """

    def play(draft: "Draft") -> object:
        from solo.campaign import scenes

        return scenes.scene(draft, kind)

    batch.print("scene", lambda teller: make_scene(teller, kind), faces, play=play)


@click.command()
@click.option(
    "--in",
    "setting",
    type=OneOf([Setting.TOWN, Setting.WILDS]),
    help="Where; town, or where a campaign is, by default.",
)
@click.option("--legs", type=click.IntRange(1, MOST_LEGS), default=1, metavar="N", help="How many events.")
@click.option(
    "--markers", type=click.IntRange(min=0), metavar="N", help="Step the countdown on each leg, from N markers."
)
@generator
def journey(batch: Batch, setting: Setting | None, legs: int, markers: int | None) -> None:
    """What happens on the way, what it costs, and a check.

    \b
    Example:
      solo journey --in wilds --legs 3
    """
    if batch.is_logged and not is_pointed(batch.library, "journeys"):
        from solo.cli.wayfaring import travel

        if travel(batch, setting, legs, markers):
            return
    batch.print("journey", lambda teller: make_journey(teller, setting or Setting.TOWN, legs, markers))


@click.command()
@setting_option(default=None)
@generator
def complication(batch: Batch, setting: Setting | None) -> None:
    """Something that makes it all harder, and more fun.

    \b
    Example:
      solo complication --in underground
    """

    def play(draft: "Draft") -> object:
        from solo.campaign import returning

        return returning.complication(draft, setting or draft.setting)

    batch.print("complication", lambda teller: draw_complication(teller.drawer, setting or Setting.TOWN), play=play)


@click.command()
@click.option("--name", type=Words(), help="Who does it. Without this, someone new.")
@pronouns_option
@click.option("--flashback/--now", default=None, help="Only that sort.")
@generator
def nudge(batch: Batch, name: str | None, pronouns: Pronouns | None, flashback: bool | None) -> None:
    """How someone gets a stalled story moving.

    \b
    Example:
      solo nudge --name Odile --pronouns she --flashback
    """

    def play(draft: "Draft") -> object:
        from solo.campaign import scenes

        return scenes.nudge(draft, name, pronouns, flashback)

    batch.print("nudge", lambda teller: make_nudge(teller, name, pronouns, flashback), play=play)


@click.command()
@click.option(
    "--markers", type=click.IntRange(min=0), metavar="N", help="How many there are already; in a campaign, its own."
)
@setting_option(default=None)
@dice_option
@generator
def countdown(batch: Batch, markers: int | None, setting: Setting | None, faces: list[int] | None) -> None:
    """Add a marker, and see if a complication comes.

    Do this for each journey, and whenever the heroes take time to prepare. With -n, each step follows the last.

    \b
    Example:
      solo countdown --markers 2
    """
    if batch.is_logged:
        from solo.cli.wayfaring import count_down

        count_down(batch, markers, setting, faces)
        return

    def step(teller: Storyteller) -> Countdown:
        nonlocal markers
        result = step_countdown(teller, markers or 0, setting or Setting.TOWN)
        markers = result.markers
        return result

    batch.print("countdown", step, faces)
