"""Laying a scheme's scenes, and its shape's, out along a plan."""

import re
from collections import Counter
from functools import lru_cache
from typing import TypeVar

from solo.errors import SoloError
from solo.frozen import frozen
from solo.story.adventure.model import Foundation, Shape, Way
from solo.story.adventure.outline import Outline
from solo.story.adventure.parts import PlanPart, ScenePart, Slot, Twist
from solo.story.adventure.scheme import parts
from solo.tables.drawing import Drawer, bound_name
from solo.tables.library import Library
from solo.tables.records import Worded
from solo.tables.rowtext import long_words, slots
from solo.tables.table import Row

# Missing any one scene must leave a mystery solvable, which takes four before the finale to do gracefully.
FEWEST_MYSTERY_SCENES = 5
STEP = re.compile(r"\s*(opening|visit|early|late|finale)\s*(?:>([\d\s]+))?", re.ASCII)
# The tag of a visit that takes no twist.
CALM = "no-twist"
# What a twist's conditions see at a visit to someone who may be the schemer.
SUSPECT = "suspect"
SMALL_WORDS = frozenset(
    "about after again back been before behind down every from goes have into long more nobody only over some "
    "somebody that their them then there they this through what when where which while whole will with".split()
)
P = TypeVar("P", bound=Worded)
Plan = list[tuple[Slot, tuple[int, ...]]]


class Misfit(SoloError):
    """These draws do not make a sound adventure. Others may."""


@frozen
class Stage:
    """A scene in its position, not yet filled in. `cast` holds role keys, and `exits` the stages that it leads to."""

    part: ScenePart
    place: str
    shared: bool
    cast: tuple[str, ...]
    exits: tuple[int, ...]
    twist: Twist | None

    @property
    def host(self) -> str | None:
        return next(iter(self.cast), None)


def named_in(*texts: str) -> set[str]:
    """The names that these texts' slots refer to."""
    return {bound_name(slot)[0] for text in texts for slot in slots(text)}


@lru_cache(maxsize=4096)
def motifs(row: Row) -> frozenset[str]:
    """The words that a row keeps coming back to."""
    sentences = [text for text in row.texts() if " " in text]
    counts = Counter(long_words(" ".join(sentences)))
    return frozenset(word for word, count in counts.items() if count >= 3) - SMALL_WORDS


def read_plan(part: PlanPart) -> Plan:
    steps = [STEP.fullmatch(step) for step in part.text.split(",")]
    plan = [
        (Slot(step[1]), tuple(int(number) - 1 for number in step[2].split()) if step[2] else (index + 1,))
        for index, step in enumerate(steps)
        if step
    ]
    ends = [slot for slot, _ in plan if slot in (Slot.OPENING, Slot.FINALE)]
    if not all(steps) or not ends == [plan[0][0], plan[-1][0]] == [Slot.OPENING, Slot.FINALE]:
        raise SoloError("This is not a plan.", "Write it like: opening > 2 3, visit, late, finale.", part.row.where())
    plan[-1] = (Slot.FINALE, ())
    if not all(0 < exit < len(plan) for _, exits in plan for exit in exits):
        raise SoloError("An arrow points at no later scene.", f"Use 2 to {len(plan)}.", part.row.where())
    return plan


@lru_cache(maxsize=32)
def shape_parts(library: Library, shape: Shape) -> tuple[list[PlanPart], list[ScenePart], list[Twist]]:
    plans = [plan for plan in parts(library, "adventure.plans", PlanPart) if plan.shape is shape]
    return plans, parts(library, f"shape-{shape}.scenes", ScenePart), parts(library, f"shape-{shape}.twists", Twist)


def plot(drawer: Drawer, outline: Outline, secrets: list[str], named: str | None) -> list[Stage]:
    """The scenes in order. Nothing here knows who is guilty in a mystery, so the layout cannot give it away.

    Otherwise the proofs will name the suspect `named`, and a visit to them comes before any other.
    """
    return _Plotter(drawer, outline, secrets, named).stages()


