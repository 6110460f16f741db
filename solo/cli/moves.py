"""The moves of a story, from `solo next` and `try` to `accuse` and `decide`, and the `casebook`."""

import click

from solo.campaign import moves, scenes
from solo.campaign.draft import Draft
from solo.campaign.gm import efforts, going, talking
from solo.campaign.gm.case import Case
from solo.campaign.gm.master import Master
from solo.campaign.lines import Kind
from solo.cli.generating import Batch, in_campaign
from solo.cli.options import OneOf, Words, actor_option, dice_option, phrase_argument, setting_option
from solo.cli.playing import opened, play, show
from solo.render.casebook import casebook as casebook_view
from solo.render.templates import render
from solo.rules.vocabulary import skill_named
from solo.story.storyteller import Setting


@click.command("next")
@phrase_argument("scene")
@setting_option(default=None)
@dice_option
@in_campaign
def next_(batch: Batch, scene: str, setting: Setting | None, faces: list[int] | None) -> None:
    """Propose the next scene. It goes as expected, altered or interrupted.

    \b
    Example, in a campaign:
      next Breakfast with the ferryman
    """
    play(batch, Kind.MOVE, lambda draft: scenes.propose(draft, scene, setting), faces)


@click.command("try")
@phrase_argument("action", required=False)
@click.option("--skill", type=Words(), help="The skill of an action of your own.")
@click.option(
    "--bonus", type=click.IntRange(-2, 2), default=0, metavar="N", help="For good circumstances or, if negative, bad."
)
@click.option("--unseen", is_flag=True, help="Slip past, in the way that a clue has shown.")
@actor_option
@dice_option
@in_campaign
def try_(
    batch: Batch,
    action: str | None,
    skill: str | None,
    bonus: int,
    unseen: bool,
    named: tuple[str, ...],
    faces: list[int] | None,
) -> None:
    """Take an approach by its number, or an action of your own.

    On a journey, ACTION is one of the two skills.

    \b
    Examples, in a campaign:
      try 2
      try bribe the ferryman --skill bargain
    """

    def move(draft: Draft) -> None:
        if unseen:
            moves.check_turn(draft, "")
            efforts.slip_past(Master.at_work(draft))
        else:
            moves.attempt(draft, action, skill_named(skill) if skill else None, draft.acting(named), bonus)

    play(batch, Kind.MOVE, move, faces, answers="try")


@click.command()
@click.argument("choice", required=False, type=OneOf(("set-up", "leverage")))
@actor_option
@in_campaign
def clue(batch: Batch, choice: str | None, named: tuple[str, ...]) -> None:
    """Spend a clue on this scene's benefit.

    \b
    Example, in a campaign:
      clue
    """

    def move(draft: Draft) -> None:
        holders = [id for id, hero in draft.party.items() if not named and draft.game.momentum(hero).clues]
        moves.spend_clue(draft, (holders or draft.acting(named))[0], choice)

    play(batch, Kind.MOVE, move)


@click.command()
@phrase_argument("person", required=False)
@click.option(
    "--about",
    type=click.IntRange(1, 999),
    metavar="N",
    help="Put this evidence to them, by its number in the casebook.",
)
@actor_option
@dice_option
@in_campaign
def talk(batch: Batch, person: str | None, about: int | None, named: tuple[str, ...], faces: list[int] | None) -> None:
    """Talk to someone who is here.

    In the finale, there is time to put one piece of evidence to the culprit.

    \b
    Example, in an adventure:
      talk odile --about 2
    """

    def move(draft: Draft) -> None:
        master = Master.at_work(draft)
        if about:
            talking.put(master, person, about, draft.acting(named))
        else:
            talking.talk(master, person, draft.acting(named))

    play(batch, Kind.MOVE, move, faces)


@click.command()
@actor_option
@dice_option
@in_campaign
def search(batch: Batch, named: tuple[str, ...], faces: list[int] | None) -> None:
    """Search this place.

    \b
    Example, in an adventure:
      search
    """
    play(batch, Kind.MOVE, lambda draft: efforts.search(Master.at_work(draft), draft.acting(named)), faces)


@click.command()
@phrase_argument("place")
@in_campaign
def go(batch: Batch, place: str) -> None:
    """Follow a lead to a place, or go back to one.

    \b
    Example, in an adventure:
      go ropewalk
    """
    play(batch, Kind.MOVE, lambda draft: going.go(Master.at_work(draft), place))


@click.command()
@phrase_argument("person")
@in_campaign
def accuse(batch: Batch, person: str) -> None:
    """Name the one behind it all.

    The right name leads straight to the finale. A wrong one has a price.

    \b
    Example, in an adventure:
      accuse odile
    """
    play(batch, Kind.MOVE, lambda draft: going.accuse(Master.at_work(draft), person))


@click.command()
@in_campaign
def confront(batch: Batch) -> None:
    """Go to the finale.

    \b
    Example, in an adventure:
      confront
    """
    play(batch, Kind.MOVE, lambda draft: going.confront(Master.at_work(draft)))


@click.command()
@phrase_argument("answer", required=False)
@in_campaign
def decide(batch: Batch, answer: str | None) -> None:
    """Answer an adventure's hard choice, in your own words.

    \b
    Example, at the end of an adventure:
      decide I let the lender whistle for it.
    """
    play(batch, Kind.MOVE, lambda draft: efforts.decide(draft, answer), answers="decide")


@click.command()
@in_campaign
def casebook(batch: Batch) -> None:
    """The people met, the evidence, the leads and a map.

    \b
    Example, in an adventure:
      casebook
    """
    campaign = opened(batch)
    view = casebook_view(Case(campaign))
    show(batch, campaign, render("casebook.txt.j2", case=view), view)
