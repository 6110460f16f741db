"""`check` and `elude`: uncontested skill use."""

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from solo.errors import SoloError
from solo.frozen import frozen_by_keyword
from solo.rules.commands import Actors, command, flag, instead_of_hero, number, text, words
from solo.rules.game import Deed, Moment, Report
from solo.rules.nine_powers_diceless import checks
from solo.rules.nine_powers_diceless.book import Book, Measure
from solo.rules.nine_powers_diceless.checks import HIGHEST_TARGET, Rating
from solo.rules.nine_powers_diceless.sheet import MOST_MODIFIER, Sheet, as_sheet, suffered
from solo.rules.nine_powers_diceless.skills import HIGHEST_RATING, Use, use_named, use_of
from solo.rules.vocabulary import Difficulty

if TYPE_CHECKING:
    from solo.rules.nine_powers_diceless.game import DicelessGame

BONUS = number("bonus", -MOST_MODIFIER, MOST_MODIFIER, "A situational advantage or, if negative, disadvantage.", 0)
ROLL = flag("roll", "Roll a d6 and a d12 for each point, and count every 5 or more. --dice implies it.")
POINT_BLANK = 6


@frozen_by_keyword
class Check:
    """`score` is the effective rating or, with dice, the successes. One that is `sure` succeeds whatever the score."""

    hero: str
    skill: Use | None
    rating: int
    modifiers: dict[str, int]
    effective: int
    target: int
    dice: tuple[int, ...]
    score: int
    sure: bool
    success: bool
    outcome: str


def is_sure(sheet: Sheet | None, use: Use | None) -> bool:
    return bool(sheet and sheet.sure and use and use_of(sheet.sure).skill == use.skill)


def hero_rating(book: Book, sheet: Sheet, use: Use, *situation: int, equipment: tuple[int, ...] = ()) -> Rating:
    return checks.rating_of(book, sheet, use, [*situation, MOST_MODIFIER * sheet.prepared], equipment)


def _judged(moment: Moment, sheet: Sheet | None, use: Use | None, rating: Rating, target: int, rolls: bool) -> Check:
    sure = is_sure(sheet, use)
    faces = checks.thrown(rating.effective, moment.dice) if rolls and not sure else ()
    score = checks.successes(faces) if faces else rating.effective
    success = sure or score >= target
    return Check(
        hero=sheet.name if sheet else "",
        skill=use,
        rating=rating.base,
        modifiers=rating.modifiers,
        effective=rating.effective,
        target=target,
        dice=faces,
        score=score,
        sure=sure,
        success=success,
        outcome="success" if success else "failure",
    )


def _spent(sheet: Sheet, done: Check) -> Sheet:
    return replace(sheet, sure=None) if done.sure else replace(sheet, prepared=False)


def _odds(chance: Fraction) -> Report:
    return Report("check", odds={"success": chance, "failure": 1 - chance})


def _target(book: Book, word: str) -> int:
    if word.casefold() in list(Difficulty):
        return book.rules.target(Difficulty(word.casefold()))
    if word not in map(str, range(1, HIGHEST_TARGET + 1)):
        mend = f"Give one from 1 to {HIGHEST_TARGET}, or one of: {', '.join(Difficulty)}."
        raise SoloError(f"'{word}' is not a target number.", mend)
    return int(word)


def _range_penalty(book: Book, sheet: Sheet | None, use: Use | None, base: int, distance: int) -> int:
    if use not in (Use.SHOOT, Use.THROW) or use is None:
        raise SoloError("--distance is for Shoot or Throw.", "Name one of those, or leave it out.")
    reach = max(book.one(Measure, use).times * base, POINT_BLANK * sheet.talent(use) if sheet else 0)
    return 0 if distance <= reach else -1 if distance <= 2 * reach else -MOST_MODIFIER


