"""`solo log`, `revise`, `strike` and `chapter`."""

import sys
from collections import deque
from collections.abc import Iterable
from itertools import groupby

import click

from solo.campaign import passages as story
from solo.campaign.draft import Draft
from solo.campaign.lines import Kind
from solo.campaign.passages import Passage
from solo.cli.generating import Batch, in_campaign
from solo.cli.options import phrase_argument
from solo.cli.output import page_marked, print_json, remark
from solo.cli.playing import journal_of, logged, opened, show, told
from solo.errors import SoloError
from solo.render.campaign import event_view
from solo.render.results import View
from solo.render.templates import render

USUAL_LOG = 20
PASSAGE = click.IntRange(min=1)


@click.command()
@phrase_argument("words", required=False)
@click.option("--last", type=click.IntRange(min=1), metavar="N", help="Only the last N commands; 20 by default.")
@click.option("--all", "everything", is_flag=True, help="From the very beginning.")
@click.option("--session", type=click.IntRange(min=1), metavar="N", help="All of this session.")
@in_campaign
def log(batch: Batch, words: str | None, last: int | None, everything: bool, session: int | None) -> None:
    """Read back the story, or the parts of it with these WORDS.

    Each passage has a number, for `revise`, `strike` and `chapter`. A long log is shown a page at a time.

    \b
    Examples, in a campaign:
      log --last 5
      log ferryman
    """
    campaign, wanted = opened(batch), (words or "").casefold()

    def views(held: list[Passage]) -> list[View]:
        each = (
            event_view(campaign, passage.event) | {"passage": passage.number}
            for passage in held
            if passage.event.story or passage.event.mechanics
        )
        return [
            view
            for view in each
            if wanted in f"{view['speaker'] or ''}\n{view['story']}\n{view['mechanics']}".casefold()
        ]

    every = (each for each in story.passages(campaign, journal_of(batch)) if session in (None, each.session))
    commands: Iterable[list[Passage]] = (
        list(held) for _, held in groupby(every, key=lambda each: each.key.rpartition(".")[0])
    )
    commands = (
        held for held in commands if (views(held) if wanted else any(e.event.story or e.event.mechanics for e in held))
    )
    most = last or (None if everything or wanted or session else USUAL_LOG)
    found = deque(commands, most)
    for held in found if batch.as_json else ():
        print_json(
            {"id": held[0].key.rpartition(".")[0], "at": held[0].at, "command": held[0].command, "events": views(held)}
        )
    if not batch.as_json:
        page_marked("\n".join(told(views(held)) for held in found)) if found else remark(
            "The journal has nothing like that."
        )


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("passage", type=PASSAGE)
@click.argument("text", nargs=-1)
@in_campaign
def revise(batch: Batch, passage: int, text: tuple[str, ...]) -> None:
    """Give a passage new words. `solo log` shows its number.

    With no TEXT, it is opened in your editor or, on a pipe, read from standard input.

    \b
    Example, in a campaign:
      revise 12 The rain has not stopped since Monday.
    """
    campaign = opened(batch)
    found, written = story.passage_numbered(campaign, journal_of(batch), passage), " ".join(text)
    if not text:
        old = campaign.told(found.event.story, found.event.names)
        written = (click.edit(old, extension=".md") or "") if sys.stdin.isatty() else sys.stdin.read()
    if not (written := written.replace("\r\n", "\n").strip()):
        raise SoloError("There are no new words.", "Give some. To take the passage out, use `solo strike`.")
    _revised(batch, found, written)


@click.command()
@click.argument("passage", type=PASSAGE, required=False)
@in_campaign
def strike(batch: Batch, passage: int | None) -> None:
    """Strike a passage out of the story: by its number, or else the last that you wrote.

    \b
    Example, in a campaign:
      strike 12
    """
    _revised(batch, story.passage_numbered(opened(batch), journal_of(batch), passage), "")


def _revised(batch: Batch, passage: Passage, text: str) -> None:
    draft = logged(batch, Kind.NOTE, lambda draft: story.revise(draft, passage, text))
    old = draft.told(passage.event.story, passage.event.names)
    show(batch, draft, render("revised.txt.j2", number=passage.number, old=old, new=text))


@click.command()
@phrase_argument("title")
@click.option("--before", type=PASSAGE, metavar="N", help="Begin it before this passage, not here.")
@in_campaign
def chapter(batch: Batch, title: str, before: int | None) -> None:
    """Begin a chapter, with a title.

    \b
    Example, in a campaign:
      chapter The Long Way Round
    """
    passage = story.passage_numbered(opened(batch), journal_of(batch), before) if before else None

    def move(draft: Draft) -> None:
        story.mark_chapter(draft, title, passage)

    show(batch, logged(batch, Kind.NOTE, move), render("session.txt.j2", title=title))
