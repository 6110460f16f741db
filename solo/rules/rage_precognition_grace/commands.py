"""The commands that are this game's own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol

from solo.errors import SoloError, suggest
from solo.rules.commands import Actors, Command, choice, command, flag, instead_of_hero, number, opponents, text, words
from solo.rules.common import upkeep
from solo.rules.common.adventurer import Gear
from solo.rules.common.fights import FIGHTS, named_apart
from solo.rules.game import Deed, Moment, Opponent, Report
from solo.rules.rage_precognition_grace import checks, growth, recovery, rolls
from solo.rules.rage_precognition_grace.book import Book, plain
from solo.rules.rage_precognition_grace.checks import Check
from solo.rules.rage_precognition_grace.combat import attacks, figures, magic
from solo.rules.rage_precognition_grace.combat.figures import Fight, Figure
from solo.rules.rage_precognition_grace.combat.mustering import mustered
from solo.rules.rage_precognition_grace.combat.ring import Ring
from solo.rules.rage_precognition_grace.legality import check_hands, extras
from solo.rules.rage_precognition_grace.records import Aim, Named, Trait, Work
from solo.rules.rage_precognition_grace.sheet import as_sheet, equipped, living
from solo.rules.rage_precognition_grace.showing import summary
from solo.rules.vocabulary import Contest, Difficulty

LISTS = ("races", "types", "skills", "weapons", "armor", "shields", "spells")


class Booked(Protocol):
    book: Book


@command(
    words("skill", Trait, required=False),
    instead_of_hero(number("rating", -99, 99, "The total modifier, with no hero.")),
    choice("difficulty", Difficulty, "By a house rule, easy is +2 and tough is -2."),
    number("bonus", -99, 99, "Added to the roll.", 0),
    number("against", -99, 99, "Make it opposed, by someone with this total modifier."),
    actors=Actors.MAYBE_ONE,
    rolls=True,
    odds=True,
    repeats=True,
)
def check(
    game: Booked,
    moment: Moment,
    skill: str | None,
    rating: int | None,
    difficulty: Difficulty | None,
    bonus: int,
    against: int | None,
    show_odds: bool,
) -> Report:
    """Roll 2d6 and a modifier, for 8 or more.

    Name a hero and a skill or trait, or give a rating.

    Examples:
      solo check sneak --hero ada.toml --against 1
      solo check --rating 2 --dice 4,2
      solo check --rating -1 --odds
    """
    book = game.book
    skills, given = checks.skills_meant(book, skill) if skill else [], checks.circumstances(book, difficulty, bonus)
    if rating is not None:
        planned = Check(skills[0] if skills else "", {"rating": rating} | given)
    elif skills and moment.heroes:
        planned = checks.hero_check(book, living(moment.heroes[0]), skills, given)
    else:
        raise SoloError("There is no modifier to roll with.", "Give --rating N, or a skill and a --hero.")
    planned = replace(planned, against=against)
    if show_odds:
        return Report("check", odds=planned.odds)
    return checks.performed(book, planned, moment.dice, moment.roller)


@command(
    instead_of_hero(number("rating", -99, 99, "The attacker's Combat Value, with no hero.")),
    number("against", -99, 99, "The defender's Combat Value."),
    number("strength", -99, 99, "With no hero: the weapon's Strength plus the Rage modifier."),
    number("toughness", 0, 99, "The defender's Toughness.", 0),
    actors=Actors.MAYBE_ONE,
    rolls=True,
    odds=True,
    repeats=True,
)
def attack(
    game: Booked,
    moment: Moment,
    rating: int | None,
    against: int | None,
    strength: int | None,
    toughness: int,
    show_odds: bool,
) -> Report:
    """Make one attack by the combat table, for a fight that you run yourself.

    --dice takes the two dice that hit, then the damage die, and after a 6 two more to hit and any more damage.

    Examples:
      solo attack --hero ada.toml --against 8 --toughness 1
      solo attack --rating 9 --against 7 --strength 2 --dice 3,3,4
    """
    book, sheet = game.book, living(moment.heroes[0]) if moment.heroes and rating is None else None
    if sheet:
        figure = Figure(sheet=sheet, is_ours=True)
        blow = attacks.blow_with(book, figure, figures.weapons(book, figure)[0])
        rating, strength = blow.cv + figures.readiness(book, figure), blow.bonus if strength is None else strength
    if rating is None or against is None:
        raise SoloError("An attack takes two Combat Values.", "Give --against N, and a --hero or --rating N.")
    needed = book.needed(rating, against)
    if show_odds:
        return Report("attack", odds={"hit": rolls.at_least(needed), "miss": 1 - rolls.at_least(needed)})
    roll = rolls.roll(moment.dice)
    faces = rolls.weapon_dice(moment.dice, needed) if roll.total >= needed else []
    result = {
        "success": bool(faces),
        "outcome": "hit" if faces else "miss",
        "dice": roll.dice,
        "needed": needed,
        "damage_dice": tuple(faces),
        "damage": max(0, sum(faces) + (strength or 0) - toughness) if faces else 0,
    }
    return Report("attack", result, (replace(sheet, prepared=False),) if sheet else ())


@command(
    words("spell"),
    text("at", "The hero or foe whom it is cast at."),
    opponents("foe", "Someone next to the caster, given as for `solo contest`. Repeatable."),
    number("burn", 1, 999, "For Death and Holy Touch: how much burn to take."),
    actors=Actors.ANY,
    rolls=True,
    odds=True,
)
def cast(
    game: Booked, moment: Moment, spell: str, at: str | None, foe: Sequence[Opponent], burn: int | None, show_odds: bool
) -> Report:
    """Cast a spell outside a fight.

    The first --hero casts it, and any others are there beside them. In a fight, use `act cast`.

    Examples, for a hero who knows them:
      cast stone skin
      cast holy touch --at Ada --burn 3
      cast mind control --foe "gatekeeper, expert"
    """
    book, rule = game.book, game.book.spells[spell]
    if not moment.heroes:
        raise SoloError("A spell takes a caster.", "Give --hero FILE, or play in a campaign.")
    if (sheet := living(moment.heroes[0])).is_down:
        raise SoloError(f"{sheet.name} is unconscious.", "Rest first.")
    party = [Figure(sheet=as_sheet(hero), is_ours=True, is_hero=True) for hero in moment.party]
    others = [replace(mustered(book, each, is_ours=False), at=1) for each in named_apart(foe, moment.party)]
    ring = Ring(
        book, Fight(kind=Contest.PHYSICAL, figures=(*party, *others)), moment.dice, moment.roller, (sheet.name,)
    )
    caster = ring[sheet.name]
    magic.check_caster(book, caster, rule, burn)
    if show_odds:
        bonus = figures.casting_bonus(book, caster) + figures.readiness(book, caster)
        return Report("cast", odds=Check(rule.key, {"": bonus}).odds)
    target = ring.named(at) if at else magic.usual_target(ring, caster, rule)
    if rule.aim in magic.HOSTILE and target is caster:
        if not rule.helps:
            raise SoloError(f"{rule.key} needs a target.", "Give one, like --foe 'bandit, expert'.")
        rule = replace(rule, aim=Aim.SELF, work=Work.LAST, condition=None)
    magic.check_target(book, rule, caster, target)
    roll = magic.cast(ring, sheet.name, rule, target.name, burn)
    result = {
        "success": roll.passes,
        "outcome": "success" if roll.passes else "failure",
        "dice": roll.dice,
        "total": roll.total,
        "spell": rule.key,
        "effect": rule.text if roll.passes else None,
        "lines": tuple(beat.text for beat in ring.beats),
    }
    deed = Deed("feat", roll.passes, sheet.name, in_contest=True)
    return Report("cast", result, tuple(ring[each.name].sheet for each in party), (deed,))


@command(
    choice("at", ("camp", "inn"), "Heal by the rulebook: a wound a night at an inn, or one in three nights in camp."),
    number("nights", 1, 365, "With --at: how many nights."),
    flag("hungry", "With --at: there is no decent meal, so burn stays."),
    actors=Actors.PARTY,
)
def rest(game: Booked, moment: Moment, at: str | None, nights: int | None, hungry: bool) -> Report:
    """Rest in safety. It moves the countdown.

    Without --at it is a story's rest, which by a house rule heals all burn and 8 wounds.

    Examples:
      solo rest --hero ada.toml
      solo rest --hero ada.toml --at camp --nights 3
    """
    resting, lines = [as_sheet(hero) for hero in moment.heroes], []
    if not at and (nights or hungry):
        raise SoloError("--nights and --hungry are for a rest by the rulebook.", "Add --at camp or --at inn.")
    count = (nights or 1) if at else 0
    for _ in range(count):
        resting, told = recovery.night(game.book, resting, moment.roller, at_an_inn=at == "inn", is_fed=not hungry)
        lines += told
    woken = resting if at else [recovery.rested(game.book, sheet) for sheet in resting]
    return Report("rest", {"at": at, "nights": count, "lines": tuple(lines)}, tuple(woken), takes_time=True)


@command(words("what", Trait))
def advance(game: Booked, moment: Moment, what: str) -> Report:
    """Spend XP on a trait, a skill or a spell.

    One payment buys a Ranger both a skill and a spell: name one, and then the other for nothing.

    Examples, with the XP for them:
      advance grace
      advance eagle eye
    """
    book, sheet = game.book, living(moment.heroes[0])
    new, name, price = growth.improved(book, sheet, what)
    if new.xp < 0:
        raise SoloError(f"{name} costs {price} XP, and {sheet.name} has {sheet.xp}.", "Earn more first.")
    _, steps, spells = (max(0, each) for each in extras(book, new))
    owed = None if steps == spells or not book.types[new.type].paired else "spell" if steps > spells else "skill"
    return Report("advance", {"what": name, "xp": price, "owed": owed}, (new,))


@command(words("what"))
def buy(game: Booked, moment: Moment, what: str) -> Report:
    """Buy a weapon, armor or a shield, at a house rule's price. It goes into the pack.

    Example:
      solo buy dagger --hero ada.toml
    """
    sheet, item = living(moment.heroes[0]), game.book.goods(what)
    if not item.price:
        raise SoloError(f"{item.key} is not for sale.", "It is always to hand: use `solo equip`.")
    if item.price > sheet.coins:
        raise SoloError(f"{item.key} costs {item.price} gold, and {sheet.name} has {sheet.coins}.", "Earn more first.")
    new = replace(sheet, coins=sheet.coins - item.price, inventory=(*sheet.inventory, Gear(item.key)))
    return Report("buy", {"what": item.key, "price": item.price}, (new,))


@command(words("what"), flag("off-hand", "Hold it as a second weapon."))
def equip(game: Booked, moment: Moment, what: str, off_hand: bool) -> Report:
    """Take up a weapon, armor or a shield from the pack, and stow what is in its way.

    `unarmed` stows both weapons, and `cloth` the armor.

    Example:
      solo equip improvised weapon --hero ada.toml
    """
    check_hands(game.book, new := equipped(game.book, living(moment.heroes[0]), what, off_hand=off_hand))
    return Report("equip", {"what": game.book.goods(what).key}, (new,))


@command(words("what", LISTS, required=False), actors=Actors.NONE, looks=True)
def catalog(game: Booked, moment: Moment, what: str | None) -> Report:
    """List the races, types, skills, weapons, armor, shields or spells, or look one up.

    Examples:
      solo catalog spells
      solo catalog long sword
    """
    everything: list[tuple[str, Named]] = [(name, each) for name in LISTS for each in getattr(game.book, name)]
    wanted = plain(what or "")
    found = [(name, each) for name, each in everything if wanted in (name, name.removesuffix("s"))]
    found = found or [(name, each) for name, each in everything if wanted in plain(each.key)]
    if not found:
        mend = suggest(what or "", [*LISTS, *(each.key for _, each in everything)], f"Try one of: {', '.join(LISTS)}.")
        raise SoloError(f"The catalog has no '{what}'.", mend)
    entries = tuple({"list": name, "name": each.key, "text": summary(each)} for name, each in found)
    return Report("catalog", {"entries": entries})


def _in_gold(shared: Command) -> Command:
    """`gain 5 gold` is money, and no thing for the pack."""

    def run(game: Any, moment: Moment, what: str) -> Report:
        count, _, noun = what.partition(" ")
        return shared.run(game, moment, f"{count} coins" if count.isdecimal() and plain(noun) == "gold" else what)

    return replace(shared, run=run)


COMMANDS = (
    check, attack, cast, *FIGHTS, upkeep.prepare, upkeep.spend, rest, advance,
    buy, equip, _in_gold(upkeep.gain), _in_gold(upkeep.lose), catalog,
)  # fmt: skip