@command(
    words("skill", Use, required=False),
    instead_of_hero(number("rating", 0, HIGHEST_RATING, "The skill's rating, with no hero.")),
    text("difficulty", "The target number, or easy, medium (the default) or tough.", Difficulty.MEDIUM.value),
    BONUS,
    number("equipment", -MOST_MODIFIER, MOST_MODIFIER, "From gear that is on no sheet. Repeatable.", repeats=True),
    number("distance", 1, 10_000, "For Shoot or Throw: the metres to the target."),
    ROLL,
    actors=Actors.MAYBE_ONE,
    rolls=True,
    odds=True,
    repeats=True,
)
def check(
    game: "DicelessGame",
    moment: Moment,
    skill: str | None,
    difficulty: str,
    bonus: int,
    rating: int | None = None,
    equipment: tuple[int, ...] = (),
    distance: int | None = None,
    roll: bool = False,
    show_odds: bool = False,
) -> Report:
    """Compare a skill with a target number.

    Name a skill and a hero, or give a rating. No dice are rolled unless they are asked for.

    Examples:
      solo check wrestle --rating 3 --difficulty 4 --equipment 1
      solo check stealth --hero ada.toml --difficulty tough
      solo check --rating 2 --difficulty 2 --dice 5,1,3,12
      solo check --rating 3 --difficulty 4 --roll --odds
    """
    book, use = game.book, use_named(skill) if skill else None
    sheet = as_sheet(moment.heroes[0]) if moment.heroes and rating is None else None
    base = sheet.skills[use.skill] if sheet and use else rating
    if base is None:
        raise SoloError("There is no rating to compare.", "Give --rating N, or a skill and a --hero.")
    situation = [bonus, _range_penalty(book, sheet, use, base, distance) if distance else 0]
    if sheet and use and distance and distance <= POINT_BLANK * sheet.talent(use):
        situation = [max(0, bonus)]
    rated = (
        hero_rating(book, sheet, use, *situation, equipment=equipment)
        if sheet and use
        else checks.modified(base, equipment, situation)
    )
    target, rolls = _target(book, difficulty), roll or checks.is_rolling(sheet, moment.dice)
    if show_odds:
        return _odds(Fraction(1) if is_sure(sheet, use) else checks.chance_of(rated.effective, target, with_dice=rolls))
    done = _judged(moment, sheet, use, rated, target, rolls)
    if not (sheet and use):
        return Report("check", done, success=done.success)
    earned = not done.sure and done.score - target >= book.house("clue-margin")
    after = replace(_spent(sheet, done), clues=sheet.clues + earned)
    return Report("check", done, (after,), (Deed(use, done.success, sheet.name),), success=done.success)


@command(
    words("requirement"),
    number("losses", 0, 99, "The losses that the danger causes.", 0),
    flag("partly", "Eluding it only halves the losses."),
    flag("trap", "It is a mechanical trap: the Machinery talent helps to notice it, and its harm is limited."),
    BONUS,
    ROLL,
    rolls=True,
    odds=True,
)
def elude(
    game: "DicelessGame",
    moment: Moment,
    requirement: str,
    losses: int,
    partly: bool,
    trap: bool,
    bonus: int,
    roll: bool,
    show_odds: bool,
) -> Report:
    """Avoid a danger, by meeting any one of its ratings.

    Example:
      solo elude acrobatics 4 or escape 5 --losses 2 --hero ada.toml
    """
    if partly and not losses:
        raise SoloError("--partly says what becomes of the losses.", "Add --losses N.")
    sheet, ways = as_sheet(moment.heroes[0]), checks.read_elusion(requirement)
    noticing = {"Machinery talent": sheet.talent(Use.MACHINERY) * trap}
    rated = {
        use: hero_rating(game.book, sheet, use, bonus).plus(noticing if use is Use.PERCEPTION else {}) for use in ways
    }
    rolls = roll or checks.is_rolling(sheet, moment.dice)
    chances = {use: checks.chance_of(rated[use].effective, ways[use], with_dice=rolls) for use in ways}
    chances |= {use: Fraction(1) for use in ways if is_sure(sheet, use)}
    use = max(ways, key=lambda each: (chances[each], rated[each].effective - ways[each]))
    if show_odds:
        return _odds(chances[use])
    done = _judged(moment, sheet, use, rated[use], ways[use], rolls)
    harm = (losses // 2 if partly else 0) if done.success else losses
    harm = min(harm, sheet.losses + 1) if trap else harm
    result = vars(done) | {"elusion": checks.written(ways), "losses": harm}
    after = suffered(_spent(sheet, done), harm, use)
    return Report("elude", result, (after,), (Deed(use, done.success, sheet.name),), success=done.success)
