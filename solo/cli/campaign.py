"""`solo new`, `status`, `session`, `settings`, `note`, `undo`, `redo` and `repair`."""

import os
from contextlib import suppress
from pathlib import Path

import click

from solo.campaign import party, undoing, world
from solo.campaign.campaign import Campaign
from solo.campaign.draft import Draft
from solo.campaign.gm import quests
from solo.campaign.journal import Journal
from solo.campaign.lines import Kind, header, new_line
from solo.campaign.state import State
from solo.cli.context import OWN_RULES, chosen_rules, library_for, named_rules, own_folder, rules_options
from solo.cli.generating import Batch, in_campaign
from solo.cli.options import Words, json_option, pronouns_option, seed_option, seed_or_new, tables_option
from solo.cli.output import print_json, print_template, remark
from solo.cli.playing import described, journal_of, logged, opened, play, show, told
from solo.cli.writing import own_words
from solo.errors import SoloError, Where
from solo.files import JOURNAL, read_text, write_text
from solo.render.campaign import event_views, standing
from solo.render.results import View
from solo.render.templates import render
from solo.story.adventure.outline import Wishes
from solo.story.npcs import Fixed
from solo.tables.english import Pronouns

LARGEST_PARTY = 12


def last_played() -> Path:
    """The file that names the campaign which `solo play` resumes from anywhere."""
    return own_folder() / "last-campaign"


def remember_played(folder: Path) -> None:
    with suppress(OSError):
        last_played().parent.mkdir(parents=True, exist_ok=True)
        last_played().write_bytes(os.fsencode(folder.resolve()))


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, file_okay=False))
@click.option(
    "--adventure", "saved", type=click.Path(path_type=Path, dir_okay=False), help="Play one that was saved as JSON."
)
@click.option("--freeform", is_flag=True, help="Begin with no prepared plot.")
@click.option(
    "--hero",
    "sheets",
    multiple=True,
    type=click.Path(path_type=Path, dir_okay=False),
    help="A sheet to play. Repeatable.",
)
@click.option(
    "--heroes",
    "size",
    type=click.IntRange(1, LARGEST_PARTY),
    default=1,
    metavar="N",
    help="Fill the party to N with random heroes.",
)
@click.option("--name", type=Words(), help="Of the first new hero.")
@pronouns_option
@click.option("--interview", is_flag=True, help="Make the new heroes by answering questions.")
@click.option("--spoilers", is_flag=True, help="For a GM at the table: allow `solo gm`.")
@rules_options
@seed_option
@json_option
@tables_option
def new(
    folder: Path,
    saved: Path | None,
    freeform: bool,
    sheets: tuple[Path, ...],
    size: int,
    name: str | None,
    pronouns: Pronouns | None,
    interview: bool,
    spoilers: bool,
    seed: str | None,
    as_json: bool,
    packs: tuple[Path, ...],
) -> None:
    """Begin a campaign in a folder of its own.

    It opens with a new adventure, unless one is given or it is freeform.

    \b
    Examples:
      solo new marsh
      solo new diary --freeform --heroes 3
    """
    if saved and freeform:
        raise click.UsageError("A campaign begins with an --adventure or is --freeform. Keep one.")
    if (name or pronouns or interview) and len(sheets) >= size:
        raise click.UsageError(
            "--name, --pronouns and --interview are for a new hero. Add --heroes N, or leave out --hero."
        )
    batch = Batch(seed, 1, as_json, packs)
    batch.library = library_for(folder, packs)
    draft = found_campaign(
        folder,
        batch,
        saved=saved,
        freeform=freeform,
        sheets=sheets,
        size=size,
        fixed=Fixed(name=name, pronouns=pronouns),
        interview=interview,
        spoilers=spoilers,
    )
    show(batch, draft, told(event_views(draft, draft.events)), offering=True)
    remark(f"Saved in {folder.resolve()}. `solo play` goes on with it.")
    if packs:
        remark(f"--tables is for this command only. To keep those tables, copy them into {folder / 'tables'}.")


