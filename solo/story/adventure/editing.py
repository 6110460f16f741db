"""Changing one part of an adventure and keeping the rest. Text mentions things by id, so it follows by itself."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from solo.dice.roller import Roller
from solo.errors import SoloError, nearest, suggest
from solo.frozen import frozen
from solo.rules.ruleset import Ruleset
from solo.story.adventure.model import Adventure, Person, Place, Scene
from solo.story.adventure.plotting import named_in
from solo.story.adventure.scheme import PREFIX
from solo.story.adventure.world import plain_name
from solo.story.names import draw_name, short_name
from solo.story.people import IN_A_PLOT, draw_feature, draw_pronouns
from solo.story.places import PlacePart
from solo.tables.checking import bindable
from solo.tables.drawing import Drawer
from solo.tables.english import parse_pronouns
from solo.tables.library import Library
from solo.tables.prose import HERO, Prose
from solo.tables.records import from_row
from solo.tables.table import Row

ASPECTS = ("name", "pronouns")
LONGEST_NAME = 80
TOO_ALIKE = 0.9


@frozen
class Target:
    """A person or a place, or the title if `id` is None. Without an `aspect`, all of it that the plot can spare."""

    id: str | None
    aspect: str = ""

    def thing(self, adventure: Adventure) -> Person | Place | None:
        things: list[Person | Place] = [*adventure.cast, *adventure.places]
        return next((thing for thing in things if thing.id == self.id), None)


def find_target(adventure: Adventure, text: str) -> Target:
    """`title`, or an id, a name, a word of a name or a role, perhaps followed by `.name` or `.pronouns`."""
    label, dot, aspect = text.strip().rpartition(".")
    if not dot or aspect.lower() not in ASPECTS:
        if dot and (meant := nearest(aspect, ASPECTS)):
            raise SoloError(f"'{aspect}' is not something that can be changed.", f"Did you mean '{label}.{meant}'?")
        label, aspect = text.strip(), ""
    if label.lower() == "title" and not aspect:
        return Target(None)
    thing = _find(adventure, label)
    if isinstance(thing, Place) and aspect.lower() == "pronouns":
        raise SoloError(f"'{thing.name}' is a place, and has no pronouns.", f"Change {thing.id} or {thing.id}.name.")
    return Target(thing.id, aspect.lower())


def set_part(adventure: Adventure, target: Target, value: str) -> Adventure:
    """The value is the user's own text: nothing in it is ever read as a slot."""
    thing, value = target.thing(adventure), " ".join(value.split())
    if not value or len(value) > LONGEST_NAME or any(unicodedata.category(char) in ("Cc", "Cs") for char in value):
        raise SoloError("That value cannot be used.", f"Give from 1 to {LONGEST_NAME} printable characters.")
    if thing is None:
        return replace(adventure, title=(value,), edits=adventure.edits + 1)
    if isinstance(thing, Person) and target.aspect == "pronouns":
        return _with(adventure, replace(thing, pronouns=parse_pronouns(value)))
    for other in adventure.named:
        both_people = isinstance(thing, Person) and isinstance(other, Person)
        pair = (short_name(value), short_name(other.name)) if both_people else (value, other.name)
        if other.id != thing.id and nearest(pair[0], pair[1:], TOO_ALIKE):
            what = f"'{value}' could not be told apart from '{other.name}'."
            raise SoloError(what, f"Choose another name, or change {other.id} first.")
    return _with(adventure, replace(thing, name=value))


def reroll_part(adventure: Adventure, target: Target, library: Library, seed: str) -> Adventure:
    """Something else in its place. Each edit moves the dice on, so rerolling again gives something else again."""
    drawer = Drawer(library, Roller(seed).fork(f"edit {adventure.edits}"))
    thing = target.thing(adventure)
    if isinstance(thing, Person):
        return _with(adventure, _rerolled_person(adventure, thing, target.aspect, drawer))
    if isinstance(thing, Place):
        place = _rerolled_place(adventure, thing, drawer)
        return _with(adventure, replace(place, description=thing.description) if target.aspect else place)
    rows = _usable_rows(adventure, library, f"{PREFIX}{adventure.scheme}.titles")
    titles = [title for row in rows if (title := _fill(adventure, drawer, row)) != adventure.title]
    if not titles:
        raise SoloError("This scheme has no other title.", "Give one with --set title=TEXT.")
    return replace(adventure, title=drawer.roller.pick(titles), edits=adventure.edits + 1)


