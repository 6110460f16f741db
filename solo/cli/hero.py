"""`solo hero`."""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from solo.cli.context import campaign_options
from solo.cli.generating import Batch, generator, in_campaign
from solo.cli.listener import publish
from solo.cli.options import (
    Suggesting,
    Words,
    chosen_format,
    file_options,
    json_option,
    phrase_argument,
    pronouns_option,
    tables_option,
)
from solo.cli.output import json_line, print_json, print_template, remark, write_file
from solo.cli.sheets import is_sheet, load_hero, save_hero
from solo.files import check_writable
from solo.render.heroes import changes, hero_json, hero_variables, new_toml
from solo.render.templates import render
from solo.render.terminal import plain
from solo.rules.game import Game, Hero, Question
from solo.story.heroes import PERSONAL, imagine_hero, personal
from solo.story.npcs import Fixed
from solo.story.storyteller import Storyteller
from solo.tables.english import Pronouns

FORMATS = {".txt": "text", ".md": "markdown", ".markdown": "markdown", ".toml": "toml", ".json": "json"}
ONE_WORD = r"(?i)[+-]?[0-9]+|yes|no|true|false|on|off"


@click.group(cls=Suggesting)
def hero() -> None:
    """Make a hero, show a sheet, or correct one.

    \b
    Example:
      solo hero new -o odile.toml
    """


@hero.command()
@click.option("--name", type=Words(), help="Their name.")
@pronouns_option
@click.option("--set", "settings", multiple=True, metavar="PART=VALUE", help="Fix a part of the sheet. Repeatable.")
@click.option("--interview", is_flag=True, help="Answer questions, each of which raises a skill.")
@file_options(FORMATS)
@generator
def new(
    batch: Batch,
    name: str | None,
    pronouns: Pronouns | None,
    settings: tuple[str, ...],
    interview: bool,
    format_: str | None,
    output: Path | None,
    force: bool,
) -> None:
    """Make a hero, at random or by an interview.

    \b
    Examples:
      solo hero new
      solo hero new --interview -o ada.toml
    """
    form, teller = chosen_format(format_, batch.as_json, output, FORMATS), batch.teller()
    if batch.count > 1 and (interview or form == "toml"):
        raise click.UsageError("An interview or a TOML sheet is of one hero, so it cannot go with -n.")
    if unset := [setting for setting in settings if "=" not in setting]:
        raise click.UsageError(f"--set {unset[0]} gives no value. Write it like --set {unset[0]}=VALUE.")
    if output:
        # Nobody should answer fifteen questions and only then be told.
        check_writable(output, force=force)
    wishes = {part.strip().casefold(): value.strip() for part, _, value in (each.partition("=") for each in settings)}
    game, fixed = teller.rules.game(), Fixed(name=name, pronouns=pronouns)

    def heroes() -> Iterator[Hero]:
        for _ in range(batch.count):
            teller.begin()
            yield make_hero(teller, game, fixed, wishes, interview=interview)

    put_out(game, heroes(), form, output, force=force, echo=batch.as_json)
    batch.show_seed()


def make_hero(teller: Storyteller, game: Game, fixed: Fixed, wishes: dict[str, str], *, interview: bool) -> Hero:
    imagined, calling = imagine_hero(teller, fixed)
    made = game.random_hero(imagined, calling, teller.roller, wishes)
    if not interview:
        return made
    from solo.cli.interview import ask_player

    name = fixed.name or ask_player(Question("What is your hero's name? Enter takes any suggestion.", imagined.name))
    they = (
        imagined.pronouns
        if fixed.pronouns
        else ask_player(
            Question(
                "And pronouns?",
                imagined.pronouns if name == imagined.name else "they",
                dict.fromkeys(("she", "he", "they", "it"), ""),
            )
        )
    )
    description = ask_player(Question("In a few words, who are you?", imagined.description))
    made = game.interview(Hero(name=name, pronouns=they, description=description), calling, teller.roller, ask_player)
    for what, value in wishes.items():
        made = game.corrected(made, what, value)
    return made


@hero.command()
@phrase_argument("who", required=False)
@file_options(FORMATS)
@json_option
@tables_option
@campaign_options
def show(
    who: str | None, format_: str | None, output: Path | None, force: bool, as_json: bool, packs: tuple[Path, ...]
) -> None:
    """Print a sheet. WHO is a file, which is held to the rules, or in a campaign a name.

    \b
    Example:
      solo hero show ada.toml --format markdown
    """
    form, batch = chosen_format(format_, as_json, output, FORMATS), Batch(packs=packs)
    if who and (is_sheet(who) or not batch.folder):
        game = batch.rules.game()
        heroes = [load_hero(game, Path(who))]
    else:
        from solo.cli.playing import opened

        campaign = opened(batch)
        game, party = campaign.game, campaign.party
        heroes = [party[campaign.hero_id(who)]] if who or form == "toml" else list(party.values())
    put_out(game, heroes, form, output, force=force, echo=as_json)


