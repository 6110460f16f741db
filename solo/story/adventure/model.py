"""An adventure, as it is generated, saved, edited and played. Every text is prose with mentions by id."""

from dataclasses import dataclass
from enum import StrEnum

from solo.rules.ruleset import Stats, Worth
from solo.rules.vocabulary import Competence, Contest, Cost, Difficulty, Skill
from solo.story.names import short_name
from solo.story.people import Age
from solo.tables.english import Pronouns
from solo.tables.prose import HERO, YOU, Prose, Referent


class Shape(StrEnum):
    CHAIN = "chain"
    CHASE = "chase"
    GAUNTLET = "gauntlet"
    RACE = "race"
    ONION = "onion"
    SIEGE = "siege"
    EXPLORATION = "exploration"
    MACGUFFIN = "macguffin"
    FLIGHT = "flight"
    UNDERCOVER = "undercover"
    WITNESSES = "witnesses"


class Foundation(StrEnum):
    LIVING_WORLD = "living-world"
    IN_MEDIA_RES = "in-media-res"


class Length(StrEnum):
    SHORT = "short"
    STANDARD = "standard"
    LONG = "long"


class Role(StrEnum):
    PATRON = "patron"
    FOE = "foe"
    SCHEMER = "schemer"
    SUSPECT = "suspect"
    VICTIM = "victim"
    WITNESS = "witness"


class Ending(StrEnum):
    TRIUMPH = "triumph"
    COSTLY = "costly"
    DEFEAT = "defeat"


class Way(StrEnum):
    """How a piece of evidence comes to light."""

    TALK = "talk"
    SEARCH = "search"


@dataclass(frozen=True)
class Person:
    """`claim` is where a suspect says they were, a lie if guilty. `knows` holds ids of secrets and evidence."""

    id: str
    name: str
    pronouns: Pronouns
    role: Role
    trade: str
    age: Age
    competence: Competence
    about: Prose
    look: Prose
    manner: Prose
    want: Prose
    says: Prose
    traits: tuple[str, ...]
    strengths: tuple[Skill, ...]
    stats: Stats
    knows: tuple[str, ...] = ()
    motive: Prose = ()
    claim: Prose = ()
    treasure: Worth | None = None

    def __post_init__(self) -> None:
        if not self.name.strip() or not self.stats.skills:
            raise ValueError(f"{self.id} has no name or no skills")


@dataclass(frozen=True)
class Place:
    """Its variants are the rows of `table` whose key is `kind`."""

    id: str
    name: str
    at: str
    description: Prose
    table: str
    kind: str


@dataclass(frozen=True)
class Item:
    id: str
    name: str
    description: Prose
    worth: Worth


@dataclass(frozen=True)
class Link:
    from_: str
    to: str
    place: str
    text: Prose


@dataclass(frozen=True)
class Secret:
    id: str
    text: Prose


@dataclass(frozen=True)
class Evidence:
    id: str
    text: Prose
    secret: str
    scene: str
    way: Way
    trait: str | None = None
    clears: str | None = None


@dataclass(frozen=True)
class Approach:
    """A success `yields` that evidence freely. A failure yields it too, at the `cost`, which the rules call `price`.

    `check` is the skill and the difficulty, in the rules' words.
    """

    text: Prose
    skill: Skill
    difficulty: Difficulty
    success: Prose
    failure: Prose
    cost: Cost
    price: str
    check: str
    yields: tuple[str, ...]


@dataclass(frozen=True)
class Lead:
    to: str
    text: Prose


@dataclass(frozen=True)
class Scene:
    """`kind` is the shape's word for it. The text is in paragraphs: the situation, then any twist or onlookers."""

    id: str
    title: Prose
    kind: str
    place: str
    cast: tuple[str, ...]
    text: tuple[Prose, ...]
    approaches: tuple[Approach, ...]
    leads: tuple[Lead, ...]
    contest: Contest | None = None
    against: str | None = None


@dataclass(frozen=True)
class Mystery:
    suspects: tuple[str, ...]
    culprit: str


@dataclass(frozen=True)
class Adventure:
    """The first scene is the start and the last the finale. `bindings` and `details` let a rerolled row be filled."""

    seed: str
    options: tuple[str, ...]
    rules: str
    scheme: str
    shape: Shape
    foundation: Foundation
    length: Length
    title: Prose
    hook: Prose
    truth: Prose
    choice: Prose
    confession: Prose
    advice: Prose
    reward: Prose
    pay: Worth
    cast: tuple[Person, ...]
    items: tuple[Item, ...]
    places: tuple[Place, ...]
    links: tuple[Link, ...]
    omens: tuple[Prose, ...]
    complications: tuple[Prose, ...]
    secrets: tuple[Secret, ...]
    evidence: tuple[Evidence, ...]
    scenes: tuple[Scene, ...]
    endings: dict[str, Prose]
    mystery: Mystery | None
    bindings: dict[str, str]
    details: dict[str, Prose]
    edits: int = 0

    @property
    def named(self) -> tuple[Person | Place | Item, ...]:
        return (*self.cast, *self.places, *self.items)

    def referents(self, hero: Referent = YOU) -> dict[str, Referent]:
        """Everyone and everything that the text can mention, by id."""
        return {
            HERO: hero,
            **{p.id: Referent(p.name, short_name(p.name), p.pronouns, p.trade) for p in self.cast},
            **{place.id: Referent(place.name, place.name, at=place.at) for place in self.places},
            **{item.id: Referent(item.name, item.name) for item in self.items},
        }
