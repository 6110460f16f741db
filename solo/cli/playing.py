"""Running a command in a campaign: lock, read, act, write, and only then print."""

import shlex
from collections.abc import Callable, Sequence
from typing import Any

import click

from solo.campaign import moves, party
from solo.campaign.campaign import Campaign
from solo.campaign.draft import Draft
from solo.campaign.journal import Journal
from solo.campaign.keeping import offer_to_keep
from solo.campaign.lines import Data, Kind, new_line
from solo.campaign.state import State
from solo.cli.context import chosen_rules
from solo.cli.generating import Batch, Play
from solo.cli.listener import Listener, listener, publish
from solo.cli.output import print_json, print_marked, remark
from solo.errors import SoloError
from solo.render.campaign import event_views, reply
from solo.render.marks import Marked, unmarked
from solo.render.reports import describe
from solo.render.results import View, result_view
from solo.render.templates import render
from solo.rules.game import Game, Hero, Report

LONGEST_COMMAND = 200
# The marked form of what has been logged as plain text, so that it can be shown with its styles.
_marked: dict[str, str] = {}


def journal_of(batch: Batch) -> Journal:
    if batch.folder is None:
        mend = "Begin one with `solo play` or `solo new DIR`. Then work in its folder, or give --campaign DIR."
        raise SoloError("There is no campaign here.", mend)
    chosen_rules(batch.folder)
    return Journal(batch.folder, remark)


def opened(batch: Batch) -> Campaign:
    """Only to read."""
    return _heeded(Campaign(journal_of(batch).state(), batch.library))


def rehearsal(batch: Batch) -> Draft:
    """For results that draw on the campaign, and are not logged."""
    return Draft(journal_of(batch).state(), batch.library, Kind.SIDE, described, seed=batch.seed)


def _heeded(campaign: Campaign) -> Campaign:
    click.get_current_context().meta["plain"] = campaign.settings.plain
    return campaign


def described(game: Game, report: Report, before: Sequence[Hero]) -> tuple[Data, str]:
    view, marked = describe(game, report, before)
    _marked[view["text"]] = marked
    return view, view["text"]


def logged(
    batch: Batch, kind: Kind, move: Callable[[Draft], object], faces: list[int] | None = None, answers: str = ""
) -> Draft:
    """Nothing is written if the move is refused. Only a move that `answers` an open choice can be made during one."""
    journal, shell = journal_of(batch), listener()
    if faces is None and shell:
        faces = shell.faces
    _marked.clear()
    with journal.locked():
        state = journal.state()
        draft = Draft(state, batch.library, kind, described, faces=faces, seed=batch.given_seed)
        if kind is Kind.MOVE and answers != "*":
            moves.check_turn(draft, answers)
        command = typed_command()
        is_own = bool(shell and shell.folder == journal.folder)
        opening = _session_opened(state, batch) if shell and is_own and _is_due(shell, draft, command) else []
        move(draft)
        journal.append(line := new_line(state.lines + 1, kind, command, events=[*opening, *draft.finish()]))
    state.lines += 1
    state.count(line)
    if shell and is_own:
        shell.session, shell.has_moved = min(shell.session, draft.sessions), kind is Kind.MOVE
    _heeded(draft)
    return draft


def _is_due(shell: Listener, campaign: Campaign, command: str) -> bool:
    return campaign.sessions < shell.session and command.split(" ")[0] != "session"


def _session_opened(state: State, batch: Batch) -> list[Data]:
    """In a draft of its own, so that the command's dice fall as they would outside the shell."""
    party.begin_session(draft := Draft(state, batch.library, Kind.NOTE, described))
    return draft.finish()


def typed_command() -> str:
    """As it was typed, but for where the campaign is and how to print."""
    words, kept = iter(click.get_current_context().meta["words"]), []
    for word in words:
        if word in ("--campaign", "--tables"):
            next(words, None)
        elif word != "--json" and not word.startswith(("--campaign=", "--tables=")):
            kept.append(word)
    text = shlex.join(kept)
    return text if len(text) <= LONGEST_COMMAND else f"{text[:LONGEST_COMMAND]}…"


def told(views: Sequence[View]) -> str:
    """Events, as marked lines."""
    styled = [view | {"marked": Marked(_marked.get(view["mechanics"], "").rstrip("\n"))} for view in views]
    return render("events.txt.j2", events=styled)


def play(
    batch: Batch, kind: Kind, move: Callable[[Draft], object], faces: list[int] | None = None, answers: str = ""
) -> None:
    draft = logged(batch, kind, move, faces, answers)
    show(batch, draft, told(event_views(draft, draft.events)), draft.result, offering=kind is Kind.MOVE)


def show(batch: Batch, campaign: Campaign, marked: str, result: View | None = None, *, offering: bool = False) -> None:
    """The shell offers the next moves itself, by number. Outside it they come with their commands."""
    publish(result)
    if batch.as_json:
        print_json(reply(campaign, unmarked(marked), result))
        return
    print_marked(marked)
    if shell := listener():
        shell.has_moved = offering
    elif offering and (campaign.pending or campaign.is_on_adventure):
        print_options(campaign, with_commands=True)


def print_options(campaign: Campaign, *, with_commands: bool = False) -> None:
    question = campaign.pending.question if campaign.pending else ""
    print_marked(
        "\n" + render("options.txt.j2", question=question, options=moves.options(campaign), with_commands=with_commands)
    )


def show_result(batch: Batch, draft: Draft, marked: str, *, offering: bool = False) -> None:
    """For a command that has a JSON object of its own outside a campaign too. What followed from it is in `events`."""
    if batch.as_json:
        print_json({**(draft.result or {}), "events": event_views(draft, draft.events)})
    else:
        show(batch, draft, marked, draft.result, offering=offering)


def log_card(batch: Batch, move: Callable[[Draft], str], faces: list[int] | None, then: Play | None = None) -> None:
    """A side roll, whose `move` logs one event of the kind `result` or `oracle` and gives the marked lines for it."""
    card: list[Any] = []

    def both(draft: Draft) -> None:
        card.extend((move(draft), draft.events[-1]))
        if then:
            then(draft)

    draft = logged(batch, Kind.SIDE, both, faces)
    index = next(index for index, event in enumerate(draft.events) if event is card[1])
    before, after = (told(event_views(draft, events)) for events in (draft.events[:index], draft.events[index + 1 :]))
    show_result(batch, draft, before + card[0] + "\n" * bool(after) + after)


def log_result(batch: Batch, name: str, make: Play, faces: list[int] | None, then: Play | None, shared: View) -> None:
    """A generator's, which the template of this `name` prints."""

    def move(draft: Draft) -> str:
        result = make(draft)
        draft.result = view = {**result_view(result, draft.teller.referents), "seed": draft.seed, **shared}
        marked = render(f"{name}.txt.j2", result=view)
        story = result.text if isinstance(result.text, tuple) else (result.text,)
        offer_to_keep(draft, name, view)
        kind = "oracle" if name == "ask" else "result"
        draft.log(kind, story, unmarked(marked).partition("\n")[2].rstrip("\n"), data={"generator": name, **view})
        return marked

    log_card(batch, move, faces, then)