def _find(adventure: Adventure, label: str) -> Person | Place:
    things: list[Person | Place] = [*adventure.cast, *adventure.places]
    wanted = label.casefold().removeprefix("the ")
    found = [thing for thing in things if wanted in (thing.id, thing.name.casefold().removeprefix("the "))]
    found = found or [person for person in adventure.cast if person.role == wanted]
    found = found or [thing for thing in things if f" {wanted} " in f" {thing.name.casefold()} "]
    if len(found) == 1:
        return found[0]
    if found:
        raise SoloError(f"'{label}' could be more than one.", f"Use one of: {_listed(found)}.")
    words = [word for thing in things for word in (thing.name, *thing.name.split())]
    mend = suggest(label, ["title", *words], f"Use title, or one of: {_listed(things)}.")
    raise SoloError(f"No person or place in this adventure is called '{label}'.", mend)


def _listed(things: Sequence[Person | Place]) -> str:
    return ", ".join(f"{thing.id} ({thing.name})" for thing in things)


def _with(adventure: Adventure, thing: Person | Place) -> Adventure:
    if isinstance(thing, Person):
        adventure = replace(adventure, cast=tuple(thing if old.id == thing.id else old for old in adventure.cast))
    else:
        adventure = replace(adventure, places=tuple(thing if old.id == thing.id else old for old in adventure.places))
    return replace(adventure, edits=adventure.edits + 1)


def _rerolled_person(adventure: Adventure, person: Person, aspect: str, drawer: Drawer) -> Person:
    if aspect == "pronouns":
        return replace(person, pronouns=draw_pronouns(drawer, [], unlike=person.pronouns))
    if not aspect:
        cast, facts = adventure.cast, [person.age, IN_A_PLOT]
        tells, manners = [trait for other in cast for trait in other.traits], [other.manner for other in cast]
        person = replace(
            person,
            pronouns=draw_pronouns(drawer, []),
            look=draw_feature(drawer, "people.looks", person.id, facts, [other.look for other in cast], tells),
            manner=person.manner and draw_feature(drawer, "people.manners", person.id, facts, manners, tells),
        )
    return replace(person, name=draw_name(drawer, person.pronouns, [other.name for other in adventure.cast]))


def _rerolled_place(adventure: Adventure, place: Place, drawer: Drawer) -> Place:
    taken = [thing.name for thing in adventure.named]
    for row in drawer.roller.shuffled(_usable_rows(adventure, drawer.library, place.table)):
        part = from_row(PlacePart, row)
        if part.key == place.kind and (name := plain_name(_fill(adventure, drawer, row, part.name), row)) not in taken:
            return replace(place, name=name, at=part.at, description=_fill(adventure, drawer, row))
    raise SoloError(f"The tables have no other place like {place.name}.", f"Name one with --set {place.id}=NAME.")


def _usable_rows(adventure: Adventure, library: Library, id: str) -> list[Row]:
    """The rows that mention nothing which this adventure lacks."""
    table = library.find(id)
    if table is None:
        mend = "Add the pack that made this adventure with --tables, or give your own text with --set."
        raise SoloError(f"Rerolling that needs the table {id}.", mend)
    lacking = set(bindable(library, table.origin.stem)) - {HERO, *adventure.bindings, *adventure.details}
    return [row for row in table.rows if not lacking & named_in(*row.texts())]


def _fill(adventure: Adventure, drawer: Drawer, row: Row, text: str | None = None) -> Prose:
    return drawer.fill(row, {**adventure.bindings, **adventure.details}, text)


def restated(adventure: Adventure, rules: Ruleset) -> Adventure:
    """The same story, with another rulebook's numbers."""
    if adventure.rules == rules.name:
        return adventure

    def person(old: Person) -> Person:
        stats = rules.stats(old.competence, old.strengths)
        return replace(old, stats=stats, treasure=old.treasure and rules.treasure(stats))

    def scene(old: Scene) -> Scene:
        ways = (replace(a, price=rules.cost(a.cost), check=rules.check(a.skill, a.difficulty)) for a in old.approaches)
        return replace(old, approaches=tuple(ways))

    return replace(
        adventure,
        rules=rules.name,
        pay=rules.worth(adventure.pay.impact),
        cast=tuple(map(person, adventure.cast)),
        items=tuple(replace(item, worth=rules.worth(item.worth.impact)) for item in adventure.items),
        scenes=tuple(map(scene, adventure.scenes)),
    )
