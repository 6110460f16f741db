"""Running one of a rulebook's commands: on a campaign's heroes, on sheets, or on none."""

import shlex
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from solo.cli.generating import Batch
from solo.cli.listener import publish
from solo.cli.output import complain, print_json, print_marked, print_odds, print_template, remark
from solo.cli.sheets import is_sheet, load_hero, save_hero
from solo.errors import SoloError
from solo.render.reports import describe
from solo.rules.commands import Actors, Command, Kind
from solo.rules.game import Game, Hero, Moment, Opponent, Report
from solo.story.opponents import opponent_called, split_opponent
from solo.story.storyteller import Storyteller

if TYPE_CHECKING:
    from solo.campaign.draft import Draft

# A job with fewer steps is over before a bar could be read.
LONG_JOB = 1000


def run_command(batch: Batch, command: Command, given: dict[str, Any]) -> None:
    named, saves, faces = given.pop("named", ()), given.pop("save", False), given.pop("faces", None)
    if faces is not None and given.get("show_odds"):
        raise click.UsageError("--odds rolls nothing, so it cannot go with --dice.")
    if batch.folder and not any(map(is_sheet, named)):
        if saves:
            raise click.UsageError("--save is for a sheet in a file. A campaign saves every change by itself.")
        _in_campaign(batch, command, given, named, faces)
    else:
        _on_sheets(batch, command.name, given, [Path(each) for each in named], faces, saves=saves)


def _check_actors(command: Command, count: int) -> None:
    if count > 1 and command.actors in (Actors.ONE, Actors.MAYBE_ONE):
        raise click.UsageError(f"`solo {command.name}` is for one hero.")
    if not count and (command.actors is Actors.ONE or (command.actors is Actors.PARTY and not command.rolls)):
        raise SoloError(
            "This takes a hero.", "Give --hero FILE, or play in a campaign. `solo hero new -o FILE.toml` makes one."
        )


def _arguments(command: Command, given: dict[str, Any], teller: Storyteller, game: Game) -> dict[str, Any]:
    names = [parameter.name for parameter in command.parameters if parameter.kind is Kind.OPPONENT]
    return given | {name: [each for text in given[name] for each in _opponents(text, teller, game)] for name in names}


def _opponents(text: str, teller: Storyteller, game: Game) -> list[Opponent]:
    count, name, details = split_opponent(text)
    if is_sheet(name):
        sheet = load_hero(game, Path(name))
        return [Opponent(name=sheet.name, kind=sheet.name, sheet=sheet, details=details)] * count
    return [replace(opponent_called(teller, name), details=details)] * count


def _watched(steps: Sequence[int]) -> Iterable[int]:
    if len(steps) < LONG_JOB or not sys.stderr.isatty():
        return steps
    from rich.console import Console
    from rich.progress import track

    return track(steps, "Playing it out", console=Console(stderr=True), transient=True)


def _print(batch: Batch, game: Game, report: Report, before: Sequence[Hero]) -> None:
    if report.odds:
        print_odds("", report.odds, as_json=batch.as_json)
        return
    view, marked = describe(game, report, before)
    publish(view)
    if batch.as_json:
        print_json(view | {"seed": batch.seed})
    else:
        print_marked(marked)


