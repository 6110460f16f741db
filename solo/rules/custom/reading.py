"""Reading a rules file. Every mistake is refused with its line."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from pathlib import Path

from solo.dice.odds import odds
from solo.errors import suggest
from solo.rules.common.adventurer import COUNTS, MARKS
from solo.rules.custom.book import COINS, Advancement, Book, Money, Odds, Scale, Toll
from solo.rules.custom.formulas import dice_of, number_of
from solo.rules.custom.house import House, Number
from solo.rules.custom.reading_rolls import ROLL_KEYS, read_odds
from solo.rules.custom.rolls import BONUS, DIFFICULTY, STAT, Roll
from solo.rules.custom.source import SHAPE, Entry, find, folded, named
from solo.rules.vocabulary import HIGHEST_IMPACT, Cost, Skill, skill_named

VALUES = ("name", "stats", "scores")
TABLES = ("meters", "rolls", "skills", "difficulties", "costs", "money", "contests", "advancement")
# A formula, `hero set` or the JSON of a person's numbers has another use for each of these.
RESERVED = (STAT, BONUS, DIFFICULTY, *COUNTS, *MARKS, "name", "pronouns", "description", "skills", "talents")
NAME = re.compile(r"[^\W\d_][\w '’&/.-]{0,39}")
MOST_STATS = 100
SCORES = 'scores = [2, 1, 1, 0] or scores = "3d6"'


def read_book(path: Path, house: House) -> Book:
    top = Entry.of_file(path)
    _check_layout(top)
    scale = _scale(top, house)
    chances, money = read_odds(top, house, scale), _money(top["money"], house)
    return Book(
        top["name"].text("My game", path.stem),
        house,
        scale,
        chances,
        house.stats_for_skills(scale.stats, _skills(top["skills"], scale)),
        _costs(top["costs"], house, scale, money),
        money,
        _advancement(top["advancement"], house, chances),
        *_contests(top["contests"], chances),
    )


def _check_layout(top: Entry) -> None:
    if not top.value or top["format"]:
        top.refuse("It holds no rules." if not top.value else "It is not a file of rules.", SHAPE)
    for each in top.entries(""):
        if find(each.key, ROLL_KEYS):
            each.refuse(f"'{each.key}' belongs to a roll.", "Put it under a heading like [rolls.action].")
    for table in top.entries("", (*VALUES, *TABLES)):
        inner = table.entries("") if isinstance(table.value, dict) else []
        for each in (*inner, *(deeper for one in inner if isinstance(one.value, dict) for deeper in one.entries(""))):
            if find(each.key, VALUES[1:]):
                each.refuse(f"'{each.key}' has fallen under a heading.", "Move it above the first line in [brackets].")


def _check_name(entry: Entry, name: str, taken: Iterable[str]) -> None:
    if find(name, taken):
        entry.refuse(f"'{name}' is used twice.", "Give each stat and meter a name of its own.", name)
    if find(name, RESERVED) or re.fullmatch(r"x|d(f|[0-9]+)?", name.casefold()):
        entry.refuse(f"'{name}' has a meaning already, on every sheet or in dice.", "Choose another name.", name)
    if not NAME.fullmatch(name):
        mend = "Begin with a letter, and use at most 40 letters, digits and spaces. Put each name in its own quotes."
        entry.refuse(f"'{name}' cannot be a name.", mend, name)


def _scale(top: Entry, house: House) -> Scale:
    stats = top["stats"].words('["Might", "Wits"], with their numbers in scores = [2, 1]')
    if not 1 <= len(stats) <= MOST_STATS:
        top["stats"].refuse(f"There are {len(stats)} stats.", f"Name from 1 to {MOST_STATS}.")
    for index, name in enumerate(stats):
        _check_name(top["stats"], name, stats[:index])
    scores, rolled = _scores(top["scores"], len(stats))
    meters: dict[str, str] = {}
    for each in top["meters"].entries("[meters], and on the next line health = 5"):
        _check_name(each, each.key, (*stats, *meters))
        meters[each.key] = each.text(f"4 + {stats[0]}")
        with each.blamed():
            for score in (scores[-1], scores[0]):
                most = number_of(meters[each.key], {name.casefold(): score for name in stats})
        if most < 1:
            each.refuse(f"'{each.key}' would hold {most}.", "Give its highest value: a meter starts full, and falls.")
    if not meters:
        meters = {house.say("meter"): str(house[Number.HITS])}
        if find(house.say("meter"), stats):
            top["meters"].misfit("[meters], and on the next line vigour = 5")
    return Scale(tuple(stats), scores, rolled, meters)


def _scores(entry: Entry, count: int) -> tuple[tuple[int, ...], str]:
    if isinstance(entry.value, str):
        with entry.blamed():
            chances = odds(dice_of(entry.value, {})).chances()
        below = list(zip(chances, accumulate(chances.values()), strict=True))
        shares = (Fraction(place, count + 1) for place in range(count, 0, -1))
        return tuple(next(total for total, reached in below if reached >= share) for share in shares), entry.value
    scores = sorted(entry.numbers(SCORES), reverse=True)
    if len(scores) > count:
        entry.refuse(f"There are {len(scores)} scores for {count} stats.", "Remove a score, or add a stat.")
    return (*scores, *[scores[-1]] * (count - len(scores))), ""


def _skills(table: Entry, scale: Scale) -> dict[Skill, str]:
    given: dict[Skill, str] = {}
    for each in table.entries(f'[skills], and on the next line {scale.stats[0]} = ["climb", "melee"]'):
        if not (stat := find(each.key, scale.stats)):
            mend = suggest(each.key, scale.stats, f'Put the stat first, like {scale.stats[0]} = ["climb", "melee"].')
            each.refuse(f"There is no stat '{each.key}'.", mend)
        for word in each.words('["climb", "melee"]'):
            with each.blamed(word):
                skills = [skill_named(half) for half in word.split("/")]
            for skill in skills:
                if given.setdefault(skill, stat) != stat:
                    each.refuse(f"{skill} is given to both {given[skill]} and {stat}.", "Keep one.", word)
    return given


def _money(table: Entry, house: House) -> Money:
    table.entries('[money], and on the next line name = "gold"', ("name", "start", "prices"))
    prices = tuple(map(house.price, range(HIGHEST_IMPACT + 1)))
    if entry := table["prices"]:
        example = f"prices = {list(prices)}"
        prices = entry.numbers(example)
        if len(prices) != HIGHEST_IMPACT + 1 or list(prices) != sorted(set(prices)) or prices[0] < 0:
            entry.refuse(f"The prices are not {HIGHEST_IMPACT + 1} rising numbers.", f"Write it like: {example}")
    return Money(table["name"].text("gold", COINS), table["start"].number(house[Number.COINS], least=0), prices)


def _costs(table: Entry, house: House, scale: Scale, money: Money) -> dict[Cost, Toll]:
    costs = (Cost.BODY, Cost.MIND, Cost.PURSE)
    table.entries('[costs], and on the next line body = "1 health"', [cost.value for cost in costs])
    meters, full = list(scale.meters), scale.full(scale.even(scale.middle))
    suited = {cost: house.meter_for(cost, meters) for cost in costs}
    body = suited[Cost.BODY] or next((name for name in meters if name not in suited.values()), meters[0])
    usual = {Cost.BODY: body, Cost.MIND: suited[Cost.MIND] or body, Cost.PURSE: suited[Cost.PURSE] or COINS}
    tolls = {}
    for cost in costs:
        entry = table[cost]
        first, _, rest = (text := entry.text(f"1 {meters[0]}", usual[cost])).partition(" ")
        digits, word = (first, rest or usual[cost]) if re.fullmatch(r"[+-]?[0-9]{1,9}", first) else ("", text)
        if cost is Cost.PURSE and not find(word, meters) and folded(word) in (COINS, folded(money.name)):
            meter, points = COINS, money.prices[1]
        else:
            with entry.blamed():
                meter = named(word, meters, "meter")
            points = max(1, round(full[meter] / house[Number.HITS]))
        tolls[cost] = Toll(replace(entry, value=int(digits) if digits else points).number(least=1), meter)
    return tolls


def _advancement(table: Entry, house: House, chances: Odds) -> Advancement:
    table.entries("[advancement], and on the next line cost = 8", ("cost", "gain", "highest"))
    step, scale = chances.step(chances.main, STAT), chances.scale
    best = max(odds(dice_of(scale.rolled, {})).ways) if scale.rolled else scale.scores[0]
    return Advancement(
        table["cost"].number(house[Number.ADVANCE], least=1),
        table["gain"].number(max(1, step // 2), least=1),
        table["highest"].number(max(best, scale.scores[0] + house[Number.ROOM] * step), least=scale.scores[0]),
        bool(table["highest"]),
    )


def _contests(table: Entry, chances: Odds) -> tuple[Roll, str]:
    table.entries('[contests], and on the next line damage = "d6"', ("roll", "damage"))
    with table["roll"].blamed():
        attack = chances.rolls[named(table["roll"].text("attack", chances.main.name), chances.rolls, "roll")]
    if not attack.can_fail:
        table["roll"].refuse(f"The roll '{attack.name}' has no success.", "Give it one, or name another roll.")
    scale = chances.scale
    if damage := table["damage"].text("d6", ""):
        with table["damage"].blamed():
            dice_of(damage, scale.values(scale.even(scale.middle), {}) | {STAT: scale.middle})
    return attack, damage