class _Plotter:
    def __init__(self, drawer: Drawer, outline: Outline, secrets: list[str], named: str | None) -> None:
        self.drawer, self.library, self.roller = drawer, drawer.library, drawer.roller
        self.outline, self.scheme, self.secrets, self.named = outline, outline.scheme, secrets, named
        self.plans, set_pieces, twists = shape_parts(self.library, outline.shape)
        set_pieces = [part for part in set_pieces if part.row.fits(outline.facts) and drawer.allows(part.row)]
        self.set_pieces = drawer.shuffled(set_pieces)
        self.twists = drawer.shuffled(twist for twist in twists if drawer.allows(twist.row))
        self.motifs: set[str] = set()
        kinds = filter(drawer.allows, self.library.table("places.kinds").rows)
        self.free_places = {row.fields.get("key") for row in kinds if self.scheme.about.setting in row.tags}

    def freshest_first(self, shared: list[P]) -> list[P]:
        """A shape's row that turns on a coat comes last, if a scene of this adventure already turns on one."""
        return sorted(shared, key=lambda part: not self.motifs.isdisjoint(motifs(part.row)))

    def misfit(self, what: str, mend: str) -> Misfit:
        return Misfit(what, mend, self.scheme.scenes[0].row.origin.where())

    def stages(self) -> list[Stage]:
        plan = self.plan()
        order = [slot for slot, _ in plan]
        first = Slot.CONTEST if self.outline.foundation is Foundation.IN_MEDIA_RES else Slot.OPENING
        own = {slot: self.own_scenes(slot) for slot in (first, Slot.EARLY, Slot.LATE, Slot.FINALE)}
        own[Slot.OPENING], own[Slot.VISIT] = own[first], self.visits(order.count(Slot.VISIT))
        for slot in (Slot.EARLY, Slot.LATE):
            own[slot] = sorted(own[slot][: order.count(slot)], key=lambda scene: scene.row.position)
        self.motifs = {word for scenes in own.values() for scene in scenes for word in motifs(scene.row)}
        stages: list[Stage] = []
        for index, (slot, exits) in enumerate(plan):
            # The scheme's own late scenes come last, since they lead straight into its finale.
            waits = slot is Slot.LATE and order[index:].count(slot) > len(own[slot])
            if own[slot] and not waits:
                part = own[slot].pop(0)
                twist = self.twist(part) if slot is Slot.VISIT else None
                stages.append(Stage(part, part.places[0], False, part.cast, exits, twist))
            else:
                stages.append(self.set_piece(slot, index, exits))
        for stage in stages:
            for used in filter(None, (stage.part, stage.twist)):
                self.drawer.remember(used.row)
            for after in (stages[exit] for exit in stage.exits):
                if stage.place == after.place and Slot.VISIT in (stage.part.slot, after.part.slot):
                    raise self.misfit(f"A lead would point from '{stage.place}' to itself.", "Move a visit elsewhere.")
        return stages

    def plan(self) -> Plan:
        plans = [read_plan(plan) for plan in self.plans if plan.length is self.outline.length]
        if not plans:
            what = f"There is no {self.outline.length} plan for the shape '{self.outline.shape}'."
            raise SoloError(what, "Add one.", self.library.table("adventure.plans").origin.where())
        roomy = [plan for plan in plans if len(plan) >= FEWEST_MYSTERY_SCENES]
        return self.roller.pick(roomy if self.outline.mystery and roomy else plans)

    def own_scenes(self, slot: Slot) -> list[ScenePart]:
        scenes = self.drawer.shuffled(self.scheme.scenes_for(self.outline.shape, slot))
        return [scene for scene in scenes if not scene.find or scene.find.secret in self.secrets]

    def visits(self, count: int) -> list[ScenePart]:
        """A mystery calls on its suspects, and the third secret needs its own visits, which never come first."""
        visits = self.own_scenes(Slot.VISIT)
        if len(visits) < count:
            raise self.misfit(f"A {self.outline.length} {self.outline.shape} takes {count} visits.", "Add more.")
        deep = [visit for visit in visits if visit.find and visit.find.secret in self.secrets[2:]]
        calls = [visit for visit in visits if self.scheme.suspects.keys() & visit.cast]
        if not self.outline.mystery:
            calls = calls[:1] if count > 1 else []
        elif count <= len(calls) and self.roller.chance(0.5):
            calls = calls[: max(1, count - 1)]
        wanted = deep[:2] + calls + [visit for visit in visits if visit not in calls]
        chosen = [visit for index, visit in enumerate(wanted) if visit not in wanted[:index]][:count]
        ordered = sorted(self.roller.shuffled(chosen), key=lambda visit: (visit in deep, self.named not in visit.cast))
        return ordered[:1] + self.roller.shuffled(ordered[1:])

    def twist(self, visit: ScenePart) -> Twist | None:
        """One that offers a skill which the visit does not. It gets the host talking only if that is how to learn."""
        skills = {approach.skill.full_name for approach in visit.approaches}
        facts = {*self.outline.facts, *visit.row.tags, *[SUSPECT] * bool(self.scheme.suspects.keys() & visit.cast)}
        if CALM in facts or visit.twist_for(self.outline.shape):
            return None
        is_told = bool(visit.cast) and not (visit.find and visit.find.via is Way.SEARCH)
        for twist in self.freshest_first(self.twists):
            if ("host" in named_in(*twist.row.texts())) != is_told:
                continue
            if twist.row.fits(facts) and twist.approach.skill.full_name not in skills:
                self.twists.remove(twist)
                self.motifs |= motifs(twist.row)
                return twist
        return None

    def set_piece(self, slot: Slot, index: int, exits: tuple[int, ...]) -> Stage:
        for part in self.freshest_first(self.set_pieces):
            places = [place for place in part.places if place == "goal" or place in self.free_places]
            if part.slot is slot and places:
                place = self.roller.pick(places)
                self.set_pieces.remove(part)
                self.free_places.discard(place)
                self.motifs |= motifs(part.row)
                cast = tuple(f"local-{index}" if key == "local" else key for key in part.cast)
                return Stage(part, place, True, cast, exits, None)
        what = (
            f"The shape '{self.outline.shape}' has too few {slot} scenes for the setting '{self.scheme.about.setting}'."
        )
        raise self.misfit(what, f"Add more `{slot}` scenes to this telling.")