def _on_sheets(
    batch: Batch, name: str, given: dict[str, Any], paths: list[Path], faces: list[int] | None, *, saves: bool
) -> None:
    teller = batch.teller(faces)
    game = teller.rules.game()
    command, first = game.commands[name], [load_hero(game, path) for path in paths]
    _check_actors(command, len(first))
    if len({hero.name.casefold() for hero in first}) < len(first):
        raise SoloError("Two of those heroes have the same name.", "Give each a sheet and a name of their own.")
    if saves and (not paths or batch.count > 1 or given.get("show_odds")):
        raise click.UsageError(
            "--save writes the result of one roll to a --hero's sheet, so it needs one, and no -n or --odds."
        )
    heroes, arguments = tuple(first), _arguments(command, given, teller, game)
    moment = Moment(dice=teller.dice, roller=teller.roller, heroes=heroes, party=heroes, watch=_watched)
    for _ in range(1 if given.get("show_odds") else batch.count):
        report = command.run(moment, **arguments)
        teller.dice.finish()
        _print(batch, game, report, first)
    heroes = _merged(heroes, report)
    if report.pending and not batch.as_json:
        report, heroes = _played_on(batch, game, replace(moment, dice=teller.roller.fork("asked")), report, heroes)
    changed = [(path, old, new) for path, old, new in zip(paths, first, heroes, strict=True) if old != new]
    if saves and report.pending:
        raise SoloError("It is not over, so nothing has been saved.", "Give more moves, or add --auto.")
    for path, old, new in changed if saves else ():
        save_hero(game, path, old, new)
        remark(f"Saved {path}")
    if changed and not (saves or batch.as_json or report.pending or batch.count > 1):
        remark("The sheet is as it was. --save writes the changes to it.")
    if (command.rolls and not report.odds and faces is None) or report.pending:
        batch.show_seed()


def _merged(heroes: Sequence[Hero], report: Report) -> tuple[Hero, ...]:
    new = {hero.name: hero for hero in report.heroes}
    return tuple(new.get(hero.name, hero) for hero in heroes)


def _played_on(
    batch: Batch, game: Game, moment: Moment, report: Report, heroes: tuple[Hero, ...]
) -> tuple[Report, tuple[Hero, ...]]:
    """On a terminal, ask until the choice is settled. On a pipe, only say what could come next."""
    while pending := report.pending:
        asks = sys.stdin.isatty()
        print_template("options.txt.j2", question=pending.question, options=pending.options, with_commands=not asks)
        if not asks:
            remark("To go on, run this again with the same seed, and the words after `act` as a further --move.")
            break
        while report.pending is pending:
            typed = click.prompt("A number, or a move", prompt_suffix=": ").strip()
            numbered = {str(number): option.command for number, option in enumerate(pending.options, 1)}
            words = (
                shlex.split(numbered[typed])[1:]
                if typed in numbered
                else typed.removeprefix(f"{pending.command} ").split()
            )
            try:
                report = game.commands[pending.command].run(
                    replace(moment, heroes=heroes, party=heroes, pending=pending), " ".join(words)
                )
            except SoloError as error:
                complain(error)
        _print(batch, game, report, heroes)
        heroes = _merged(heroes, report)
    return report, heroes


def _in_campaign(
    batch: Batch, command: Command, given: dict[str, Any], named: Sequence[str], faces: list[int] | None
) -> None:
    from solo.campaign import lines, moves
    from solo.cli import playing
    from solo.render.campaign import event_views

    def run(draft: "Draft") -> Report:
        _check_actors(command, max(1, len(named)))
        usual = (
            []
            if command.actors is Actors.NONE
            else list(draft.party)
            if command.actors is Actors.PARTY
            else [draft.hero_id()]
        )
        moment = replace(
            draft.moment(list(dict.fromkeys(map(draft.hero_id, named))) or usual),
            watch=_watched,
            can_wait=batch.count == 1,
        )
        return draft.game.commands[command.name].run(moment, **_arguments(command, given, draft.teller, draft.game))

    if command.looks or given.get("show_odds") or batch.count > 1:
        batch.check_faces(faces)
        draft = playing.rehearsal(batch)
        for _ in range(1 if given.get("show_odds") else batch.count):
            draft.roller = draft.roller.fork("next")
            _print(batch, draft.game, replace(run(draft), heroes=()), ())
        return
    kind = lines.Kind.NOTE if command.keeps_books else lines.Kind.MOVE
    draft = playing.logged(batch, kind, lambda draft: moves.take_report(draft, run(draft)), faces, command.name)
    playing.show_result(batch, draft, playing.told(event_views(draft, draft.events)), offering=kind is lines.Kind.MOVE)
