"""`check`, `take`, `assist` and `heal`: one character's roll."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import TYPE_CHECKING

from solo.dice.roller import Roller
from solo.errors import SoloError, suggest
from solo.rules.commands import Actors, choice, command, flag, instead_of_hero, number, text, words
from solo.rules.councilman import checks, rolls
from solo.rules.councilman.advantage import Party
from solo.rules.councilman.book import Book
from solo.rules.councilman.checks import Effort, Feat, Task
from solo.rules.councilman.rolls import MOST_INCREASES, Outcome, Throw
from solo.rules.councilman.sheet import alive, experience_named
from solo.rules.councilman.terms import ATTRIBUTES, Difficulty, Tag, keyed
from solo.rules.game import Data, Deed, Moment, Option, Pending, Report
from solo.rules.vocabulary import Skill

if TYPE_CHECKING:
    from solo.rules.councilman.game import CouncilmanGame

LARGEST_RATING = 99
SUBJECTS = (*ATTRIBUTES, *Skill)
RATING = number("rating", -LARGEST_RATING, LARGEST_RATING, "The total bonus, in place of a hero's.")
DIFFICULTY = choice("difficulty", Difficulty, "How hard it is; medium by default.")
BONUS = number("bonus", -MOST_INCREASES, MOST_INCREASES, "Net Increases or, if negative, Decreases.", 0)
DANGEROUS = flag("dangerous", "A Bad outcome counts as Very Bad.")
REPERCUSSION = flag("repercussion", "Something goes wrong in the story, instead of the GM gaining Advantage.")
# A healer who takes this long has let the other side get on.
LONG_MINUTES = 60


class Extra(StrEnum):
    """What a Very Good outcome can bring."""

    ADVANTAGE = "advantage"
    CLUE = "clue"
    SET_UP = "set-up"


@dataclass(frozen=True)
class Trial:
    """An effort, and what it is up against: a difficulty, or else someone's roll."""

    effort: Effort
    difficulty: Difficulty | None
    mixed: int = 0
    against: Effort | None = None
    is_dangerous: bool = False

    def judge(self, total: int) -> Outcome:
        """Of an opposed roll, `total` is the difference."""
        outcome = rolls.opposed(total) if self.against else rolls.unopposed(total, self.mixed)
        return outcome.in_danger(self.is_dangerous)

    @property
    def odds(self) -> dict[Outcome, Fraction]:
        if self.effort.is_sure:
            return {outcome: Fraction(outcome is Outcome.GOOD) for outcome in Outcome}
        own = self.effort.totals
        return rolls.judged(rolls.differences(own, self.against.totals) if self.against else own, self.judge)

    def roll(self, dice: Roller, roller: Roller) -> tuple[Outcome, Data]:
        """With what is shown of it."""
        own = None if self.effort.is_sure else self.effort.throw(dice)
        theirs = self.against.throw(roller) if own and self.against else None
        outcome = self.judge(own.total - (theirs.total if theirs else 0)) if own else Outcome.GOOD
        more = {"difficulty": self.difficulty, "against": theirs, "dangerous": self.is_dangerous}
        return outcome, shown(self.effort, own) | more | verdict(outcome)


def set_against(book: Book, effort: Effort, difficulty: Difficulty | None, *, is_dangerous: bool = False) -> Trial:
    shifted = (difficulty or Difficulty.MEDIUM).harder(effort.steps)
    return Trial(effort, shifted, book.grade(shifted).mixed, None, is_dangerous)


def shown(effort: Effort, own: Throw | None) -> Data:
    thrown = vars(own) if own else {"dice": (), "kept": (), "rating": effort.rating, "total": None}
    return {"who": effort.who, "what": effort.what, "bonuses": effort.bonuses, "increases": effort.increases, **thrown}


def verdict(outcome: Outcome) -> Data:
    return {"success": outcome.succeeds, "outcome": outcome}


def odds_report(odds: dict[Outcome, Fraction]) -> Report:
    return Report("check", odds={outcome.value: chance for outcome, chance in odds.items()})


