"""An adventure under way, and how much of it the heroes know."""

from dataclasses import dataclass, field, replace
from typing import Any

from solo.campaign.campaign import Campaign
from solo.campaign.events import Name, name_of, relabelled
from solo.errors import SoloError
from solo.rules.vocabulary import Cost, Skill
from solo.story.adventure.model import Adventure, Ending, Evidence, Person, Place, Role, Scene, Secret
from solo.tables.prose import HERO, Prose
from solo.tables.records import decode

# A secret is told once evidence of it has been found in so many scenes.
SCENES_TO_CONVINCE = 2


@dataclass(frozen=True)
class Stash:
    """Something useful that a clue has told of."""

    scene: str
    name: str
    skill: Skill


@dataclass(frozen=True)
class Progress:
    """Ids are the adventure's own, and `aliases` give those that the world already knew by another.

    `visits` has, for each scene reached, the number of omens at the last visit, and `resolved` how it went.
    `verdicts` are on people to whom evidence was put. `edges` is how far ahead the heroes will be in a scene.
    A complication leaves them `hampered` in the next.
    """

    scene: str
    previous: str = ""
    aliases: dict[str, str] = field(default_factory=dict)
    visits: dict[str, int] = field(default_factory=dict)
    resolved: dict[str, bool] = field(default_factory=dict)
    evidence: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    met: tuple[str, ...] = ()
    talked: tuple[str, ...] = ()
    verdicts: dict[str, str] = field(default_factory=dict)
    wronged: tuple[str, ...] = ()
    sightings: dict[str, str] = field(default_factory=dict)
    edges: dict[str, int] = field(default_factory=dict)
    stashes: tuple[Stash, ...] = ()
    omens: int = 0
    hampered: bool = False
    hooked: bool = False
    unmasked: bool = False
    can_bypass: bool = False
    plundered: bool = False
    paused: bool = False
    ending: Ending | None = None


@dataclass(frozen=True)
class Effort:
    """A roll or a contest that the story is waiting on. `approach` is an index, and `whom` a person's id."""

    kind: str
    hero: str
    skill: Skill
    cost: Cost = Cost.TIME
    approach: int | None = None
    whom: str = ""
    evidence: tuple[str, ...] = ()
    is_contest: bool = False


# Reading an adventure takes longer than most moves, and a run of moves reads the same one.
_last_read: list[tuple[Any, Adventure]] = []


class Case:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        progress, source = campaign.record(Progress, "adventure", "progress"), campaign.fact("adventure", "story")
        if progress is None or source is None:
            raise SoloError("No adventure is under way.", "Begin one with `solo quest begin`.")
        if not _last_read or _last_read[0][0] is not source:
            _last_read[:] = [(source, decode(Adventure, source))]
        self.adventure, self.progress = _last_read[0][1], progress
        self.scenes = {scene.id: scene for scene in self.adventure.scenes}
        self.people = {person.id: person for person in self.adventure.cast}
        self.places = {place.id: place for place in self.adventure.places}
        self.pieces = {piece.id: piece for piece in self.adventure.evidence}
        prefix = f"adventure-{campaign.fact('counts', 'adventures')}/"
        self.ids = {thing.id: progress.aliases.get(thing.id, prefix + thing.id) for thing in self.adventure.named}
        self.names: dict[str, Name] = {
            self.ids[id]: name_of(each) for id, each in self.adventure.referents().items() if id != HERO
        }

    @property
    def scene(self) -> Scene:
        return self.scenes[self.progress.scene]

    @property
    def finale(self) -> Scene:
        return self.adventure.scenes[-1]

    @property
    def is_at_finale(self) -> bool:
        return self.scene is self.finale

    @property
    def is_resolved(self) -> bool:
        return self.scene.id in self.progress.resolved

    @property
    def is_pressed(self) -> bool:
        """There is no leisure in the finale, or while a contest is yet to be faced."""
        return self.is_at_finale or (bool(self.scene.contest) and not self.is_resolved)

    @property
    def schemer(self) -> Person:
        return next(person for person in self.adventure.cast if person.role is Role.SCHEMER)

    @property
    def foe(self) -> Person | None:
        return next((person for person in self.adventure.cast if person.role is Role.FOE), None)

    @property
    def who_did_it(self) -> Secret:
        return self.adventure.secrets[-1]

    @property
    def understands(self) -> bool:
        """Whether the heroes know what is going on, if not yet who is behind it."""
        return all(secret.id in self.progress.secrets for secret in self.adventure.secrets[:-1])

    @property
    def found(self) -> list[Evidence]:
        return [self.pieces[id] for id in self.progress.evidence]

    def unfound(self, scene: Scene) -> list[Evidence]:
        return [
            piece
            for piece in self.pieces.values()
            if piece.scene == scene.id and piece.id not in self.progress.evidence
        ]

    def proven(self) -> list[Secret]:
        """Secrets that the evidence now gives away. In a mystery, who did it is for the player to work out."""
        secrets = self.adventure.secrets[: -1 if self.adventure.mystery else None]
        return [
            secret
            for secret in secrets
            if secret.id not in self.progress.secrets
            and len({piece.scene for piece in self.found if piece.secret == secret.id}) >= SCENES_TO_CONVINCE
        ]

    def leads(self) -> dict[str, Prose]:
        """To scenes not yet reached, by their ids, the present scene's first."""
        known = sorted(self.progress.resolved, key=lambda id: id != self.scene.id)
        leads: dict[str, Prose] = {}
        for lead in (lead for id in known for lead in self.scenes[id].leads if lead.to not in self.progress.visits):
            leads.setdefault(lead.to, lead.text)
        return leads

    def place_of(self, scene: Scene) -> Place:
        return self.places[scene.place]

    def present(self) -> list[Person]:
        """Whoever has opposed the heroes does not stay to chat afterwards."""
        here = [self.people[id] for id in self.scene.cast]
        unfound = {piece.id for piece in self.unfound(self.scene)}
        return [
            p
            for p in here
            if not self.is_resolved or (p.role is not Role.FOE and p.id != self.scene.against) or unfound & set(p.knows)
        ]

    def suspects(self) -> list[Person]:
        """In the order in which they were met. Outside a mystery, it could be anyone but the one who asked for help."""
        mystery, met = self.adventure.mystery, [self.people[id] for id in self.progress.met]
        return [p for p in met if (p.id in mystery.suspects if mystery else p.role is not Role.PATRON)]

    def in_world(self, prose: Prose) -> Prose:
        """With its mentions under the ids that the campaign uses."""
        return relabelled(prose, self.ids)

    def told(self, prose: Prose, *, as_phrase: bool = False) -> str:
        return self.campaign.told(self.in_world(prose), self.names, as_phrase=as_phrase)

    def name(self, id: str) -> str:
        return self.campaign.referent(self.ids[id], self.names).name

    def changed(self, **changes: Any) -> Progress:
        return replace(self.progress, **changes)
