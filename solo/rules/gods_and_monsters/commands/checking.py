"""`check`, `chase`, `seek` and `track`, and a story's own checks."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from statistics import median_low

from solo.errors import SoloError
from solo.rules.commands import Actors, command, flag, number, opponents, text, words
from solo.rules.game import Deed, Moment, Opponent, Report
from solo.rules.gods_and_monsters.book import ROUND_SECONDS, Book, named
from solo.rules.gods_and_monsters.commands.doing import (
    BONUS,
    DIFFICULTY,
    HIGHEST_SCORE,
    OUTDOORS,
    RATING,
    SPEED,
    Doing,
    HasBook,
    odds_of,
    whole,
)
from solo.rules.gods_and_monsters.contest.contenders import contender
from solo.rules.gods_and_monsters.legality import ABILITIES, SKILLS
from solo.rules.gods_and_monsters.rolls import (
    Roll,
    Subject,
    Target,
    chasing,
    die,
    doublings,
    duration,
    lone_successes,
    target_for,
    together,
)
from solo.rules.gods_and_monsters.scores import ROLLED_ON, Ability, Reaction
from solo.rules.gods_and_monsters.sheet import Sheet, State, movement
from solo.rules.vocabulary import Difficulty, Skill, find_skill
from solo.tables.english import counted

SUBJECTS: dict[str, Subject] = {**SKILLS, **ROLLED_ON}
LARGEST_GROUP = 10**6


@command(
    words("what", SUBJECTS, required=False),
    RATING,
    DIFFICULTY,
    BONUS,
    text("major", "An ability, or its score, that is a major contributor."),
    text("minor", "The same, for a minor contributor."),
    number("obstacle", 1, 10**6, "Its size in feet. Each doubling of 10 is a penalty of 1.", 1),
    number("retries", 0, 50, "Earlier failures at this.", 0),
    number("group", 1, LARGEST_GROUP, "How many make the effort together.", 1),
    number("against", 0, HIGHEST_SCORE, "Make it a contest with someone who has this score."),
    SPEED,
    OUTDOORS,
    actors=Actors.ANY,
    rolls=True,
    odds=True,
    repeats=True,
)
def check(
    game: HasBook,
    moment: Moment,
    what: str | None,
    rating: int | None,
    difficulty: str,
    bonus: int,
    major: str | None,
    minor: str | None,
    obstacle: int,
    retries: int,
    group: int,
    against: int | None,
    speed: str,
    outdoors: bool,
    show_odds: bool,
) -> Report:
    """Roll a d20 at or under an ability, a reaction or a skill.

    Name a hero, or give a rating. Several heroes make a group effort. In a contest, --dice takes both sides' faces.

    Examples:
      solo check --rating 13 --dice 11
      solo check climb --hero ada.toml --obstacle 40 --difficulty easy
      solo check strength --hero ada.toml --against 12 --odds
    """
    book, doing = game.book, Doing(game, moment, rating)
    subject = (find_skill(what) or named(what, SUBJECTS, "ability, reaction or skill")) if what else None
    if rating is None and not (subject and moment.heroes):
        raise SoloError("A check needs a score.", "Give --rating N, or a hero and an ability, reaction or skill.")
    on = book.rolled_on(subject) if isinstance(subject, Skill) else subject
    if isinstance(on, Ability):
        doing.check_able()
    if isinstance(subject, Skill) and against is None and _is_sure(doing.sheet, subject):
        return Report("", odds={"success": Fraction(1), "failure": Fraction(0)}) if show_odds else _sure(doing, subject)
    target = together(book, doing.targets(subject or Ability.STRENGTH), group).plus(
        major=book.major(_contributor(doing, major)) if major else 0,
        minor=book.minor(_contributor(doing, minor)) if minor else 0,
        difficulty=book.difficulty(difficulty).value,
        obstacle=-doublings(obstacle, book.figure("obstacle-feet")),
        retries=-retries * book.figure("retry"),
        speed=0 if isinstance(on, Ability) else book.penalties(speed, outdoors=outdoors).reactions,
        bonus=bonus,
    )
    deed = subject.value if isinstance(subject, Skill) else "any"
    if against is not None:
        return _contested(doing, target, Target(book.say("lines", "rival"), "", against, {}), deed, show_odds)
    if show_odds:
        return odds_of(target)
    roll = _rewarded(doing, doing.roll(target))
    if on is Reaction.WILLPOWER and doing.sheet.state is State.SEMI_CONSCIOUS and not roll.success:
        delay = die(doing.roller, book.figure("reply-die"))
        doing.say("slow-reply", person=doing.sheet.name, time=duration(delay * ROUND_SECONDS))
    return doing.verdict(roll, deed)


def _contributor(doing: Doing, word: str) -> int:
    if word.isdecimal():
        return whole(word, "points", HIGHEST_SCORE)
    ability = named(word, ABILITIES, "ability")
    if not doing.has_heroes:
        raise SoloError(f"With no hero, there is no {ability} to contribute.", "Give its score instead.")
    return doing.sheet.abilities[ability]


def _contested(doing: Doing, ours: Target, theirs: Target, deed: str, show_odds: bool) -> Report:
    if show_odds:
        won, lost = lone_successes(ours, theirs)
        return Report("", odds={"won": won, "lost": lost, "unsettled": 1 - won - lost})
    own, other = doing.roll(ours), doing.roll(theirs)
    outcome = "unsettled" if own.success == other.success else "won" if own.success else "lost"
    doing.say("unsettled" if outcome == "unsettled" else "won", person=(ours if own.success else theirs).who)
    told = deed * (outcome != "unsettled")
    return doing.verdict(own, told, success=outcome == "won", outcome=outcome, dice=(own.die, other.die))


def _rewarded(doing: Doing, roll: Roll) -> Roll:
    """The house rule that earns clues, and being set up. It goes by the face, so that no bonus can buy a clue."""
    if doing.has_heroes and roll.success and roll.die <= doing.book.house("clue-face"):
        doing.sheet = replace(doing.sheet, clues=doing.sheet.clues + 1)
        doing.say("clue")
    if doing.has_heroes and not roll.margin and not doing.sheet.set_up:
        doing.sheet = replace(doing.sheet, set_up=True)
        doing.say("set-up", person=doing.sheet.name)
    return roll


def _is_sure(sheet: Sheet, skill: Skill) -> bool:
    return sheet.sure is not None and sheet.sure.full_name == skill.full_name


def _sure(doing: Doing, skill: Skill) -> Report:
    doing.sheet = replace(doing.sheet, sure=None)
    doing.say("sure", person=doing.sheet.name)
    report = doing.report(success=True, outcome="success", dice=(), target=None, margin=None)
    return replace(report, success=True, deeds=(Deed(skill.value, True, doing.sheet.name),))


def story_chance(book: Book, sheet: Sheet, skill: Skill, difficulty: Difficulty) -> Fraction:
    target = target_for(book, sheet, skill).plus(
        prepared=book.house("prepared") * sheet.prepared, difficulty=book.story_difficulty(skill, difficulty).value
    )
    return Fraction(1) if _is_sure(sheet, skill) else target.chance


def story_check(game: HasBook, moment: Moment, skill: Skill, difficulty: Difficulty, bonus: int) -> Report:
    book, doing = game.book, Doing(game, moment)
    if _is_sure(doing.sheet, skill):
        return _sure(doing, skill)
    target = together(book, doing.targets(skill)).plus(
        difficulty=book.story_difficulty(skill, difficulty).value, circumstances=bonus * book.house("story-bonus")
    )
    return doing.verdict(_rewarded(doing, doing.roll(target)), skill.value)


@command(
    opponents("foe", "Who is on the other side, like '4 bandits, expert' or 'hare, movement 18'. Repeatable."),
    flag("flee", "The heroes are the ones being chased."),
    BONUS,
    actors=Actors.ANY,
    rolls=True,
    odds=True,
)
def chase(game: HasBook, moment: Moment, foe: Sequence[Opponent], flee: bool, bonus: int, show_odds: bool) -> Report:
    """Run someone down, or get away, by a contest of agility.

    Both sides roll until only one succeeds. --dice takes the first two faces, the heroes' first.

    Examples:
      solo chase --hero ada.toml --foe "pickpocket, expert"
      solo chase --hero ada.toml --foe "4 guards" --flee --odds
    """
    if not foe:
        raise SoloError("A chase needs someone on the other side.", "Give a --foe, such as 'pickpocket, expert'.")
    book, doing, others = game.book, Doing(game, moment), [contender(game.book, each) for each in foe]
    doing.check_able()
    skill = Skill.ESCAPE if flee else Skill.ACROBATICS
    ours, theirs = chasing(
        book,
        together(book, doing.targets(skill)).plus(bonus=bonus),
        median_low(movement(book, each) for each in doing.sheets),
        together(book, [target_for(book, e.sheet, Ability.AGILITY) for e in others], sum(e.group for e in others)),
        median_low(movement(book, each.sheet) + each.swiftness for each in others),
    )
    ends, limit = ("escaped", "caught") if flee else ("caught", "escaped"), book.house("round-limit")
    if show_odds:
        won, lost = lone_successes(ours, theirs)
        rounds = sum((1 - won - lost) ** each for each in range(limit))
        return Report("", odds={ends[0]: won * rounds, ends[1]: lost * rounds, "unsettled": 1 - (won + lost) * rounds})
    for dice in (doing.dice, *[doing.roller] * (limit - 1)):
        own, other = doing.roll(ours, dice), doing.roll(theirs, dice)
        if own.success != other.success:
            break
    outcome = "unsettled" if own.success == other.success else ends[other.success]
    doing.say("winded" if outcome == "unsettled" else outcome, person=(ours if own.success else theirs).who)
    faces = tuple(roll.die for roll in doing.rolls)
    return doing.verdict(own, skill.value, success=outcome == ends[0], outcome=outcome, dice=faces)


@command(
    number("area", 1, 10**7, "Square feet to cover (100).", 100),
    RATING,
    DIFFICULTY,
    BONUS,
    SPEED,
    OUTDOORS,
    actors=Actors.ANY,
    rolls=True,
    odds=True,
)
def seek(
    game: HasBook,
    moment: Moment,
    area: int,
    rating: int | None,
    difficulty: str,
    bonus: int,
    speed: str,
    outdoors: bool,
    show_odds: bool,
) -> Report:
    """Search for something hidden, and see how long it takes.

    For an adventure's evidence, use `solo search`.

    Example:
      solo seek --hero ada.toml --area 400 --difficulty easy
    """
    book, doing = game.book, Doing(game, moment, rating)
    doing.check_able()
    target = together(book, doing.targets(Skill.PERCEPTION)).plus(
        difficulty=book.difficulty(difficulty).value,
        speed=book.penalties(speed, outdoors=outdoors).reactions,
        bonus=bonus,
    )
    if show_odds:
        return odds_of(target)
    roll, minutes = doing.roll(target), book.figure("search-minutes") * ceil(area / book.figure("search-area"))
    doing.say("search", time=counted(minutes, "minute"))
    return doing.verdict(roll, Skill.PERCEPTION.value, minutes=minutes)


@command(
    number("days", 0, 10**4, "How old the trail is.", 0),
    number("quarry", 1, LARGEST_GROUP, "How many made it.", 1),
    number("yards", 1, 10**7, "How far it runs.", 1),
    flag("urban", "It runs among buildings."),
    number("covered", 0, HIGHEST_SCORE, "The margin by which it was covered.", 0),
    flag("cover", "Cover your own tracks instead."),
    RATING,
    BONUS,
    actors=Actors.ANY,
    rolls=True,
    odds=True,
)
def track(
    game: HasBook,
    moment: Moment,
    days: int,
    quarry: int,
    yards: int,
    urban: bool,
    covered: int,
    cover: bool,
    rating: int | None,
    bonus: int,
    show_odds: bool,
) -> Report:
    """Follow a trail, or cover your own.

    Examples:
      solo track --hero ada.toml --days 2 --quarry 8 --yards 1760
      solo track --hero ada.toml --cover
    """
    if cover and (days or covered or quarry > 1):
        raise SoloError("--days, --quarry and --covered are for following a trail.", "Leave them out with --cover.")
    book, doing = game.book, Doing(game, moment, rating)
    doing.check_able()
    target = together(book, doing.targets(Skill.TRACK)).plus(
        days=-days,
        quarry=doublings(quarry),
        distance=-doublings(yards, book.figure("trail-urban" if urban else "trail-wild")),
        covered=-covered,
        bonus=bonus,
    )
    if show_odds:
        return odds_of(target)
    roll = doing.roll(target)
    if not cover:
        doing.say("trail-held" if roll.success else "trail-lost")
        return doing.verdict(roll, Skill.TRACK.value)
    penalty, slowed = max(0, roll.margin), min(movement(book, each) for each in doing.sheets) // 2
    doing.say("covered" if penalty else "uncovered", points=penalty, count=slowed)
    return doing.verdict(roll, penalty=penalty, movement=slowed)
