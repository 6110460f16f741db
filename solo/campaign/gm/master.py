"""The game master's small acts: telling, revealing, rewarding and moving on."""

from collections.abc import Iterable
from typing import Any

from solo.campaign.draft import Draft
from solo.campaign.events import Entry, Sort
from solo.campaign.gm.case import Case, Stash
from solo.campaign.scenes import open_scene
from solo.errors import SoloError
from solo.rules.game import Boon
from solo.story.adventure.model import Evidence, Person, Scene, Secret
from solo.story.scenes import ClueBenefit
from solo.tables.prose import Mention, Prose, continuing, introducing, joined

# How far ahead, or behind, each of these puts the heroes in the finale.
UNDERSTANDING, BACK_WAY, ALLY, BAD_RECORD, TOO_LATE = 1, 1, 1, -1, -2

# Why those who were only glimpsed are out of the story.
DECLINED = "declined"


class Master(Case):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.draft = draft

    @classmethod
    def at_work(cls, draft: Draft) -> "Master":
        """Of an adventure that is neither over nor set aside."""
        master = cls(draft)
        if master.progress.ending:
            raise SoloError("That adventure is over.", "Begin another with `solo quest begin`.")
        if master.progress.paused:
            raise SoloError("The adventure is paused.", "Take it up again with `solo quest resume`.")
        return master

    def refresh(self) -> None:
        """After the countdown, which may have moved the adventure on."""
        self.progress = Case(self.draft).progress

    def update(self, **changes: Any) -> None:
        self.progress = self.changed(**changes)
        self.draft.put("adventure", "progress", value=self.progress)

    def tell(self, kind: str, *passages: Prose, mechanics: str = "", **more: Any) -> None:
        """The passages mention things by the adventure's own ids, or by the world's."""
        self.draft.log(kind, self.in_world(joined(passages)), mechanics, names=self.names, **more)

    def speak(self, person: Person, words: Prose) -> None:
        self.tell("speech", words, speaker=self.ids[person.id])

    def reward(self, boon: Boon, why: str, story: Prose = (), *, each: bool = True) -> None:
        """What is not for each hero goes to the first or, if it helps a skill, to the best at that."""
        party = self.draft.party
        ids = list(party) if each else [self.best_at(boon.skill) if boon.skill else self.draft.hero_id()]
        if story:
            self.tell("outcome", story)
        self.draft.change_heroes([self.draft.game.granted(party[id], boon) for id in ids], why)

    def reveal(self, pieces: Iterable[Evidence]) -> None:
        for piece in [piece for piece in pieces if piece.id not in self.progress.evidence]:
            self.update(evidence=(*self.progress.evidence, piece.id))
            self.tell("evidence", piece.text, data={"evidence": piece.id, "number": len(self.progress.evidence)})
        for secret in self.proven():
            self.learn(secret)

    def learn(self, secret: Secret, how: str = "secret") -> None:
        """`how` is the tale that leads up to it."""
        if secret.id not in self.progress.secrets:
            self.update(secrets=(*self.progress.secrets, secret.id))
            self.tell("secret", self.draft.tale(how), secret.text, data={"secret": secret.id})
            self.reward(Boon(advancement=1), self.draft.say("for-a-secret"))

    def hook(self) -> None:
        if not self.progress.hooked:
            self.update(hooked=True)
            self.tell("hook", self.adventure.hook)

    def arrive(self, scene: Scene) -> None:
        """A first visit tells the scene, and a later one what has changed."""
        before, place = self.progress.visits.get(scene.id), self.place_of(scene)
        is_new_place = not any(self.scenes[id].place == place.id for id in self.progress.visits)
        previous = self.progress.scene if self.progress.scene != scene.id else ""
        if previous:
            self.leave_scene()
        self.update(scene=scene.id, previous=previous, visits=self.progress.visits | {scene.id: self.progress.omens})
        self._keep(place.id, Sort.PLACE, place.description)
        self.enter_scene()
        if is_new_place:
            self.tell("telling", (Mention(place.id, "name"), "."), place.description)
        if scene.id in self.progress.resolved:
            is_later = before is not None and before < self.progress.omens
            how = "later" if is_later else "won" if self.progress.resolved[scene.id] else "lost"
            self.tell("telling", self.draft.tale(f"revisit-{how}", here=place.id))
        elif before is not None:
            self.tell("telling", self.draft.tale("revisit-waiting", here=place.id), scene.text[0])
        else:
            for paragraph in scene.text:
                self.tell("telling", paragraph)
        self.meet(self.people[id] for id in scene.cast)
        for stash in [stash for stash in self.progress.stashes if self.scenes[stash.scene].place == place.id]:
            self.update(stashes=tuple(each for each in self.progress.stashes if each != stash))
            self.find_stash(stash, "stash")

    def enter_scene(self) -> None:
        """A scene's benefit is rolled only once, so that coming and going is no way to get another."""
        draft, id = self.draft, self.scene.id
        kept = self.progress.benefits.get(id)
        benefit = ClueBenefit((kept.text,), (), kept.key) if kept else None
        open_scene(draft, self.in_world(self.scene.title), benefit, names=self.names)
        if not kept:
            self.update(benefits=self.progress.benefits | {id: draft.benefit})
        if id in self.progress.spent:
            draft.put("benefit", value=None)

    def leave_scene(self) -> None:
        if not self.draft.benefit:
            self.update(spent=tuple(dict.fromkeys((*self.progress.spent, self.scene.id))))

    def find_stash(self, stash: Stash, tale: str) -> None:
        self.reward(
            Boon(item=stash.name, skill=stash.skill),
            self.draft.say("stash", skill=self.draft.rules.check(stash.skill)),
            self.draft.tale(tale, thing=(f"the {stash.name}",)),
            each=False,
        )

    def begin_finale(self, *, too_late: bool = False) -> None:
        """What the heroes have learned and done puts them ahead. Here the schemer is seen for who they are."""
        self.hook()
        wins, ally = sum(self.progress.resolved.values()), self.returning("ally")
        reasons = {
            "edge-understanding": UNDERSTANDING * self.understands,
            "edge-back-way": BACK_WAY * self.progress.can_bypass,
            "edge-ally": ALLY * bool(ally),
            "edge-record": BAD_RECORD * (2 * wins < len(self.progress.resolved)),
            "edge-too-late": TOO_LATE * too_late,
        }
        self.update(edge=sum(reasons.values()), can_bypass=False)
        self.arrive(self.finale)
        self.update(secrets=tuple(dict.fromkeys((*self.progress.secrets, self.who_did_it.id))))
        if ally:
            self.tell("twist", introducing(self.draft.tale("ally-arrives", person=ally)))
        if said := [self.draft.say(key) for key, points in reasons.items() if points]:
            self.draft.log("edge", mechanics=" ".join(said))

    def take_step(self) -> None:
        """The scheme moves on. Its last step brings the finale."""
        # A GM can jump back from a finale that the last step has brought.
        if self.is_at_finale or self.progress.omens == len(self.adventure.omens):
            return
        omen, number = self.adventure.omens[self.progress.omens], self.progress.omens + 1
        self.update(omens=number)
        is_last = number == len(self.adventure.omens)
        self.hook()
        self.tell(
            "omen",
            self.draft.tale("last-omen" if is_last else "omen"),
            omen,
            mechanics=self.draft.say("omen", number=number),
        )
        if is_last:
            self.tell("telling", self.way_to_finale("hurry"))
            self.begin_finale(too_late=True)

    def way_to_finale(self, tale: str, **bindings: str) -> Prose:
        """Nobody sets out for the place where they are standing."""
        is_here = self.scene.place == self.finale.place
        return self.draft.tale(f"{tale}-here" if is_here else tale, here=self.finale.place, **bindings)

    def meet(self, anyone: Iterable[Person]) -> None:
        """In a mystery, a suspect's tells are pointed out, since the evidence will be about them."""
        people = [person for person in anyone if person.id not in self.progress.met]
        self.update(met=(*self.progress.met, *(person.id for person in people)))
        for person in people:
            self._keep(person.id, Sort.PERSON, person.look)
            if self.adventure.mystery and person.id in self.adventure.mystery.suspects:
                traits = (
                    self.draft.say("and", first=person.traits[0], text=", ".join(person.traits[1:]))
                    if person.traits[1:]
                    else person.traits[0]
                )
                self.tell("telling", (Mention(person.id), f" {traits}."))

    def describe(self, person: Person) -> Prose:
        return introducing((Mention(person.id), " ", *continuing(person.look)))

    def _keep(self, id: str, sort: Sort, note: Prose) -> None:
        if not self.draft.fact("world", self.ids[id]) or self.draft.entry(self.ids[id]).retired == DECLINED:
            self.draft.put(
                "world",
                self.ids[id],
                value=Entry(**vars(self.names[self.ids[id]]), sort=sort, notes=(self.told(note),)),
            )
