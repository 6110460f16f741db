"""`harm`, `fall`, `suffocate`, `ailment`, `disbelieve` and `withstand`."""

from dataclasses import replace
from fractions import Fraction

from solo.errors import SoloError
from solo.rules.commands import Actors, choice, command, flag, number, text, words
from solo.rules.game import Moment, Report
from solo.rules.gods_and_monsters.ailments import Course, Route
from solo.rules.gods_and_monsters.book import ROUND_SECONDS, Fall, Material, amount, named
from solo.rules.gods_and_monsters.commands.doing import BONUS, RATING, Doing, HasBook, odds_of, whole
from solo.rules.gods_and_monsters.harm import disillusioned, hurt, split, struck
from solo.rules.gods_and_monsters.rolls import Target, die, doublings
from solo.rules.gods_and_monsters.scores import Reaction
from solo.rules.gods_and_monsters.sheet import Loss, State
from solo.tables.english import counted

ROUNDS_A_MINUTE = 60 // ROUND_SECONDS
MOST_TIMES = 100


@command(
    words("points"),
    flag("archetypal", "It comes of doing what the archetype does, so verve goes first."),
    flag("injuries", "The points are injuries, whatever survival is left."),
    flag("phantasm", "An illusion does it."),
    rolls=True,
)
def harm(game: HasBook, moment: Moment, points: str, archetypal: bool, injuries: bool, phantasm: bool) -> Report:
    """Take damage, and roll to stay conscious and alive.

    --dice takes whichever rolls come up, in order: fortitude, death, endurance, and evasion to keep concentrating.

    Example:
      solo harm 5 --hero ada.toml --archetypal
    """
    doing, damage = Doing(game, moment), whole(points, "points", 10_000)
    if archetypal and injuries:
        raise SoloError("Verve cannot soak injuries.", "Give --archetypal or --injuries, not both.")
    loss = Loss(injuries=damage) if injuries else split(doing.sheet, damage, archetypal=archetypal)
    doing.sheet = struck(doing, doing.sheet, loss, doing.dice, phantasm=phantasm)
    return doing.report(loss=loss, state=doing.sheet.state)


@command(words("feet"), BONUS, actors=Actors.MAYBE_ONE, rolls=True)
def fall(game: HasBook, moment: Moment, feet: str, bonus: int) -> Report:
    """Fall from a height.

    --dice takes the d6s and then, for a short fall, the d20 for evasion.

    Example:
      solo fall 15 --hero ada.toml
    """
    book, doing, height = game.book, Doing(game, moment), whole(feet, "feet", 10**6)
    bands = sorted(book.rules(Fall, "-world.falls").values(), key=lambda each: -each.key)
    band = next((each for each in bands if each.key <= height), bands[-1])
    faces = tuple(die(doing.dice, 6) for _ in range(band.d6))
    seconds = band.d6 + max(0, height - book.figure("fall-feet")) // book.figure("fall-speed")
    damage, injuries = sum(faces), band.d6
    doing.say("fall", count=f"{height:,}", time=counted(seconds, "second"), what=f"{band.d6}d6", points=damage)
    if band.evaded is not None and doing.sheet.is_awake and doing.react(doing.sheet, Reaction.EVASION, bonus=bonus):
        damage, injuries = damage * band.evaded // 100, 0
    loss = split(doing.sheet, damage - injuries) + Loss(injuries=injuries)
    if not loss.total:
        doing.say("unhurt", person=doing.sheet.name)
    doing.sheet = hurt(doing, doing.sheet, loss)
    return doing.report(dice=faces, seconds=seconds, damage=damage, loss=loss, state=doing.sheet.state)


@command(
    words("rounds"),
    flag("breath", "There was time for a deep breath."),
    flag("still", "They keep quite still."),
    actors=Actors.MAYBE_ONE,
    rolls=True,
)
def suffocate(game: HasBook, moment: Moment, rounds: str, breath: bool, still: bool) -> Report:
    """Go without air for some rounds, six to the minute.

    --dice takes the d4, unless there was a --breath, and then each health roll.

    Example:
      solo suffocate 24 --hero ada.toml --breath
    """
    book, doing, length = game.book, Doing(game, moment), whole(rounds, "rounds", ROUNDS_A_MINUTE * MOST_TIMES)
    endurance, stretch, injuries = doing.sheet.endurance, 2 if still else 1, 0
    buffer = stretch * (
        endurance if breath else max(0, die(doing.dice, book.figure("breath-die")) + book.minor(endurance))
    )
    doing.say("breath", person=doing.sheet.name, time=counted(buffer, "round"))
    for earlier, _ in enumerate(range(buffer, length, stretch * ROUNDS_A_MINUTE)):
        if doing.sheet.state is not State.DYING and not doing.react(doing.sheet, Reaction.HEALTH, airless=-earlier):
            doing.sheet, injuries = hurt(doing, doing.sheet, Loss(injuries=1)), injuries + 1
    return doing.report(buffer=buffer, injuries=injuries, state=doing.sheet.state)


