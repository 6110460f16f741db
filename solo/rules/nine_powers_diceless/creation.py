"""Making a hero: at random, or by an interview."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from solo.dice.roller import Roller
from solo.rules.game import Calling, Hero, Question
from solo.rules.nine_powers_diceless.book import Ancestry, Armor, Book
from solo.rules.nine_powers_diceless.legality import HIGHEST_AT_FIRST
from solo.rules.nine_powers_diceless.ratings import NAME
from solo.rules.nine_powers_diceless.sheet import Grip, Item, Sheet, Size
from solo.rules.nine_powers_diceless.skills import SKILLS, use_of

# The ratings of a calling's skills, best first.
SPREADS = ((4, 4, 3, 3, 3, 3), (4, 4, 4, 3, 3, 2), (4, 3, 3, 3, 3, 3))


def _points(book: Book) -> int:
    return min(book.house("starting-points"), HIGHEST_AT_FIRST * len(SKILLS))


def _open(skills: dict[str, int]) -> list[str]:
    return [name for name in SKILLS if skills[name] < HIGHEST_AT_FIRST]


def random_sheet(book: Book, hero: Hero, calling: Calling, roller: Roller) -> Sheet:
    """What is left after the calling's skills goes anywhere, and most readily to the lowest."""
    skills, spread = dict.fromkeys(SKILLS, 1), roller.pick(SPREADS)
    best = dict.fromkeys(use_of(skill).skill for skill in calling.skills)
    raises = [name for name, rating in zip(best, spread, strict=False) for _ in range(rating - 1)]
    while sum(skills.values()) < _points(book):
        room = _open(skills)
        skills[raises.pop(0) if raises else roller.pick(room, [skills[name] ** -3 for name in room])] += 1
    ancestries = book.every(Ancestry)
    ancestry = roller.pick(ancestries, [skills[each.skill] ** 2 for each in ancestries])
    kinds = book.library.table(f"{NAME}-gear.weapons").rows
    size = next((row.fields.get("size") for row in kinds if row.text in calling.weapon.split()), None)
    return Sheet(
        **vars(hero),
        coins=book.house("starting-coins"),
        ancestry=ancestry.key,
        weapon=calling.weapon,
        grip=next((grip for grip in Grip if grip == calling.grip), Grip.ONE_HANDED),
        weapon_size=next((each for each in Size if each == size), Size.USUAL),
        armor=next((each.key for each in book.every(Armor) if each.guard == calling.guard), "none"),
        inventory=tuple(map(Item, calling.kit)),
        skills=skills,
        talents={ancestry.skill: 1},
    )


def interviewed_sheet(
    book: Book, hero: Hero, calling: Calling, roller: Roller, ask: Callable[[Question], str]
) -> Sheet:
    """Every skill starts at 1. Each answer about the hero's life raises one, and the last points are placed freely."""
    usual, skills, background = random_sheet(book, hero, calling, roller), dict.fromkeys(SKILLS, 1), []
    prompts = sorted((each for each in book.prompts() if each.answers), key=lambda each: each.key)
    themes = [list(alike) for _, alike in groupby(prompts, lambda each: each.key)]
    count = _points(book) - len(SKILLS)
    for number in range(count):
        room = {name: str(skills[name]) for name in _open(skills)}
        suggested = max(room, key=lambda name: usual.skills[name] - skills[name])
        question = book.say("ask-point", number=number + 1, count=count)
        if number < len(themes):
            prompt = roller.pick(themes[number])
            sample = roller.pick(prompt.answers)
            answer = ask(Question(book.say("ask", number=number + 1, count=count, text=prompt.text), sample.text))
            background.append(f"{prompt.text} {answer}")
            suggested = name if (name := use_of(sample.skill).skill) in room else suggested
            question = book.say("ask-skill")
        skills[ask(Question(question, suggested, room))] += 1

    def chosen(key: str, suggestion: str, choices: dict[str, str] | None = None) -> str:
        return ask(Question(book.say(f"ask-{key}"), suggestion, choices or {}))

    peoples = {each.key: book.say("ancestry", text=each.text, skill=each.skill) for each in book.every(Ancestry)}
    ancestry = book.one(Ancestry, chosen("ancestry", usual.ancestry, peoples))
    return replace(
        usual,
        background=(*hero.background, *background),
        skills=skills,
        ancestry=ancestry.key,
        talents={ancestry.skill: 1},
        armor=chosen("armor", usual.armor, {each.key: each.text for each in book.every(Armor)}),
        weapon=chosen("weapon", usual.weapon),
        weapon_size=Size(chosen("size", usual.weapon_size, {each.value: book.say(each) for each in Size})),
        grip=Grip(chosen("grip", usual.grip, {each.value: book.say(each) for each in Grip})),
        inventory=tuple(
            Item(name.strip()) for name in chosen("kit", ", ".join(calling.kit)).split(",") if name.strip()
        ),
        dice=chosen("dice", "no", {"no": "", "yes": ""}) == "yes",
    )
