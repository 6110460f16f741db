"""Turning roles into people."""

from collections.abc import Sequence

from solo.errors import SoloError
from solo.frozen import frozen
from solo.rules.ruleset import Ruleset
from solo.rules.vocabulary import Contest, Skill
from solo.story.adventure.model import Link, Person, Role
from solo.story.adventure.parts import Character, RoleSkills, SuspectPart, TellPart, Tie
from solo.story.adventure.world import World
from solo.story.names import draw_name, short_name
from solo.story.people import IN_A_PLOT, Age, draw_feature, draw_pronouns, draw_standing
from solo.tables.drawing import Bindings, Drawer
from solo.tables.english import Pronouns
from solo.tables.keyed import entry
from solo.tables.prose import Prose, joined, spoken
from solo.tables.records import from_row
from solo.tables.table import Row

CONTEST_SKILLS = {Contest.PHYSICAL: Skill.WRESTLE, Contest.SOCIAL: Skill.BARGAIN}


@frozen
class Casting:
    """A role as it stands in one adventure. A local brings the bindings of their scene."""

    key: str
    character: Character
    row: Row
    role: Role
    contests: tuple[Contest, ...]
    local: Bindings


def make_person(
    world: World,
    rules: Ruleset,
    casting: Casting,
    tells: Sequence[TellPart],
    knows: Sequence[str],
    others: Sequence[Person],
) -> Person:
    """`tells` are the mystery's, if there is one, and `others` are those cast so far."""
    drawer, character, id = world.drawer, casting.character, world.ids[casting.key]

    def fill(text: str) -> Prose:
        return world.fill(casting.row, text, casting.local)

    def feature(table: str) -> Prose:
        return draw_feature(drawer, table, id, [character.age, IN_A_PLOT], tells=(tell.text for tell in tells))

    from_role = from_row(RoleSkills, entry(drawer.library.table("adventure.roles"), casting.role)).skills
    strengths = (*character.skills, *map(CONTEST_SKILLS.__getitem__, casting.contests), *from_role)
    stats = rules.stats(character.competence, strengths)
    pronouns = draw_pronouns(drawer, [other.pronouns for other in others])
    suspected = character if isinstance(character, SuspectPart) and casting.role is not Role.WITNESS else None
    has_money = not character.penniless and character.age is not Age.CHILD
    traits = drawer.roller.shuffled(tell.text for tell in tells if suspected and tell.except_ != casting.key)
    return Person(
        id=id,
        name=_own_name(drawer, pronouns, [other.name for other in others]),
        pronouns=pronouns,
        role=casting.role,
        trade=drawer.roller.pick(character.trades),
        age=character.age,
        competence=character.competence,
        about=joined([draw_standing(drawer, id, character.age), fill(character.text)]),
        look=feature("people.looks"),
        # Tells are habits enough, and another might contradict them.
        manner=() if traits else feature("people.manners"),
        want=fill(character.want),
        says=spoken(fill(character.says)),
        traits=tuple(traits),
        strengths=strengths,
        stats=stats,
        knows=tuple(knows),
        motive=fill(suspected.motive) if suspected else (),
        claim=spoken(fill(suspected.claim)) if suspected else (),
        treasure=rules.treasure(stats) if has_money and casting.role in (Role.SCHEMER, Role.FOE) else None,
    )


def _own_name(drawer: Drawer, pronouns: Pronouns, others: Sequence[str]) -> str:
    name = draw_name(drawer, pronouns, others)
    if short_name(name) in map(short_name, others):
        what = f"There are too few names to tell a cast apart: two would be called {short_name(name)}."
        raise SoloError(what, "Add rows, or use extend = true.", drawer.library.table("names.given").origin.where())
    return name


def make_link(world: World, key: str, tie: Tie, row: Row, local: Bindings) -> Link:
    place = world.place(tie.place) if tie.place in world.scheme.places else local["here"]
    return Link(world.ids[key], world.ids.get(tie.to, tie.to), str(place), world.fill(row, tie.text, local))