@hero.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, required=True, metavar="PART VALUE")
@click.option("--hero", "who", metavar="HERO", help="A sheet, or in a campaign a name.")
@in_campaign
def set_(batch: Batch, words: tuple[str, ...], who: str | None) -> None:
    """Correct any part of a sheet, at no cost. A number with a sign is added to what is there.

    \b
    Examples:
      solo hero set coins +15 --hero ada.toml
      solo hero set melee talent 1 --hero ada.toml
    """
    if len(words) < 2 or any(word.startswith("--") for word in words):
        raise click.UsageError("Give a part of the sheet and its value, like `solo hero set coins +15`.")
    # A part's name may have two words, and only a number, a yes or a no is sure to have one.
    is_one_word = re.fullmatch(ONE_WORD, words[-1]) and words[0].casefold() not in (*PERSONAL, "weapon")
    what, value = (
        (" ".join(words[:-1]), words[-1])
        if is_one_word
        else (words[0], Words().convert(" ".join(words[1:]), None, None))
    )
    if not (who and (is_sheet(who) or not batch.folder)):
        from solo.campaign import lines, party
        from solo.cli.playing import play

        play(batch, lines.Kind.NOTE, lambda draft: party.correct(draft, draft.hero_id(who), what, value))
        return
    game = batch.rules.game()
    before = load_hero(game, Path(who))
    after = (
        personal(before, what.casefold(), value) if what.casefold() in PERSONAL else game.corrected(before, what, value)
    )
    save_hero(game, Path(who), before, after)
    if batch.as_json:
        print_json(hero_json(game, after))
    else:
        print_template("changes.txt.j2", changes=changes(game, before, after))
    remark(f"Saved {who}")


@hero.command()
@click.argument("sheet", required=False, type=click.Path(path_type=Path, dir_okay=False))
@click.option("--name", type=Words(), help="Of a new hero.")
@pronouns_option
@click.option("--interview", is_flag=True, help="Make a new hero by answering questions.")
@in_campaign
def add(batch: Batch, sheet: Path | None, name: str | None, pronouns: Pronouns | None, interview: bool) -> None:
    """Add a hero to a campaign's party: from a SHEET, or a new one."""
    from solo.campaign import lines, party
    from solo.cli.playing import play, rehearsal

    if sheet and (name or pronouns or interview):
        raise click.UsageError("--name, --pronouns and --interview are for a new hero, not for a sheet.")
    fixed, made = Fixed(name=name, pronouns=pronouns), None
    if sheet or interview:
        # The questions are asked before the journal is locked.
        draft = rehearsal(batch)
        made = load_hero(draft.game, sheet) if sheet else make_hero(draft.teller, draft.game, fixed, {}, interview=True)
    play(
        batch,
        lines.Kind.MOVE,
        lambda draft: party.join(draft, made or make_hero(draft.teller, draft.game, fixed, {}, interview=False)),
    )


@hero.command()
@phrase_argument("who")
@in_campaign
def retire(batch: Batch, who: str) -> None:
    """Take a hero out of a campaign's party. They stay in its world."""
    from solo.campaign import lines, party
    from solo.cli.playing import play

    play(batch, lines.Kind.MOVE, lambda draft: party.leave(draft, draft.hero_id(who)))


def put_out(game: Game, heroes: Iterable[Hero], form: str, output: Path | None, *, force: bool, echo: bool) -> None:
    def document(each: Hero) -> str:
        if form in ("json", "toml"):
            return json_line(hero_json(game, each)) if form == "json" else new_toml(game, each)
        text = render("hero.md.j2" if form == "markdown" else "hero.txt.j2", **hero_variables(game, each))
        return text if form == "markdown" else plain(text)

    gap = "" if form == "json" else "\n"
    if output:
        write_file(output, gap.join(map(document, heroes)), force=force, echo=echo)
        return
    for index, each in enumerate(heroes):
        publish(hero_json(game, each))
        sys.stdout.write(gap * bool(index))
        if form == "text":
            print_template("hero.txt.j2", wrap=True, **hero_variables(game, each))
        else:
            sys.stdout.write(document(each))