@command(
    words("what", SUBJECTS, required=False),
    instead_of_hero(RATING),
    DIFFICULTY,
    BONUS,
    number("against", -LARGEST_RATING, LARGEST_RATING, "Make it opposed, by someone with this total bonus."),
    number("their-bonus", -MOST_INCREASES, MOST_INCREASES, "With --against: the net Increases on their roll.", 0),
    DANGEROUS,
    choice("feat", Feat, "What a tag is used for. Trivial, simple and complex feats are magic."),
    text("experience", "Spend 1 Advantage to add this experience."),
    number("increase", 0, MOST_INCREASES, "Spend this much Advantage on Increases.", 0),
    number("decrease", 0, MOST_INCREASES, "With --against: spend this much Advantage to Decrease their roll.", 0),
    REPERCUSSION,
    choice("take", Extra, "What a Very Good outcome brings."),
    actors=Actors.ANY,
    rolls=True,
    odds=True,
    repeats=True,
)
def check(
    game: "CouncilmanGame",
    moment: Moment,
    what: str | None,
    rating: int | None,
    difficulty: Difficulty | None,
    bonus: int,
    against: int | None,
    their_bonus: int,
    dangerous: bool,
    feat: Feat | None,
    experience: str | None,
    increase: int,
    decrease: int,
    repercussion: bool,
    take: Extra | None,
    show_odds: bool = False,
) -> Report:
    """Roll 2d8, for one of five outcomes.

    WHAT is an attribute, an attribute and a specialization, or a story's skill such as stealth. A second --hero pays
    for --increase and --decrease.

    Examples:
      solo check --rating 2 --difficulty hard --bonus 1
      solo check wisdom know plants --hero ada.toml --odds
      solo check stealth --hero ada.toml --against 2 --dice 5,7
    """
    if against is None and (their_bonus or decrease):
        raise SoloError("Only an opposed roll has another side.", "Add --against N.")
    if against is not None and difficulty:
        raise SoloError("An opposed roll has no difficulty.", "Give either --against or --difficulty.")
    if len(moment.heroes) > 1 + bool(increase or decrease):
        raise SoloError("One hero rolls, and a second can only pay for Increases.", "For several, use `solo group`.")
    book, task = game.book, task_named(game.book, what)
    party = Party(book, moment.party if rating is None else ())
    if rating is not None:
        if feat or experience or increase or decrease:
            raise SoloError("A bare rating has no tags and no Advantage.", "Name a --hero instead, or use --bonus.")
        effort = checks.bare(rating, str(task or ""))
    elif task and moment.heroes:
        name = moment.heroes[0].name
        if experience:
            party.recalls(name, experience_named(party[name], experience))
        party.spends(moment.heroes[-1].name, increase + decrease)
        effort = checks.effort_by(party, name, task, feat).increased("Advantage", increase)
    else:
        raise SoloError("There is nothing to roll.", "Give --rating N, or an attribute and a --hero.")
    effort = effort.increased("circumstances", bonus)
    trial = set_against(book, effort, difficulty, is_dangerous=dangerous)
    if against is not None:
        theirs = checks.bare(against).increased("circumstances", their_bonus - decrease)
        trial = Trial(effort.without_a_table(), None, 0, theirs, dangerous)
    if show_odds:
        return odds_report(trial.odds)
    outcome, view = trial.roll(moment.dice, moment.roller)
    is_wild = task and feat and feat.is_magic and party[effort.who].tag(task.specialization) is Tag.COMPLEX
    view["awry"] = bool(is_wild and not outcome.succeeds)
    return settled(party, moment, task, view, 0 if repercussion else outcome.gives_away, take)


def task_named(book: Book, what: str | None) -> Task | None:
    return checks.task_named(book, what) if what else None


def story_trial(party: Party, name: str, skill: Skill, difficulty: Difficulty, bonus: int = 0) -> Trial:
    effort = checks.effort_by(party, name, checks.task_for(party.book, skill))
    return set_against(party.book, effort.increased("circumstances", bonus), difficulty)


def in_a_story(book: Book, moment: Moment, skill: Skill, difficulty: Difficulty, bonus: int) -> Report:
    """The ablest of those who act rolls. A failure has the story's own repercussion, in place of 1 Advantage."""
    party, task = Party(book, moment.party), checks.task_for(book, skill)
    best = max((party[hero.name] for hero in moment.heroes), key=lambda sheet: (not sheet.dead, task.rating(sheet)))
    outcome, view = story_trial(party, best.name, skill, difficulty, bonus).roll(moment.dice, moment.roller)
    return settled(party, moment, task, view | {"awry": False}, outcome.gives_away - (not outcome.succeeds), None)


def settled(party: Party, moment: Moment, task: Task | None, view: Data, to_gm: int, extra: Extra | None) -> Report:
    """A pair among the kept dice is a clue. In a campaign, a Very Good outcome waits to be told what it brings."""
    name, outcome, book = view["who"], view["outcome"], party.book
    view = view | {"gm_gains": to_gm, "clue": bool(name) and len(set(view["kept"])) == 1}
    if not name:
        return Report("check", view, success=outcome.succeeds)
    party.gm_gains(to_gm)
    party.put(replace(party[name], clues=party[name].clues + view["clue"]))
    deeds = (Deed(task.skill if task and task.skill else "any", outcome.succeeds, name),)
    if outcome is Outcome.VERY_GOOD and moment.can_wait and not extra:
        extras = [each for each in Extra if each is not Extra.SET_UP or not party[name].set_up]
        options = tuple(Option(book.say(f"take {each}"), f"take {each}") for each in extras)
        return Report("check", view, party.changed, deeds, Pending("take", book.say("take"), options, {"who": name}))
    if outcome is Outcome.VERY_GOOD:
        _give(party, name, extra or Extra.ADVANTAGE)
    return Report("check", view, party.changed, deeds, success=outcome.succeeds)


