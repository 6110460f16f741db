"""`group`: collective and cooperative rolls."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from solo.errors import SoloError
from solo.rules.commands import Actors, command, number, words
from solo.rules.councilman import checks, rolls
from solo.rules.councilman.advantage import Party
from solo.rules.councilman.commands import checking
from solo.rules.councilman.rolls import Outcome
from solo.rules.councilman.terms import Difficulty
from solo.rules.game import Moment, Report

if TYPE_CHECKING:
    from solo.rules.councilman.game import CouncilmanGame

T = TypeVar("T")
LARGEST_GROUP = 30


def _one_each(given: Sequence[T], count: int, what: str) -> list[T]:
    if len(given) not in (1, count):
        raise SoloError(f"There are {len(given)} {what} for {count} who roll.", "Give one for all, or one for each.")
    return list(given) * (count if len(given) == 1 else 1)


@command(
    words("what", checking.SUBJECTS, required=False),
    replace(checking.RATING, help="The total bonus of someone who has no sheet. Repeatable.", repeats=True),
    replace(checking.DIFFICULTY, help="Medium by default. A cooperative roll can take one each.", repeats=True),
    number("magnitude", 1, 10**6, "Make it a collective roll, whose sum is divided by this."),
    number("so-far", -(10**9), 10**9, "With --magnitude: the sum of earlier rounds.", 0),
    checking.BONUS,
    checking.DANGEROUS,
    checking.REPERCUSSION,
    actors=Actors.PARTY,
    rolls=True,
    odds=True,
)
def group(
    game: "CouncilmanGame",
    moment: Moment,
    what: str | None,
    rating: Sequence[int],
    difficulty: Sequence[Difficulty],
    magnitude: int | None,
    so_far: int,
    bonus: int,
    dangerous: bool,
    repercussion: bool,
    show_odds: bool = False,
) -> Report:
    """Roll together: cooperatively, or with --magnitude collectively.

    A cooperative roll adds up everyone's outcomes, and a collective one their totals. WHAT is as for `solo check`:
    one for all the heroes, or one each with commas between. Without it, only the ratings roll.

    Examples:
      solo group stealth --hero ada.toml --rating 1 --rating 0 --difficulty hard
      solo group --rating 2 --rating 1 --magnitude 4 --so-far 21 --odds
    """
    book, party = game.book, Party(game.book, moment.party if what else ())
    names = [hero.name for hero in moment.heroes if what and not party[hero.name].dead]
    if not 1 <= len(names) + len(rating) <= LARGEST_GROUP:
        raise SoloError(f"A group is from 1 to {LARGEST_GROUP}.", "Name what each --hero rolls, or give each --rating.")
    if (so_far and not magnitude) or (magnitude and len(difficulty) > 1):
        raise SoloError(
            "A collective roll has a --magnitude and one difficulty, and only it has a sum --so-far.",
            "Give it those, or leave out --magnitude and --so-far.",
        )
    tasks = [checks.task_named(book, each.strip()) for each in what.split(",")] if what else []
    paired = zip(names, _one_each(tasks, len(names), "things to roll") if names else (), strict=True)
    efforts = [checks.effort_by(party, name, task, can_be_sure=False) for name, task in paired]
    efforts = [each.increased("circumstances", bonus) for each in (*efforts, *map(checks.bare, rating))]
    trials = [
        checking.set_against(book, effort.without_a_table() if magnitude else effort, each)
        for effort, each in zip(
            efforts, _one_each(difficulty or [Difficulty.MEDIUM], len(efforts), "difficulties"), strict=True
        )
    ]
    judge = _judge(magnitude, trials[0].mixed, so_far, dangerous)
    if show_odds:
        parts = (t.effort.totals if magnitude else {o.score: p for o, p in t.odds.items()} for t in trials)
        return checking.odds_report(rolls.judged(rolls.added(parts), judge))
    rolled = [trial.roll(moment.dice, moment.roller) for trial in trials]
    total = sum(view["total"] if magnitude else own.score for own, view in rolled)
    outcome = judge(total)
    party.gm_gains(to_gm := 0 if repercussion else outcome.gives_away)
    if names:
        party.gains(names[0], outcome.earns)
    # In a collective roll, nobody has an outcome of their own.
    unjudged = dict.fromkeys(("success", "outcome", "difficulty")) if magnitude else {}
    result = checking.verdict(outcome) | {
        "rolls": tuple(view | unjudged for _, view in rolled),
        "total": total + so_far,
        "magnitude": magnitude,
        "quotient": magnitude and rolls.toward_zero(total + so_far, magnitude),
        "difficulty": trials[0].difficulty if magnitude else None,
        "gm_gains": to_gm,
    }
    return Report("group", result, party.changed)


def _judge(magnitude: int | None, mixed: int, so_far: int, is_dangerous: bool) -> Callable[[int], Outcome]:
    """From this round's sum, of totals or else of outcomes."""
    return lambda total: (
        rolls.unopposed(rolls.toward_zero(total + so_far, magnitude), mixed) if magnitude else rolls.scored(total)
    ).in_danger(is_dangerous)
