"""The rows that adventures are made from, as records. docs/schemes.md says what each field holds."""

from enum import StrEnum

from solo.frozen import frozen, frozen_by_keyword
from solo.rules.vocabulary import HIGHEST_IMPACT, Competence, Contest, Cost, Difficulty, Skill
from solo.story.adventure.model import Ending, Length, Role, Shape, Way
from solo.story.people import Age
from solo.story.storyteller import Setting
from solo.tables.records import Worded


class Slot(StrEnum):
    OPENING = "opening"
    CONTEST = "contest"
    VISIT = "visit"
    EARLY = "early"
    LATE = "late"
    FINALE = "finale"


class Via(StrEnum):
    """What a scene must have for a movable piece of evidence to land in it."""

    TALK = "talk"
    FOE = "foe"


@frozen_by_keyword
class Keyed(Worded):
    key: str


@frozen_by_keyword
class About(Worded):
    setting: Setting
    reward: str
    avoid: tuple[str, ...] = ()


@frozen
class Tie:
    """A line of the living world. A local's runs through their own scene, and a schemer's hire goes to the foe."""

    text: str
    to: str = "foe"
    place: str = ""


@frozen_by_keyword
class Character:
    text: str
    trades: tuple[str, ...]
    age: Age
    competence: Competence
    skills: tuple[Skill, ...]
    want: str
    says: str
    link: Tie
    penniless: bool = False

    def __post_init__(self) -> None:
        if not self.trades or not self.skills:
            raise ValueError("a person needs at least one trade and one skill")


@frozen_by_keyword
class RolePart(Character, Keyed):
    core: bool = False


@frozen
class Proof:
    via: Via
    text: str


@frozen_by_keyword
class SuspectPart(RolePart):
    motive: str
    claim: str
    alibi: str
    rumour: str
    why: str
    confession: str
    choice: str
    fate: str
    hire: Tie
    proofs: tuple[Proof, ...]


@frozen_by_keyword
class TellPart(Keyed):
    """A trait that every suspect has but one."""

    except_: str


@frozen_by_keyword
class ItemPart(Keyed):
    name: str
    impact: int
    link: Tie | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.impact <= HIGHEST_IMPACT:
            raise ValueError(f"the impact is not from 0 to {HIGHEST_IMPACT}")


@frozen_by_keyword
class OmenPart(Worded):
    key: str = ""
    from_: Length = Length.SHORT


@frozen_by_keyword
class TracePart(Worded):
    secret: str
    via: Via


@frozen_by_keyword
class Telling(Worded):
    shape: Shape
    cover: str = ""


@frozen_by_keyword
class EndingPart(Worded):
    key: Ending


@frozen
class ApproachPart:
    text: str
    skill: Skill
    difficulty: Difficulty
    success: str
    failure: str
    cost: Cost


@frozen
class Find:
    secret: str
    via: Way
    text: str


@frozen
class OwnProof:
    """What points at this suspect in one scene, if they are guilty."""

    suspect: str
    via: Way
    text: str


@frozen
class Clue:
    """What shows in one scene that the culprit has this tell."""

    tell: str
    via: Way
    text: str


@frozen
class Cameo:
    """Brings into a first scene a suspect who has no visit."""

    suspect: str
    text: str


@frozen
class OwnTwist:
    """What fits a visit to one telling: why the hero comes, and how the telling presses on them there."""

    shape: Shape
    text: str = ""
    lead: str = ""


@frozen_by_keyword
class ScenePart(Worded):
    slot: Slot
    title: str
    place: str | tuple[str, ...]
    approaches: tuple[ApproachPart, ...]
    cast: tuple[str, ...] = ()
    shape: Shape | None = None
    leads: tuple[str, ...] = ()
    contest: Contest | None = None
    against: str | None = None
    find: Find | None = None
    traces: tuple[Find, ...] = ()
    proofs: tuple[OwnProof, ...] = ()
    twists: tuple[OwnTwist, ...] = ()
    clues: tuple[Clue, ...] = ()
    cameos: tuple[Cameo, ...] = ()
    local: Character | None = None

    def __post_init__(self) -> None:
        if len({approach.skill.full_name for approach in self.approaches}) < 2:
            raise ValueError("a scene needs approaches with two different skills")
        if self.slot not in (Slot.OPENING, Slot.CONTEST) and len(self.leads) < 2:
            raise ValueError("a scene needs two leads")
        if bool(self.contest) != (self.against in self.cast) or (self.slot is Slot.CONTEST and not self.contest):
            raise ValueError("a contest needs both `contest` and an `against` who is in its cast")
        if ("local" in self.cast) != bool(self.local):
            raise ValueError("`local` must be both described and in the cast")

    def twist_for(self, shape: Shape) -> OwnTwist | None:
        return next((twist for twist in self.twists if twist.shape is shape), None)

    def cameo_of(self, suspect: str) -> str:
        return next((cameo.text for cameo in self.cameos if cameo.suspect == suspect), "")

    @property
    def places(self) -> tuple[str, ...]:
        return (self.place,) if isinstance(self.place, str) else self.place


@frozen_by_keyword
class Twist(Worded):
    approach: ApproachPart


@frozen_by_keyword
class ShapePart(Worded):
    key: Shape
    visit: str
    early: str
    late: str


@frozen_by_keyword
class LengthPart(Worded):
    key: Length
    secrets: int
    scenes: int
    pay: int


@frozen_by_keyword
class RoleSkills(Worded):
    key: Role
    skills: tuple[Skill, ...]


@frozen_by_keyword
class PlanPart(Worded):
    shape: Shape
    length: Length