def _give(party: Party, name: str, extra: Extra) -> None:
    """Whoever is set up well already gains Advantage instead."""
    sheet = party[name]
    if extra is Extra.CLUE:
        party.put(replace(sheet, clues=sheet.clues + 1))
    elif extra is Extra.SET_UP and not sheet.set_up:
        party.put(replace(sheet, set_up=True))
    else:
        party.gains(name, 1)


@command(words("extra", Extra), actors=Actors.NONE)
def take(game: "CouncilmanGame", moment: Moment, extra: str) -> Report:
    """Choose what a Very Good roll brings: advantage, clue or set-up.

    Example, in a campaign:
      take advantage
    """
    if not moment.pending or moment.pending.command != "take":
        raise SoloError("No Very Good roll is waiting.", "Outside a campaign, give `solo check` its --take.")
    if (wanted := keyed(extra).replace("_", "-")) not in list(Extra):
        raise SoloError(f"A Very Good roll does not bring '{extra}'.", suggest(extra, Extra))
    party = Party(game.book, moment.party)
    _give(party, moment.pending.state["who"], Extra(wanted))
    return Report("did", {"did": "take"}, party.changed, success=True)


def _for_another(party: Party, moment: Moment, task: Task | None, rating: int | None) -> Effort:
    """The first hero's effort on behalf of the last, or with a rating someone else's."""
    if len(moment.heroes) not in ((1, 2) if rating is None else (1,)):
        raise SoloError(
            "This is one character's roll, for one hero.", "Give --hero once or twice, or a --rating and one."
        )
    alive(party[moment.heroes[-1].name])
    if rating is not None:
        return checks.bare(rating, str(task or ""))
    if not task:
        raise SoloError("There is nothing to roll.", "Name an attribute or a skill, or give --rating N.")
    return checks.effort_by(party, moment.heroes[0].name, task)


def _rolled_for(party: Party, moment: Moment, trial: Trial) -> tuple[Outcome, Data]:
    outcome, view = trial.roll(moment.dice, moment.roller)
    if trial.effort.who:
        party.gains(trial.effort.who, outcome.earns)
    return outcome, view | {"whom": moment.heroes[-1].name}


@command(
    words("what", SUBJECTS, required=False),
    replace(RATING, help="The total bonus of a helper who has no sheet."),
    DIFFICULTY,
    BONUS,
    actors=Actors.ANY,
    rolls=True,
    odds=True,
)
def assist(
    game: "CouncilmanGame",
    moment: Moment,
    what: str | None,
    rating: int | None,
    difficulty: Difficulty | None,
    bonus: int,
    show_odds: bool = False,
) -> Report:
    """Help a hero, who gains 1 Advantage on a Mixed roll or better.

    The first --hero helps the second.

    Example:
      solo assist --rating 2 --hero ada.toml
    """
    if rating is None and len(moment.heroes) < 2:
        raise SoloError("Help takes two.", "Give the helper's --hero and then the other's, or the helper's --rating.")
    party = Party(game.book, moment.party)
    effort = _for_another(party, moment, task_named(game.book, what), rating)
    trial = set_against(game.book, effort.increased("circumstances", bonus), difficulty)
    if show_odds:
        return odds_report(trial.odds)
    outcome, view = _rolled_for(party, moment, trial)
    party.gains(view["whom"], outcome.succeeds)
    party.gm_gains(outcome.gives_away)
    return Report("assist", view | {"gm_gains": outcome.gives_away}, party.changed)


@command(
    number("minutes", 1, 479, "How long it takes, which sets the difficulty (60). Eight hours are a rest.", 60),
    replace(RATING, help="The total bonus of a healer who has no sheet."),
    replace(DIFFICULTY, help="How hard it is, where the place or the supplies matter more than the time."),
    BONUS,
    actors=Actors.ANY,
    rolls=True,
    odds=True,
)
def heal(
    game: "CouncilmanGame",
    moment: Moment,
    minutes: int,
    rating: int | None,
    difficulty: Difficulty | None,
    bonus: int,
    show_odds: bool = False,
) -> Report:
    """Roll to regain Life, once a day. An hour or more moves the countdown.

    It takes Wisdom + Transform Body. With two heroes, the first heals the second.

    Example, when hurt:
      heal --minutes 30
    """
    party = Party(game.book, moment.party)
    effort = _for_another(party, moment, checks.HEALING, rating).increased("circumstances", bonus)
    checks.check_healable(party[moment.heroes[-1].name])
    trial = set_against(game.book, effort, difficulty or checks.healing_difficulty(game.book, minutes))
    if show_odds:
        return odds_report(trial.odds)
    outcome, view = _rolled_for(party, moment, trial)
    patient = party[view["whom"]]
    party.put(better := checks.healed(patient, outcome))
    party.gm_gains(to_gm := checks.healing_gives_away(outcome))
    view |= {"regained": better.life - patient.life, "gm_gains": to_gm}
    return Report("heal", view, party.changed, takes_time=minutes >= LONG_MINUTES)
