"""`jump`, `pace`, `push` and `march`."""

from dataclasses import replace
from fractions import Fraction
from math import ceil

from solo.errors import SoloError
from solo.rules.commands import Actors, choice, command, flag, number, words
from solo.rules.game import Moment, Report
from solo.rules.gods_and_monsters.book import Speed
from solo.rules.gods_and_monsters.commands.doing import BONUS, OUTDOORS, Doing, HasBook, decimal, odds_of, whole
from solo.rules.gods_and_monsters.harm import hurt
from solo.rules.gods_and_monsters.rolls import duration
from solo.rules.gods_and_monsters.scores import Ability, Reaction
from solo.rules.gods_and_monsters.sheet import Loss, State, movement
from solo.rules.vocabulary import Skill
from solo.tables.english import counted

SIZES = ("fine", "tiny", "small", "medium", "large", "huge", "gigantic", "titanic")
LONGEST_JUMP = 12
FORCED_MARCH = Fraction(3, 2)
# A round is a sixth of a minute, and a yard is three feet.
YARDS_A_MINUTE = 2
MOVEMENT = number("movement", 1, 999, "In place of the hero's Movement.")
LIGHT = choice("light", ("lit", "night", "dark"), "Night halves Movement, and total darkness quarters it.", "lit")
SLOWER = number("slower", 0, 99, "Points of Movement given up, for a bonus on health rolls.", 0)
THIRST = number("thirst", 0, 4, "The penalty for too little water or salt.", 0)


def jump_penalty(steps: int) -> int:
    """It doubles with each foot of height, or yard of length, after the second."""
    return 1 << (steps - 2) if steps > 1 else 0


@command(
    words("distance"),
    flag("across", "A leap across, in yards. Otherwise it is up, in feet."),
    flag("running", "With --across: add Movement."),
    choice("size", SIZES, "The jumper's size; medium by default.", "medium"),
    BONUS,
    actors=Actors.MAYBE_ONE,
    rolls=True,
    odds=True,
)
def jump(
    game: HasBook, moment: Moment, distance: str, across: bool, running: bool, size: str, bonus: int, show_odds: bool
) -> Report:
    """Jump up, or leap across. A failure falls short.

    Examples:
      solo jump 4 --hero ada.toml
      solo jump 6 --hero ada.toml --across --running --odds
    """
    book, doing = game.book, Doing(game, moment)
    doing.check_able()
    if running and not across:
        raise SoloError("A run-up helps only a leap across.", "Add --across, or leave out --running.")
    scale = book.factor("sizes", size)
    wanted = whole(distance, "yards" if across else "feet", max(1, int(LONGEST_JUMP * scale)))
    steps = ceil(wanted / scale)
    unhindered = doing.targets(Ability.AGILITY)[0].plus(
        strength=book.major(doing.sheet.abilities[Ability.STRENGTH]),
        jump=book.figure("jump"),
        running=movement(book, doing.sheet) * running,
        bonus=bonus,
    )
    target = unhindered.plus(distance=-jump_penalty(steps))
    if show_odds:
        return odds_of(target)
    roll = doing.roll(target)
    made = max((each for each in range(1, steps) if roll.die <= unhindered.number - jump_penalty(each)), default=0)
    cleared = wanted if roll.success else decimal(made * scale)
    doing.say("leap" if across else "jump", person=doing.sheet.name, count=cleared)
    return doing.verdict(roll, Skill.ACROBATICS.value, cleared=cleared)


@command(
    MOVEMENT,
    LIGHT,
    OUTDOORS,
    number("casting", 0, 999, "The casting or calling time of a spell or spirit that is under way.", 0),
    actors=Actors.MAYBE_ONE,
    looks=True,
)
def pace(game: HasBook, moment: Moment, movement: int | None, light: str, outdoors: bool, casting: int) -> Report:
    """Show how fast each speed is, what it risks, and when a rest is due.

    Example:
      solo pace --hero ada.toml --outdoors
    """
    book, doing = game.book, Doing(game, moment)
    rate, state = _rate(doing, movement, casting) * book.factor("light", light), doing.sheet.state
    speeds = tuple(
        {
            "speed": speed.text,
            "feet_a_round": decimal(rate * Fraction(speed.feet)),
            "yards_a_minute": decimal(rate * Fraction(speed.feet) * YARDS_A_MINUTE),
            "reactions": book.penalties(key, outdoors=outdoors).reactions,
            "attack": book.penalties(key, outdoors=outdoors).attack,
            "rest_after": duration(speed.seconds * doing.sheet.endurance),
        }
        for key, speed in book.rules(Speed, "-world.speeds").items()
        if state is not State.SEMI_CONSCIOUS or key == state
    )
    return Report("pace", {"movement": decimal(rate), "miles_an_hour": round(float(rate / 3), 1), "speeds": speeds})


