"""An adventure under way, and how much of it the heroes know."""

from dataclasses import dataclass, field, replace
from typing import Any

from solo.campaign.campaign import Benefit, Campaign, mentioned
from solo.campaign.events import Name, name_of, relabelled
from solo.errors import SoloError
from solo.rules.vocabulary import Cost, Difficulty, Skill
from solo.story.adventure.model import Adventure, Ending, Evidence, Person, Place, Role, Scene, Secret
from solo.tables.prose import HERO, Mention, Prose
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
class Pause:
    """What freeform play may change, and the adventure wants back."""

    markers: int
    setting: str


@dataclass(frozen=True)
class Progress:
    """Ids are the adventure's own, and `aliases` give those that the world already knew by another.

    `visits` has, for each scene reached, the number of omens at the last visit, and `resolved` how it went.
    `verdicts` are on people to whom evidence was put, and `sources` the places where evidence was come by out of turn.
    The heroes will be `ahead` when they next meet the opposition, and have an `edge` in the finale. A complication
    leaves them `hampered` in the next scene. Each scene keeps its one benefit for a clue, until that is `spent`.

    `returning` holds the world's ids of those who come back from the campaign's past, by their part in this adventure.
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
    sources: dict[str, str] = field(default_factory=dict)
    benefits: dict[str, Benefit] = field(default_factory=dict)
    spent: tuple[str, ...] = ()
    returning: dict[str, str] = field(default_factory=dict)
    returned: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    ahead: int = 0
    edge: int = 0
    stashes: tuple[Stash, ...] = ()
    omens: int = 0
    hampered: bool = False
    hooked: bool = False
    unmasked: bool = False
    cornered: bool = False
    has_shown_proof: bool = False
    can_bypass: bool = False
    plundered: bool = False
    paused: Pause | None = None
    ending: Ending | None = None


@dataclass(frozen=True)
class Effort:
    """A roll or a contest that the story is waiting on. `approach` is an index, and `whom` a person's id.

    The roll that opens a contest carries the `edge` that the heroes had before it.
    """

    kind: str
    hero: str
    skill: Skill
    cost: Cost = Cost.TIME
    approach: int | None = None
    whom: str = ""
    evidence: tuple[str, ...] = ()
    is_contest: bool = False
    edge: int = 0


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
    def knows_who(self) -> bool:
        """Outside a mystery, any evidence of who did it gives the name."""
        is_named = not self.adventure.mystery and any(map(self.incriminates, self.found))
        return is_named or self.who_did_it.id in self.progress.secrets

    @property
    def is_opposed(self) -> bool:
        """Whether the opposition is here, and has yet to be faced."""
        return not self.is_resolved and (self.is_pressed or bool(self.foe and self.foe.id in self.scene.cast))

    @property
    def understands(self) -> bool:
        """Whether the heroes know what is going on, if not yet who is behind it."""
        return all(secret.id in self.progress.secrets for secret in self.adventure.secrets[:-1])

    @property
    def found(self) -> list[Evidence]:
        return [self.pieces[id] for id in self.progress.evidence]

    def incriminates(self, piece: Evidence) -> bool:
        """It shows one of the schemer's tells, or else it is of who did it and names them."""
        return piece.secret == self.who_did_it.id and (bool(piece.trait) or self.schemer.id in mentioned(piece.text))

    def found_at(self, piece: Evidence) -> str:
        """The id of a place."""
        return self.progress.sources.get(piece.id, self.scenes[piece.scene].place)

    def returning(self, part: str) -> str | None:
        """The world's id of whoever has this part, if they are still in the story."""
        id = self.progress.returning.get(part)
        return id if id in self.campaign.entries() else None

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

    def heard_of(self) -> list[Person]:
        """Those who have been met, and those whom the evidence names."""
        spans = (span for piece in self.found for span in piece.text if isinstance(span, Mention))
        named = (span.who for span in spans if span.form in ("short", "name") and span.who in self.people)
        return [self.people[id] for id in dict.fromkeys((*self.progress.met, *named))]

    def best_at(self, *skills: Skill) -> str:
        """The id of the hero who is likeliest to pass a check of any of these."""
        party, game = self.campaign.party, self.campaign.game
        if len(party) < 2:
            return self.campaign.hero_id()
        return max(party, key=lambda id: max(game.chance(party[id], skill, Difficulty.MEDIUM) for skill in skills))

    def in_world(self, prose: Prose) -> Prose:
        """With its mentions under the ids that the campaign uses."""
        return relabelled(prose, self.ids)

    def told(self, prose: Prose, *, as_phrase: bool = False) -> str:
        return self.campaign.told(self.in_world(prose), self.names, as_phrase=as_phrase)

    def name(self, id: str) -> str:
        return self.campaign.referent(self.ids[id], self.names).name

    def changed(self, **changes: Any) -> Progress:
        return replace(self.progress, **changes)
