"""Making a hero, at random or by asking."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from solo.dice.notation import parse
from solo.dice.roller import Roller
from solo.dice.rolling import roll
from solo.rules.common.adventurer import Gear
from solo.rules.game import Calling, Hero, Question
from solo.rules.gods_and_monsters.book import Archetype, Armor, Book, Grip, named
from solo.rules.gods_and_monsters.legality import ARCHETYPES, corrected, skill_limit
from solo.rules.gods_and_monsters.scores import Ability
from solo.rules.gods_and_monsters.sheet import Sheet, Weapon, refreshed
from solo.rules.vocabulary import Skill

ABILITY_DICE = "4d6kh3"
AGES = range(17, 36)
SPECIALITIES = 2


def random_sheet(book: Book, hero: Hero, calling: Calling, roller: Roller, wishes: Mapping[str, str]) -> Sheet:
    wished = wishes.get("archetype")
    archetype = named(wished, ARCHETYPES, "archetype") if wished else _archetype_for(book, calling)
    abilities = dict(zip(_by_need(book, archetype, calling), _scores(roller), strict=True))
    skills = dict(zip(_by_talent(calling), _skill_points(book), strict=False))
    sheet = _sheet(book, hero, calling, archetype, abilities, skills, roller)
    # The level comes first, since it decides what else is allowed.
    for what, value in sorted(wishes.items(), key=lambda wish: wish[0] != "level"):
        sheet = corrected(book, sheet, what, value)
    return sheet


def interviewed_sheet(
    book: Book, hero: Hero, calling: Calling, roller: Roller, ask: Callable[[Question], str]
) -> Sheet:
    def asked(key: str, suggestion: str, choices: dict[str, str], **words: object) -> str:
        return ask(Question(book.say("questions", key, **words), suggestion, choices))

    kinds = {each.value: book.archetype(each).text for each in Archetype}
    archetype = Archetype(asked("archetype", _archetype_for(book, calling).value, kinds))
    scores, left, abilities = _scores(roller), _by_need(book, archetype, calling), {}
    for points in scores:
        choices, listed = {each.value: "" for each in left}, ", ".join(map(str, scores))
        ability = Ability(asked("score", left[0].value, choices, what=listed, points=points)) if left[1:] else left[0]
        left.remove(ability)
        abilities[ability] = points
    skills: dict[Skill, int] = {}
    for points in _skill_points(book):
        untaken = {each.value: book.rolled_on(each).value for each in _by_talent(calling) if each not in skills}
        skills[Skill(asked("skill", next(iter(untaken)), untaken, points=points))] = points
    weapon = asked("weapon", calling.weapon or Weapon().name, {})
    grip = asked("grip", calling.grip, {key: each.text for key, each in book.rules(Grip, "-world.grips").items()})
    armor = asked("armor", calling.guard, {key: each.text for key, each in book.rules(Armor, "-world.armor").items()})
    chosen = Calling(tuple(skills), calling.kit, armor, weapon, grip)
    return _sheet(book, hero, chosen, archetype, abilities, skills, roller)


def _scores(roller: Roller) -> list[int]:
    return sorted((roll(parse(ABILITY_DICE), roller).total for _ in Ability), reverse=True)


def _archetype_for(book: Book, calling: Calling) -> Archetype:
    by_ability = {book.archetype(each).ability: each for each in Archetype}
    fitting = (by_ability.get(book.ability_behind(skill)) for skill in calling.skills)
    return next(filter(None, fitting), Archetype.WARRIOR)


def _by_need(book: Book, archetype: Archetype, calling: Calling) -> list[Ability]:
    """Nobody does without endurance, so it comes before the lesser skills."""
    behind = [book.ability_behind(skill) for skill in calling.skills]
    return list(dict.fromkeys((book.archetype(archetype).ability, *behind[:3], Ability.ENDURANCE, *behind, *Ability)))


def _by_talent(calling: Calling) -> Iterable[Skill]:
    return dict.fromkeys((*calling.skills, *Skill))


def _skill_points(book: Book) -> Sequence[int]:
    """The best skills go to the limit, and the other points are spread one apiece."""
    left, shares = book.house("skill-points"), list[int]()
    while share := min(left, skill_limit(book, 1), left if len(shares) < SPECIALITIES else 1, len(Skill) - len(shares)):
        shares.append(share)
        left -= share
    return shares


def _sheet(
    book: Book,
    hero: Hero,
    calling: Calling,
    archetype: Archetype,
    abilities: Mapping[Ability, int],
    skills: Mapping[Skill, int],
    roller: Roller,
) -> Sheet:
    grip, is_armed = book.rule(Grip, "-world.grips", calling.grip), calling.weapon not in ("", Weapon().name)
    sheet = Sheet(
        **vars(hero),
        archetype=archetype,
        age=roller.pick(AGES),
        abilities={each.value: abilities[each] for each in Ability},
        skills={skill.lower(): points for skill, points in skills.items()},
        armor=book.armor(calling.guard).key,
        shield=calling.grip == "shield",
        weapon=Weapon(calling.weapon, grip.die, book.weapon_skill(calling.weapon), grip.cost) if is_armed else Weapon(),
        coins=book.house("starting-coins"),
        inventory=tuple(map(Gear, calling.kit)),
    )
    return refreshed(book, sheet)
