"""`solo adventure`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from solo.cli.completion import completing
from solo.cli.context import (
    campaign_folder,
    campaign_options,
    chosen_rules,
    library_for,
    named_rules,
)
from solo.cli.options import (
    FORMATS,
    OneOf,
    chosen_format,
    count_option,
    file_options,
    json_option,
    seed_option,
    seed_or_new,
    tables_option,
)
from solo.cli.output import json_line, print_template, remark, write_file
from solo.cli.saved import load_adventure
from solo.render.adventure import adventure_json, adventure_variables, handout_json
from solo.render.results import View
from solo.rules.ruleset import ruleset
from solo.story.adventure.editing import find_target, reroll_part, restated, set_part
from solo.story.adventure.growing import grow_adventure
from solo.story.adventure.model import Adventure, Foundation, Length, Shape
from solo.story.adventure.outline import Wishes
from solo.story.adventure.scheme import scheme_ids
from solo.story.seeds import batch_seeds
from solo.tables.library import Library

DOCUMENTS = {**FORMATS, ".html": "html"}


@click.command()
@click.option("--shape", type=OneOf(Shape), metavar="SHAPE", help=f"How the action flows: {', '.join(Shape)}.")
@click.option("--foundation", type=OneOf(Foundation), help="Begin with a request, or in the middle of a contest.")
@click.option("--length", type=OneOf(Length), help="About 4, 7 (the default) or 11 scenes.")
@click.option(
    "--scheme",
    metavar="NAME",
    shell_complete=completing(scheme_ids),
    help="The plot to grow it from. `solo tables list` names them.",
)
@click.option("--mystery/--no-mystery", default=None, help="Have suspects to tell apart, or not.")
@click.option(
    "--from", "saved", type=click.Path(path_type=Path, dir_okay=False), help="Start from an adventure saved as JSON."
)
@click.option("--reroll", "rerolls", multiple=True, metavar="PART", help="Draw one part again. Repeatable.")
@click.option("--set", "settings", multiple=True, metavar="PART=TEXT", help="Choose one part yourself. Repeatable.")
@click.option("--handout", is_flag=True, help="Only what the players may read.")
@file_options(DOCUMENTS)
@seed_option
@count_option
@json_option
@tables_option
@campaign_options
def adventure(
    shape: Shape | None,
    foundation: Foundation | None,
    length: Length | None,
    scheme: str | None,
    mystery: bool | None,
    saved: Path | None,
    rerolls: tuple[str, ...],
    settings: tuple[str, ...],
    handout: bool,
    format_: str | None,
    output: Path | None,
    force: bool,
    seed: str | None,
    count: int,
    as_json: bool,
    packs: tuple[Path, ...],
) -> None:
    """Write a whole adventure, or change one part of one.

    A PART is `title`, a place, a person, PERSON.name or PERSON.pronouns. Call people and places by name, by id, or by a
    role such as patron, foe or schemer.

    \b
    Examples:
      solo adventure
      solo adventure --shape siege --length short -o tonight.md
      solo adventure -o tonight.json
      solo adventure --from tonight.json --set patron.pronouns=they --reroll foe
    """
    form = chosen_format(format_, as_json, output, DOCUMENTS)
    _refuse_clashes(saved, seed, count, settings, editing=bool(rerolls or settings))
    if form == "html" and count > 1:
        raise click.UsageError("A web page holds one adventure, so it cannot go with -n.")
    library = library_for(campaign_folder(), packs)
    used_seed = seed_or_new(seed, library)
    adventures: Iterable[Adventure]
    if saved:
        chosen = {"shape": shape, "foundation": foundation, "length": length, "scheme": scheme}
        adventures = [load_adventure(saved, {**chosen, "mystery": mystery})]
        if rules := named_rules():
            adventures = [restated(each, ruleset(rules, library)) for each in adventures]
    else:
        wishes = Wishes(shape, foundation, length or Length.STANDARD, scheme, mystery)
        book = ruleset(chosen_rules(campaign_folder()), library)
        seeds = batch_seeds(used_seed, count)
        adventures = (grow_adventure(library, book, each, wishes) for each in seeds)
    edited = (_edited(each, rerolls, settings, library, used_seed) for each in adventures)
    if output:
        write_file(output, "".join(_documents(edited, form, handout)), force=force, echo=as_json)
    elif form == "text":
        for index, each in enumerate(edited):
            sys.stdout.write("\n" * bool(index))
            stem, variables = _variables(each, handout)
            print_template(f"{stem}.txt.j2", wrap=True, **variables)
    else:
        sys.stdout.writelines(_documents(edited, form, handout))
    if rerolls and seed is None:
        remark(f"Rerolled with seed {used_seed}")


def _refuse_clashes(
    saved: Path | None, seed: str | None, count: int, settings: tuple[str, ...], *, editing: bool
) -> None:
    if count > 1 and (saved or editing):
        raise click.UsageError("--from, --set and --reroll work on one adventure, so they cannot go with -n.")
    if editing and not saved and seed is None:
        raise click.UsageError("Say which adventure to change, with --from FILE or --seed SEED.")
    for setting in settings:
        if "=" not in setting:
            raise click.UsageError(f"--set {setting} gives no value. Write it like --set 'patron.name=Ada Finch'.")


def _edited(
    original: Adventure, rerolls: tuple[str, ...], settings: tuple[str, ...], library: Library, seed: str
) -> Adventure:
    """Rerolls come first, so that what is set stays. Parts go by the names that they had before any change."""
    changed = original
    for part in rerolls:
        changed = reroll_part(changed, find_target(original, part), library, seed)
    for part, _, value in (setting.partition("=") for setting in settings):
        changed = set_part(changed, find_target(original, part), value)
    return changed


def _variables(adventure: Adventure, handout: bool) -> tuple[str, View]:
    """The stem of the template's name, and what fills it."""
    return (
        ("handout", {"handout": handout_json(adventure)}) if handout else ("adventure", adventure_variables(adventure))
    )


def _documents(adventures: Iterable[Adventure], form: str, handout: bool) -> Iterator[str]:
    if form == "json":
        yield from (json_line(handout_json(each) if handout else adventure_json(each)) for each in adventures)
        return
    from solo.render.templates import render

    for index, each in enumerate(adventures):
        yield "\n" * bool(index)
        stem, variables = _variables(each, handout)
        if form == "html":
            from solo.render.module import module_page

            yield module_page(stem, variables)
        elif form == "markdown":
            yield render(f"{stem}.md.j2", **variables, as_page=False)
        else:
            from solo.render.terminal import plain

            yield plain(render(f"{stem}.txt.j2", **variables))
