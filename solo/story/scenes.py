"""A place as it is just now, and a whole scene to drop in."""

from solo.dice.roller import Roller
from solo.frozen import frozen, frozen_by_keyword
from solo.rules.vocabulary import Difficulty, Skill
from solo.story.npcs import Face, make_face
from solo.story.people import Age
from solo.story.places import SHARED_PLACES, draw_spot, kind_named
from solo.story.storyteller import Setting, Storyteller
from solo.tables.prose import Phrase, Prose, introducing
from solo.tables.records import Worded, from_row
from solo.tables.table import Row

# Where the players most often go unannounced.
USUAL = (Setting.TOWN, Setting.WILDS)


@frozen
class Place:
    text: Prose
    name: str
    kind: str
    crowd: str
    happening: Prose
    feature: Prose
    keeper: Face | None


@frozen
class Extra:
    trade: str
    age: Age
    want: str


@frozen
class WayPart:
    text: str
    skill: Skill
    difficulty: Difficulty


@frozen_by_keyword
class Situation(Worded):
    places: tuple[str, ...]
    people: tuple[Extra, ...]
    truth: str
    ways: tuple[WayPart, ...]

    def __post_init__(self) -> None:
        if len(self.people) not in (1, 2):
            raise ValueError("a situation needs one or two people")


@frozen
class Actor(Face):
    want: Phrase


@frozen
class WayIn:
    text: Prose
    skill: Skill
    difficulty: Difficulty
    check: str


@frozen
class ClueBenefit:
    """What spending a clue can do in this scene."""

    text: Prose
    dice: tuple[int, ...]
    key: str


@frozen
class Scene:
    text: Prose
    place: str
    kind: str
    description: Prose
    people: tuple[Actor, ...]
    truth: Prose
    ways: tuple[WayIn, ...]
    clue: ClueBenefit
    _setting: Setting


def make_place(teller: Storyteller, kind: str | None) -> Place:
    """How crowded it is gets settled once, and everything else there must agree."""
    spot = draw_spot(teller, [kind_named(teller.library, kind)] if kind else USUAL)
    crowd = teller.drawer.any(teller.library.table("crowds.states"), spot.facts).text
    facts = (*spot.facts, crowd)
    return Place(
        text=teller.line("place", here=spot.id, look=spot.description),
        name=spot.name,
        kind=spot.kind,
        crowd=crowd,
        happening=teller.fill(teller.draw("sights.happenings", facts), here=spot.id),
        feature=teller.fill(teller.draw("sights.features", facts), here=spot.id),
        keeper=make_face(teller, spot.keeper, teller.roller.pick((Age.YOUNG, Age.ADULT, Age.OLD)))
        if spot.keeper
        else None,
    )


def make_scene(teller: Storyteller, kind: str | None) -> Scene:
    """The situation comes first, then a place where it can happen and the people whom it needs."""
    wanted = {kind_named(teller.library, kind)} if kind else set(USUAL)
    rows = teller.library.table(SHARED_PLACES).rows
    allowed = {row.fields.get("key") for row in rows if wanted & {row.fields.get("key"), *row.tags}}

    def places_of(row: Row) -> list[str]:
        return [place for place in row.fields.get("places", ()) if place in allowed]

    situation = from_row(Situation, teller.draw("situations.all", only=places_of))
    spot = draw_spot(teller, [teller.roller.pick(places_of(situation.row))])
    faces = [make_face(teller, extra.trade, extra.age) for extra in situation.people]
    bindings = dict(zip(("host", "rival"), (face._id for face in faces), strict=False), here=spot.id)

    def fill(text: str) -> Prose:
        return teller.fill(situation.row, text, **bindings)

    return Scene(
        text=teller.line("scene", here=spot.id, situation=introducing(fill(situation.text))),
        place=spot.name,
        kind=spot.kind,
        description=spot.description,
        people=tuple(
            Actor(**vars(face), want=fill(extra.want)) for face, extra in zip(faces, situation.people, strict=True)
        ),
        truth=fill(situation.truth),
        ways=tuple(
            WayIn(fill(way.text), way.skill, way.difficulty, teller.rules.check(way.skill, way.difficulty))
            for way in situation.ways
        ),
        clue=roll_clue_benefit(teller, teller.dice),
        _setting=next((Setting(fact) for fact in spot.facts if fact in list(Setting)), Setting.TOWN),
    )


def roll_clue_benefit(teller: Storyteller, dice: Roller) -> ClueBenefit:
    row, roll = teller.drawer.throw(teller.library.table("clues.benefits"), dice)
    return ClueBenefit(
        teller.fill(row, teller.rules.benefit(key := str(row.fields.get("key", "")), row.text)),
        roll.faces if roll else (),
        key,
    )
