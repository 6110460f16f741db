"""A hero of a player's own game, whose rules may change under them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from solo.dice.roller import Roller
from solo.dice.rolling import roll
from solo.errors import SoloError, nearest
from solo.rules.common import adventurer
from solo.rules.common.adventurer import Adventurer, Gear
from solo.rules.custom.book import COINS, Book
from solo.rules.custom.formulas import dice_of
from solo.rules.custom.source import LARGEST, find, folded
from solo.rules.game import Calling, Data, Hero, Line, Question, Section
from solo.rules.vocabulary import Cost
from solo.tables.records import decode


@dataclass(frozen=True, kw_only=True)
class Sheet(Adventurer):
    """`meters` are as they stand. Stats and meters that the rules no longer have are kept, in case they come back."""

    stats: dict[str, int] = field(default_factory=dict)
    meters: dict[str, int] = field(default_factory=dict)


def as_sheet(hero: Hero) -> Sheet:
    assert isinstance(hero, Sheet)
    return hero


def fitted(book: Book, sheet: Sheet) -> Sheet:
    """To the rules as they now are: a new stat has the lowest score, and a new meter is full."""
    stats = book.scale.filled(sheet.stats)
    meters = {
        name: max(0, min(most, sheet.meters.get(find(name, sheet.meters) or name, most)))
        for name, most in book.scale.full(stats).items()
    }
    return replace(sheet, stats=stats | _unused(sheet.stats, stats), meters=meters | _unused(sheet.meters, meters))


def _unused(held: Mapping[str, int], known: Mapping[str, object] | tuple[str, ...]) -> dict[str, int]:
    return {name: value for name, value in held.items() if not find(name, known)}


def new_sheet(
    book: Book, hero: Hero, calling: Calling, roller: Roller, ask: Callable[[Question], str] | None = None
) -> Sheet:
    """The best scores go to the stats that the calling uses, or to those that the player chooses."""
    scale = book.scale
    rolled = [roll(dice_of(scale.rolled, {}), roller).total for _ in scale.stats if scale.rolled]
    scores = sorted((min(score, book.advancement.highest) for score in rolled), reverse=True) or scale.scores
    wanted = list(dict.fromkeys((*(book.skills[skill] for skill in calling.skills), *roller.shuffled(scale.stats))))
    for place, score in enumerate(scores):
        if ask and score > scores[-1]:
            choices = {name: uses(book, name) for name in scale.stats if name in wanted[place:]}
            answer = ask(Question(book.house.say("ask-score", score=score), wanted[place], choices))
            wanted.insert(place, wanted.pop(wanted.index(answer)))
    gear = tuple(Gear(name) for name in (calling.weapon, *calling.kit) if name)
    return fitted(book, Sheet(**vars(hero), stats=scale.ranked(wanted, scores), coins=book.money.start, inventory=gear))


def uses(book: Book, stat: str) -> str:
    return ", ".join(skill.lower() for skill, name in book.skills.items() if name == stat)


def read_sheet(book: Book, data: Data, *, is_starter: bool) -> Sheet:
    sheet = decode(Sheet, adventurer.from_file(data))
    strange = _unused(sheet.stats, book.scale.stats)
    for held, known in ((sheet.stats, book.scale.stats), (sheet.meters, tuple(book.scale.meters))):
        if len(set(map(folded, held))) < len(held):
            raise SoloError("A stat or meter is given twice, in two spellings.", "Keep one.")
        for name in _unused(held, known):
            if meant := nearest(name, [each for each in known if not find(each, held)], cutoff=0.75):
                raise SoloError(f"{book.name} has no '{name}'.", f"Did you mean '{meant}'?")
    if strange and (is_starter or len(strange) == len(sheet.stats)):
        raise SoloError(
            f"{book.name} has no stat '{next(iter(strange))}'.",
            f"Name the sheet's own game with --rulebook FILE, or use only: {', '.join(book.scale.stats)}.",
        )
    for name, score in sheet.stats.items():
        if name not in strange:
            _check_score(book, name, score)
    if below := [name for name, points in sheet.meters.items() if points < 0]:
        raise SoloError(f"'{below[0]}' cannot be below 0.", "Change it.")
    return fitted(book, sheet)


def _check_score(book: Book, name: str, score: int) -> None:
    highest = book.advancement.highest if book.advancement.is_strict else LARGEST
    if not -LARGEST <= score <= highest:
        limit = f"above {highest:,}" if score > 0 else f"below {-LARGEST:,}"
        raise SoloError(f"{name} is {score:,}, and no stat goes {limit}.", "Change it.")


def with_stat(book: Book, sheet: Sheet, name: str, score: int) -> Sheet:
    """A meter that grows with the stat gains the new points."""
    _check_score(book, name, score)
    stats = sheet.stats | {name: score}
    old, new = book.scale.full(sheet.stats), book.scale.full(stats)
    meters = {meter: sheet.meters[meter] + max(0, new[meter] - old[meter]) for meter in new}
    return fitted(book, replace(sheet, stats=stats, meters=sheet.meters | meters))


def corrected(book: Book, sheet: Sheet, what: str, value: str) -> Sheet:
    if stat := find(what, book.scale.stats):
        return with_stat(book, sheet, stat, adventurer.changed_number(value, sheet.stats[stat]))
    if meter := find(what, book.scale.meters):
        points, most = adventurer.changed_number(value, sheet.meters[meter]), book.scale.full(sheet.stats)[meter]
        if points > most and value[0] != "+":
            raise SoloError(
                f"{sheet.name}'s {meter} holds at most {most}.", "Give less, or raise it in the rules file."
            )
        return fitted(book, replace(sheet, meters=sheet.meters | {meter: points}))
    what = COINS if find(what, [book.money.name]) else what
    return adventurer.corrected(sheet, what, value, (*book.scale.stats, *book.scale.meters))


def harmed(book: Book, sheet: Sheet, cost: Cost, times: int) -> Sheet:
    if not (toll := book.costs.get(cost)):
        return sheet
    if toll.meter == COINS:
        return replace(sheet, coins=max(0, sheet.coins - toll.points * times))
    left = sheet.meters[toll.meter] - toll.points * times
    return fitted(book, replace(sheet, meters=sheet.meters | {toll.meter: left}))


def rested(book: Book, sheet: Sheet) -> Sheet:
    """Meters that no cost takes from are the player's own to keep."""
    taken = {toll.meter for toll in book.costs.values()}
    full = {name: most for name, most in book.scale.full(sheet.stats).items() if name in taken}
    return replace(sheet, meters=sheet.meters | full)


def gauges(book: Book, sheet: Sheet) -> dict[str, str]:
    return {name: f"{sheet.meters[name]}/{most}" for name, most in book.scale.full(sheet.stats).items()}


def sections(book: Book, sheet: Sheet) -> tuple[Section, ...]:
    say, scale = book.house.say, book.scale
    unused = _unused(sheet.stats, scale.stats) | _unused(sheet.meters, scale.meters)
    parts = {
        "stats": tuple(Line(name, str(sheet.stats[name]), uses(book, name)) for name in scale.stats),
        "meters": tuple(Line(name, gauge) for name, gauge in gauges(book, sheet).items()),
        "unused": tuple(Line(name, str(value)) for name, value in unused.items()),
        "belongings": adventurer.lines(sheet, book.money.name),
    }
    return tuple(Section(say(f"sheet-{key}"), lines) for key, lines in parts.items() if lines)