def found_campaign(
    folder: Path,
    batch: Batch,
    *,
    saved: Path | None = None,
    freeform: bool = False,
    sheets: tuple[Path, ...] = (),
    size: int = 1,
    fixed: Fixed | None = None,
    interview: bool = False,
    spoilers: bool = False,
) -> Draft:
    """Nothing is written until all of it has been made."""
    from solo.cli.hero import make_hero
    from solo.cli.saved import load_adventure
    from solo.cli.sheets import load_hero

    if (folder / JOURNAL).exists():
        raise SoloError(
            "There is a campaign here already.",
            "Resume it with `solo play`, or name another folder.",
            Where(str(folder)),
        )
    adventure = load_adventure(saved, {}) if saved else None
    rules = adventure.rules if adventure and not (named_rules() or sheets) else chosen_rules(None)
    state = State(seed_or_new(batch.given_seed, batch.library), rules)
    draft = Draft(state, batch.library, Kind.MOVE, described)
    party.begin_session(draft)
    for path in sheets:
        party.join(draft, load_hero(draft.game, path))
    for number in range(size - len(sheets)):
        party.join(
            draft,
            make_hero(draft.teller, draft.game, Fixed() if number or not fixed else fixed, {}, interview=interview),
        )
    if spoilers:
        draft.put("settings", "spoilers", value=True)
    if not freeform:
        # The heroes' names are used now, so that nobody in the adventure has one of them.
        draft.memory.earlier = draft.memory.new
        quests.begin(draft, adventure or quests.next_adventure(draft, Wishes()))
    line = new_line(1, Kind.MOVE, "new", events=draft.finish())
    Journal(folder, remark).create(header(state.seed, rules), line)
    if batch.library.rulebook and not (folder / OWN_RULES).exists():
        write_text(folder / OWN_RULES, read_text(batch.library.rulebook), force=False)
    state.count(line)
    remember_played(folder)
    return draft


def recap(campaign: Campaign, *, recalling: bool = True) -> tuple[str, View]:
    """As marked lines, and the standing that they end with."""
    recent, view = told(event_views(campaign, campaign.recent())) if recalling else "", standing(campaign)
    return recent + "\n" * bool(recent) + render("status.txt.j2", standing=view), view


@click.command()
@in_campaign
def status(batch: Batch) -> None:
    """Where things stand, and the moves on offer.

    \b
    Example, in a campaign:
      status
    """
    campaign = opened(batch)
    show(batch, campaign, *recap(campaign, recalling=campaign.is_on_adventure), offering=True)


@click.command()
@in_campaign
def session(batch: Batch) -> None:
    """Begin a new session, with a recap.

    \b
    Example, in a campaign:
      session
    """
    draft = logged(batch, Kind.NOTE, party.begin_session)
    marked, view = recap(draft)
    show(batch, draft, told(event_views(draft, draft.events)) + marked, view, offering=True)


@click.command()
@click.argument("name", required=False, type=Words())
@click.argument("value", required=False, type=Words())
@in_campaign
def settings(batch: Batch, name: str | None, value: str | None) -> None:
    """Show a campaign's settings, or change one.

    \b
    Examples, in a campaign:
      settings surprises 50
      settings dice physical
    """
    if name and value:
        play(batch, Kind.NOTE, lambda draft: party.choose(draft, name, value))
        return
    if name:
        party.setting_named(name)
    campaign = opened(batch)
    show(batch, campaign, render("settings.txt.j2", settings=campaign.settings), vars(campaign.settings))


# Words that begin with a dash are the writer's own, unless they are exactly one of the options.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("text", nargs=-1)
@click.option("--say", "is_speech", is_flag=True, help="It is what the first hero says.")
@click.option("--by", "speaker", type=Words(), metavar="NAME", help="It is what this hero or person says.")
@click.option("--private", is_flag=True, help="It is for you, and no part of the story.")
@click.option("--edit", is_flag=True, help="Write it in your editor.")
@in_campaign
def note(batch: Batch, text: tuple[str, ...], is_speech: bool, speaker: str | None, private: bool, edit: bool) -> None:
    """Add your own prose, or speech, to the story.

    With no TEXT it is read from standard input or, on a terminal, written in your editor.

    \b
    Examples, in a campaign:
      note The rain has not stopped since Tuesday.
      note --by Odile I never touched the bell.
    """
    by = speaker or ("" if is_speech else None)
    with own_words(journal_of(batch), text, edit=edit) as written:
        draft = logged(batch, Kind.NOTE, lambda draft: world.write(draft, written, by, private=private))
    show(batch, draft, render("noted.txt.j2", private=private))


@click.command()
@in_campaign
def undo(batch: Batch) -> None:
    """Take back the last command. The dice will fall the same way again.

    \b
    Example, in a campaign:
      undo
    """
    _step(batch, Kind.UNDO)


@click.command()
@in_campaign
def redo(batch: Batch) -> None:
    """Bring back what was last undone.

    \b
    Example, in a campaign:
      redo
    """
    _step(batch, Kind.REDO)


def _step(batch: Batch, kind: Kind) -> None:
    result = {"command": undoing.step(journal_of(batch), kind)}
    show(batch, opened(batch), render("undone.txt.j2", kind=kind, **result), result, offering=True)


@click.command()
@in_campaign
def repair(batch: Batch) -> None:
    """Mend a damaged journal, keeping a copy of it.

    \b
    Example, in a campaign:
      repair
    """
    from solo.campaign.repair import repair

    done = repair(journal_of(batch))
    view = vars(done) | {"copy": done.copy and str(done.copy)}
    if batch.as_json:
        print_json(view)
    else:
        print_template("repaired.txt.j2", result=view)
