"""`solo play`."""

import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO, TextIOWrapper
from pathlib import Path

import click

from solo.campaign import moves
from solo.campaign.campaign import Campaign
from solo.cli import typed
from solo.cli.campaign import found_campaign, last_played, recap, remember_played
from solo.cli.context import (
    campaign_folder,
    campaign_option,
    named_folder,
    rules_options,
)
from solo.cli.generating import Batch
from solo.cli.listener import Listener
from solo.cli.options import json_option, seed_option
from solo.cli.output import print_json, remark
from solo.cli.playing import opened, told
from solo.errors import SoloError
from solo.files import JOURNAL
from solo.render.campaign import event_views, reply
from solo.render.marks import unmarked
from solo.render.templates import render

QUITTING = ("quit", "exit")


@click.command()
@click.option("--freeform", is_flag=True, help="If this begins a campaign: with no prepared plot.")
@click.option("--plain", is_flag=True, help="No colour, status line or line editing; for a screen reader.")
@seed_option
@json_option
@campaign_option
@rules_options
def play(freeform: bool, plain: bool, seed: str | None, as_json: bool) -> None:
    """Play, in a shell. It resumes your campaign, or begins one.

    The campaign is the one named, or the one in this folder, or else the last that was played.

    \b
    Example:
      solo play
    """
    context, folder = click.get_current_context(), _folder()
    shell = context.obj = Listener(folder, plain=plain)
    if (folder / JOURNAL).exists():
        campaign = opened(Batch())
        remember_played(folder)
        if freeform or seed:
            remark("Note: this campaign has begun already. For another with --freeform or --seed, use `solo new DIR`.")
        shell.session = campaign.sessions + bool(campaign.state.in_session)
        opening = render("session.txt.j2", title=campaign.say("session", number=shell.session)) + recap(campaign)[0]
    else:
        campaign = draft = found_campaign(folder, Batch(seed), freeform=freeform)
        opening = told(event_views(draft, draft.events))
    if isinstance(sys.stdin, TextIOWrapper):
        # What is not UTF-8 is kept as it came, for `legible` to read.
        sys.stdin.reconfigure(encoding=None if sys.stdin.isatty() else "utf-8", errors="surrogateescape")
    if as_json:
        remark(f"Saved in {folder.resolve()}")
        _serve(shell, campaign, unmarked(opening))
    else:
        from solo.cli.prompting import Prompter

        Prompter(shell, campaign).play(opening)


def _folder() -> Path:
    if folder := named_folder() or campaign_folder():
        return folder
    try:
        last = Path(last_played().read_bytes().decode(errors="surrogateescape"))
    except OSError:
        last = None
    return last if last and (last / JOURNAL).exists() else last_played().with_name("campaign")


def _serve(shell: Listener, campaign: Campaign, opening: str) -> None:
    """One object at the start, and one for each line."""
    lines, sys.stdin = sys.stdin, StringIO()
    try:
        print_json(reply(campaign, opening))
        sys.stdout.flush()
        for line in iter(lines.readline, ""):
            said, error = StringIO(), None
            try:
                words = typed.words_of(typed.readable(line), moves.options(campaign), is_quoted=True) or ["status"]
                with redirect_stdout(said), redirect_stderr(said):
                    typed.run(["status"] if words[0] in QUITTING else words, shell)
            except (SoloError, click.ClickException, click.Abort) as refusal:
                error, words = (
                    refusal.format_message()
                    if isinstance(refusal, click.ClickException)
                    else str(refusal) or "Stopped.",
                    [""],
                )
            try:
                campaign = opened(Batch())
            except SoloError as refusal:
                error = str(refusal)
            print_json(
                reply(campaign, error) | {"error": error} if error else reply(campaign, said.getvalue(), shell.result)
            )
            sys.stdout.flush()
            if words[0] in QUITTING:
                break
    finally:
        sys.stdin = lines