@command(
    words("name"),
    choice("how", Route, "Swallowed or breathed (the default), there to be noticed, or dealt by a foe."),
    number("inescapable", 1, MOST_TIMES, "Action times for which there is no getting away from it."),
    number("wait", 1, MOST_TIMES, "Action times to spend trying to throw off a chronic one."),
    number("strength", -20, 20, "In place of its usual strength."),
    BONUS,
    actors=Actors.MAYBE_ONE,
    rolls=True,
)
def ailment(
    game: HasBook,
    moment: Moment,
    name: str,
    how: str | None,
    inescapable: int | None,
    wait: int | None,
    strength: int | None,
    bonus: int,
) -> Report:
    """Face a poison, a sickness or a drink, or try to throw one off.

    A chronic one stays on the sheet. Naming it again is one action time's try at recovery, unless --how or
    --inescapable makes it a fresh exposure. `solo tables show gods-and-monsters-world.ailments` lists them.

    Examples:
      solo ailment huge spider --hero ada.toml --how forced
      solo ailment food poisoning --hero ada.toml --wait 3
      solo ailment sleep gas --hero ada.toml --inescapable 5
    """
    doing, rule = Doing(game, moment), named(name, game.book.ailments, "ailment")
    if wait and not rule.chronic:
        raise SoloError(f"'{rule.key}' is not chronic, so there is nothing to wait out.", "Leave out --wait.")
    course = Course(
        doing, doing.sheet, rule if strength is None else replace(rule, strength=strength), doing.dice, bonus=bonus
    )
    is_exposed = bool(how or inescapable or not course.affliction)
    if is_exposed:
        course.expose(Route(how or Route.TAKEN), inescapable or 1)
    course.fight_off(wait or int(not is_exposed))
    course.sum_up()
    doing.sheet = course.sheet
    totals = {"doses": course.doses, "injuries": course.injuries, "minutes": course.minutes}
    return doing.report(**totals, ailing=bool(course.affliction), state=doing.sheet.state)


@command(
    flag("willpower", "Stand and take it, in place of looking for flaws."),
    number("penalty", 0, 99, "How convincing the illusion is. Willpower halves this.", 0),
    flag("shown", "A companion has defied it by willpower."),
    flag("unseen", "It is a harm that cannot be seen, such as poison."),
    RATING,
    BONUS,
    actors=Actors.MAYBE_ONE,
    rolls=True,
    odds=True,
)
def disbelieve(
    game: HasBook,
    moment: Moment,
    willpower: bool,
    penalty: int,
    shown: bool,
    unseen: bool,
    rating: int | None,
    bonus: int,
    show_odds: bool,
) -> Report:
    """Try to see through an illusion, and shed its damage.

    Example:
      solo disbelieve --hero ada.toml --willpower --penalty 3
    """
    book, doing = game.book, Doing(game, moment, rating)
    doing.check_able()
    target = doing.targets(Reaction.WILLPOWER if willpower else Reaction.PERCEPTION)[0].plus(
        illusion=-(penalty // 2 if willpower else penalty),
        shown=book.figure("illusion-shown") * (shown and not willpower),
        unseen=book.figure("illusion-unseen") * unseen,
        bonus=bonus,
    )
    if show_odds:
        return odds_of(target)
    roll = doing.roll(target)
    doing.say("seen-through" if roll.success else "believed", person=doing.sheet.name)
    if willpower:
        key = "defied" if roll.success else "undefended"
        doing.say(key, person=doing.sheet.name, points=book.figure("illusion-shown"))
    if roll.success:
        doing.sheet = disillusioned(doing, doing.sheet)
    return doing.verdict(roll)


@command(
    words("material"),
    choice("against", ("fire", "bludgeon", "acid"), "What it must withstand; a blow or a fall by default.", "bludgeon"),
    text("inches", "How thick it is, like 2 or 1/4."),
    number("pounds", 1, 10**6, "Its weight, which is its survival."),
    number("damage", 1, 10**6, "With --pounds: what it takes if it fails."),
    BONUS,
    actors=Actors.NONE,
    rolls=True,
    odds=True,
)
def withstand(
    game: HasBook,
    moment: Moment,
    material: str,
    against: str,
    inches: str | None,
    pounds: int | None,
    damage: int | None,
    bonus: int,
    show_odds: bool,
) -> Report:
    """Roll an item's reaction to fire, a blow or acid.

    MATERIAL is glass, ice, metal, paper, stone or wood. What is carried is safe, unless its bearer is unconscious
    or has just been injured.

    Example:
      solo withstand glass --against fire --inches 1/2 --pounds 3 --damage 2
    """
    book, doing = game.book, Doing(game, moment)
    rule = named(material, book.rules(Material, "-world.materials"), "material")
    base, thickness = Fraction(rule.inches), amount(inches) if inches else Fraction(0)
    if thickness is None:
        raise SoloError(f"'{inches}' is not a thickness.", "Give inches above 0, like 2, 0.5 or 1/4.")
    if (pounds is None) != (damage is None):
        raise SoloError("--pounds and --damage go together.", "Give both, or neither.")
    target = Target(book.say("lines", "item", what=rule.text), "base", book.figure("reaction"), {}).plus(
        **{against: getattr(rule, against)},
        thickness=1 + doublings(thickness, base) if thickness >= base else 0,
        bonus=bonus,
    )
    if show_odds:
        return odds_of(target)
    roll = doing.roll(target)
    left = pounds if roll.success or not (pounds and damage) else max(0, pounds - damage)
    key = "holds" if roll.success else "damaged" if left is None else "left" if left else "destroyed"
    doing.say(f"item-{key}", count=left, points=pounds)
    return doing.verdict(roll, survival=left)
