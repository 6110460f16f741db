"""What a rulebook's command did, as text and as other programs see it."""

from collections.abc import Sequence

from solo.render.heroes import changes
from solo.render.marks import unmarked
from solo.render.results import View, plain_view
from solo.render.templates import render
from solo.rules.game import Game, Hero, Report


def describe(game: Game, report: Report, before: Sequence[Hero]) -> tuple[View, str]:
    """The JSON object, and marked lines for the terminal. `before` are the heroes as they were."""
    result, old = plain_view(report.result), {hero.name: hero for hero in before}
    changed = [change for hero in report.heroes for change in changes(game, old[hero.name], hero)]
    template = ("" if "/" in report.template else f"{game.name}/") + f"{report.template}.txt.j2"
    marked = render(template, result=result) if report.template else ""
    marked += render("changes.txt.j2", changes=changed) if changed else ""
    options = plain_view(report.pending.options) if report.pending else []
    return {"text": unmarked(marked).rstrip("\n"), **result, "changes": changed, "options": options}, marked
