"""`solo ask` and `solo muse`."""

import sys
from typing import TYPE_CHECKING

import click

from solo.cli.completion import completing
from solo.cli.generating import Batch, generator
from solo.cli.options import actor_option, dice_option, odds_option, setting_option
from solo.cli.output import print_odds, remark
from solo.story.muse import spark, subjects
from solo.story.oracle import Answer, HowFar, HowMany, Likelihood, Question, Which, fate_check, percent_check
from solo.story.storyteller import Setting, Storyteller

if TYPE_CHECKING:
    from solo.campaign.draft import Draft

USUALLY_EXPECTED = 4
OPEN_QUESTIONS = ("who", "what", "where", "when", "which", "why", "how")


def read_percent(ctx: click.Context, option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    digits = text.strip().removesuffix("%").strip()
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 3 and int(digits) <= 100):
        raise click.BadParameter("Give a whole percentage from 0 to 100, like 30.")
    return int(digits)


@click.command()
@click.argument("question", nargs=-1)
@click.option("--likely", is_flag=True, help="Yes is likely. With neither flag, it is balanced.")
@click.option("--unlikely", is_flag=True, help="Yes is unlikely.")
@click.option("--set-up", is_flag=True, help="The hero is set up well: one more die.")
@click.option("--leverage", is_flag=True, help="The hero has leverage: one more die.")
@click.option("--chance", metavar="PERCENT", callback=read_percent, help="Any other chance of a yes.")
@click.option("--twist", is_flag=True, help="Always add a concrete 'but' or 'and'.")
@click.option("--how-many", is_flag=True, help="Answer with a number. A question that begins so needs no flag.")
@click.option("--about", type=click.IntRange(2, 10**9), metavar="N", help="For how many: the number expected (4).")
@click.option("--how-far", is_flag=True, help="Answer with a distance. A question that begins so needs no flag.")
@setting_option(default=None)
@click.option("--pick", "picks", multiple=True, metavar="A,B,...", help="Choose among these. Repeatable.")
@actor_option
@odds_option
@dice_option
@generator
def ask(
    batch: Batch,
    question: tuple[str, ...],
    likely: bool,
    unlikely: bool,
    set_up: bool,
    leverage: bool,
    chance: int | None,
    twist: bool,
    how_many: bool,
    about: int | None,
    how_far: bool,
    setting: Setting | None,
    picks: tuple[str, ...],
    named: tuple[str, ...],
    show_odds: bool,
    faces: list[int] | None,
) -> None:
    """Ask the oracle: yes or no, how many, how far, or which.

    The question needs no quotes. If your shell trips on ? or ', leave the question out and you will be asked for it.

    \b
    Examples:
      solo ask is the door locked --likely --twist
      solo ask how many guards --about 6
      solo ask who opens it --pick "the cook, the dog, nobody"
    """
    if likely and unlikely:
        raise click.UsageError("A yes cannot be both --likely and --unlikely. Keep one.")
    if show_odds and faces is not None:
        raise click.UsageError("--odds rolls nothing, so it cannot go with --dice.")
    asked = " ".join(question).strip()
    if not asked and not (show_odds or picks or batch.as_json):
        asked = _typed_question()
    opening = " ".join(asked.casefold().split()[:2]).rstrip("?")
    how_many = how_many or about is not None or (opening == "how many" and not picks)
    how_far = how_far or (opening == "how far" and not picks)
    kinds = {
        "a fate check (--likely, --unlikely, --set-up, --leverage)": likely or unlikely or set_up or leverage,
        "--chance": chance is not None,
        "how many": how_many,
        "how far": how_far,
        "--pick": bool(picks),
    }
    given = [kind for kind, is_given in kinds.items() if is_given]
    if len(given) > 1:
        raise click.UsageError(f"These ask different questions: {'; '.join(given)}. Keep one.")
    if setting and not how_far:
        raise click.UsageError("--in sets the scale of a distance, so it goes only with how far.")
    if not (picks or how_many or how_far or batch.as_json) and opening.partition(" ")[0] in OPEN_QUESTIONS:
        remark("Note: this gets a yes or a no. For more, try --pick, --how-many or `solo muse`.")
    if twist and (picks or how_many or how_far):
        raise click.UsageError("--twist goes only with a question that is answered yes or no.")
    alternatives = _alternatives(picks) if picks else []

    def posed(teller: Storyteller, draft: "Draft | None" = None) -> Question:
        """In a campaign, the hero's being set up well and leverage count by themselves."""
        if picks or how_many:
            return Which(alternatives) if picks else HowMany(about or USUALLY_EXPECTED)
        if how_far:
            return HowFar(setting or (draft.setting if draft else Setting.TOWN))
        if chance is not None:
            return percent_check(chance, twist=twist)
        likelihood = Likelihood.LIKELY if likely else Likelihood.UNLIKELY if unlikely else Likelihood.BALANCED
        held = draft.game.momentum(draft.party[draft.acting(named)[0]]) if draft else None
        is_set_up, has_leverage = set_up or bool(held and held.set_up), leverage or bool(held and held.leverage)
        return fate_check(teller, likelihood, set_up=is_set_up, leverage=has_leverage, twist=twist)

    if not batch.folder:
        if named:
            raise click.UsageError("--hero names a hero of a campaign. Outside one, give --set-up or --leverage.")
        if show_odds:
            print_odds(asked, posed(teller := batch.teller()).odds(teller), as_json=batch.as_json)
        else:
            batch.print("ask", lambda teller: posed(teller).ask(teller), faces, question=asked)
        return
    from solo.campaign import scenes
    from solo.cli.playing import rehearsal

    def play(draft: "Draft") -> Answer:
        return scenes.ask(draft, posed(draft.teller, draft))

    if show_odds:
        draft = rehearsal(batch)
        print_odds(asked, posed(draft.teller, draft).odds(draft.teller), as_json=batch.as_json)
    else:
        batch.print("ask", lambda teller: posed(teller).ask(teller), faces, play=play, then=scenes.stir, question=asked)


def _typed_question() -> str:
    """From the keyboard, or from a pipe without a word."""
    if sys.stdin.isatty():
        return str(click.prompt("Your question", default="", show_default=False, err=True)).strip()
    return sys.stdin.readline().strip()


def _alternatives(picks: tuple[str, ...]) -> list[str]:
    """One --pick is split at its commas. Several are taken whole, commas and all."""
    alternatives = [each.strip() for each in (picks if picks[1:] else picks[0].split(",")) if each.strip()]
    if len(alternatives) < 2:
        raise click.UsageError('--pick needs two or more alternatives, like --pick "left, right".')
    return alternatives


@click.command()
@click.argument("subject", required=False, shell_complete=completing(subjects))
@generator
def muse(batch: Batch, subject: str | None) -> None:
    """Words to spark an idea.

    SUBJECT is event (the default), person, place, thing, creature, magic, sense or trouble.

    \b
    Example:
      solo muse place -n 3
    """
    batch.print("muse", lambda teller: spark(teller, subject), spaced=False)