def _rate(doing: Doing, given: int | None, less: int) -> int:
    return max(0, (given or movement(doing.book, doing.sheet)) - less)


def _going_rate(doing: Doing, given: int | None, slower: int) -> int:
    if not (rate := _rate(doing, given, slower)):
        raise SoloError("That leaves no Movement at all.", "Give up less with --slower.")
    return rate


def _strain(doing: Doing, earlier: int, slower: int, thirst: int) -> int:
    """One health roll for going on without rest. Gives the injuries that it cost."""
    step = doing.book.figure("push")
    if doing.react(doing.sheet, Reaction.HEALTH, unrested=-step * earlier, slower=step * slower, thirst=-thirst):
        return 0
    doing.sheet = hurt(doing, doing.sheet, Loss(injuries=1))
    return 1


@command(
    number("rests", 1, 100, "How many rests in a row are skipped (1).", 1),
    number("earlier", 0, 100, "How many were skipped before these.", 0),
    SLOWER,
    THIRST,
    actors=Actors.MAYBE_ONE,
    rolls=True,
)
def push(game: HasBook, moment: Moment, rests: int, earlier: int, slower: int, thirst: int) -> Report:
    """Keep moving when a rest is due, at the risk of injury.

    Example:
      solo push --hero ada.toml --rests 2 --slower 1
    """
    doing, injuries = Doing(game, moment), 0
    doing.check_able()
    rate = _going_rate(doing, None, slower)
    for skipped in range(earlier, earlier + rests):
        injuries += _strain(doing, skipped, slower, thirst) if doing.sheet.is_awake else 0
    if doing.sheet.is_awake:
        doing.say("pushed", person=doing.sheet.name, count=rate)
    return doing.report(movement=rate, injuries=injuries, state=doing.sheet.state)


@command(
    words("days", required=False),
    choice("terrain", ("road", "hills", "bog"), "Forest counts as hills, and thicket as bog.", "road"),
    flag("forced", "Go half as far again, with a health roll each day."),
    flag("flying", "Go by air, over any terrain."),
    MOVEMENT,
    LIGHT,
    SLOWER,
    THIRST,
    actors=Actors.MAYBE_ONE,
    rolls=True,
)
def march(
    game: HasBook,
    moment: Moment,
    days: str | None,
    terrain: str,
    forced: bool,
    flying: bool,
    movement: int | None,
    light: str,
    slower: int,
    thirst: int,
) -> Report:
    """Travel for days on end, and count the miles. It moves the countdown.

    Going on past a day of rest that is due takes a health roll. A collapse ends the march.

    Examples:
      solo march --movement 12 --terrain hills
      solo march 3 --hero ada.toml --forced
    """
    book, doing, planned = game.book, Doing(game, moment), whole(days or "1", "days", 365)
    doing.check_able()
    ground = book.figure("flying-day") if flying else book.factor("terrain", terrain)
    daily = (
        _going_rate(doing, movement, slower) * book.factor("light", light) * ground * (FORCED_MARCH if forced else 1)
    )
    stretch, walked, injuries, rolls = max(1, doing.sheet.endurance // 2), 0, 0, 0
    while walked < planned and doing.sheet.is_awake:
        skips_rest = walked > 0 and walked % stretch == 0
        for _ in range(skips_rest + forced):
            injuries += _strain(doing, rolls, slower, thirst) if doing.sheet.is_awake else 0
            rolls += 1
        walked += 1
    miles = decimal(daily * walked)
    doing.say("march", person=doing.sheet.name, count=f"{miles:,}", time=counted(walked, "day"), points=decimal(daily))
    doing.say("march-rest", time=counted(stretch, "day"))
    return replace(doing.report(miles=miles, days=walked, injuries=injuries, state=doing.sheet.state), takes_time=True)
