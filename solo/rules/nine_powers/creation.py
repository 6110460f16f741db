"""Making a hero: at random, or by an interview."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from solo.dice.roller import Roller
from solo.rules.game import Calling, Hero, Question
from solo.rules.nine_powers.book import Ancestry, Armor, Book, Feat, Query, Rune
from solo.rules.nine_powers.sheet import ARMOR_AND_HEROISM, HIGHEST_RATING, STARTING_POINTS, Sheet, Thing
from solo.rules.nine_powers.states import Color
from solo.rules.vocabulary import SKILLS, Skill, skill_named

# The ratings of a calling's skills, best first. The points that are left go anywhere.
SPREADS = ((4, 3, 3, 3, 2, 2), (4, 4, 3, 2, 2, 2), (4, 3, 3, 2, 2, 2))
GRIPS = {"one-handed": "a weapon in one hand", "two-handed": "harder to turn aside", "shield": "easier armor checks"}


def random_sheet(book: Book, hero: Hero, calling: Calling, roller: Roller, ancestry: str | None) -> Sheet:
    best = dict.fromkeys(skill.full_name for skill in calling.skills)
    skills = dict.fromkeys(SKILLS, 1) | dict(zip(best, roller.pick(SPREADS), strict=False))
    while sum(skills.values()) < STARTING_POINTS:
        lowest = min(skills.values())
        skills[roller.pick([name for name in SKILLS if skills[name] == lowest])] += 1
    chosen = book.one(Ancestry, "ancestry", ancestry) if ancestry else _ancestry(book, skills, roller)
    return _outfitted(book, hero, skills, chosen, calling, roller)


def evened(sheet: Sheet, kept: Collection[str], roller: Roller) -> Sheet:
    """With the skills that are not `kept` moved as far as they can be toward a new hero's total."""
    skills = dict(sheet.skills)
    while spare := STARTING_POINTS - sum(skills.values()):
        step = 1 if spare > 0 else -1
        free = [
            name
            for name, rating in skills.items()
            if name not in kept and max(1, sheet.talents.get(name, 0)) <= rating + step <= HIGHEST_RATING
        ]
        if not free:
            break
        lowest = min(skills[name] for name in free)
        skills[roller.pick([name for name in free if skills[name] == lowest])] += step
    return replace(
        sheet, skills=skills, advances=replace(sheet.advances, skills=sum(skills.values()) - STARTING_POINTS)
    )


def interviewed_sheet(
    book: Book, hero: Hero, calling: Calling, roller: Roller, ask: Callable[[Question], str]
) -> Sheet:
    """Every skill starts at 1, and each answer raises one."""
    skills, background = dict.fromkeys(SKILLS, 1), []
    queries, raises = book.rows(Query, "question"), STARTING_POINTS - len(SKILLS)
    themes = sorted({query.key for query in queries})
    for number in range(raises):
        query = roller.pick([query for query in queries if query.key == themes[number % len(themes)]])
        open_ = {name: str(rating) for name, rating in skills.items() if rating < HIGHEST_RATING}
        sample = roller.pick([each for each in query.answers if each.skill.full_name in open_] or query.answers)
        answer = ask(Question(f"{number + 1} of {raises}. {query.text}", sample.text))
        suggested = sample.skill.full_name if sample.skill.full_name in open_ else next(iter(open_))
        skills[skill_named(ask(Question("Which skill does that raise?", suggested, open_))).full_name] += 1
        background.append(f"{query.text} {answer}")
    ancestries = {each.key: f"{each.text} Talent: {each.talent}." for each in book.all(Ancestry, "ancestry").values()}
    ancestry = ask(Question("What is your ancestry?", _ancestry(book, skills, roller).key, ancestries))
    suits = {piece.key: piece for piece in book.all(Armor, "armor").values() if piece.guard}
    ratings = {"none": 0} | {key: piece.armor for key, piece in suits.items()}
    notes = {key: f"armor {rating}, heroism {ARMOR_AND_HEROISM - rating}" for key, rating in ratings.items()}
    suit = suits.get(ask(Question("What armor do you wear?", "none", notes)))
    gear = Calling(
        skills=(),
        guard=suit.guard if suit else "none",
        weapon=ask(Question("What do you fight with, if you must?", calling.weapon)),
        grip=ask(Question("How do you hold it?", calling.grip, GRIPS)),
        kit=tuple(
            filter(None, map(str.strip, ask(Question("What else do you carry?", ", ".join(calling.kit))).split(",")))
        ),
    )
    told = replace(hero, background=(*hero.background, *background))
    return _outfitted(book, told, skills, book.one(Ancestry, "ancestry", ancestry), gear, roller)


def _ancestry(book: Book, skills: Mapping[str, int], roller: Roller) -> Ancestry:
    """Likelier where its talent has room to grow."""
    ancestries = list(book.all(Ancestry, "ancestry").values())
    return roller.pick(ancestries, [skills[each.talent.full_name] ** 2 for each in ancestries])


def _outfitted(
    book: Book, hero: Hero, skills: dict[str, int], ancestry: Ancestry, calling: Calling, roller: Roller
) -> Sheet:
    """A talent comes with what it needs: a feat to perform, or effect blocks to stack."""
    talent, runes = ancestry.talent.full_name, book.all(Rune, "effect").values()
    colors = (Color.BLUE, Color.RED, Color.YELLOW) if talent == Skill.GAMBLE.full_name else ()
    blocks = [[rune.key for rune in runes if rune.color is color and not rune.holds] for color in colors]
    return Sheet(
        **vars(hero),
        ancestry=ancestry.key,
        feat=roller.pick(list(book.all(Feat, "feat").values())).key if talent == Skill.WONDER.full_name else "",
        weapon=calling.weapon,
        two_handed=calling.grip == "two-handed",
        shield=calling.grip == "shield",
        armor=tuple(piece.key for piece in book.all(Armor, "armor").values() if piece.guard == calling.guard)[:1],
        coins=book.house("starting-coins"),
        inventory=tuple(map(Thing, calling.kit)),
        runeblocks=tuple(roller.pick(keys) for keys in blocks if keys),
        skills=skills,
        talents={talent: 1},
    )
