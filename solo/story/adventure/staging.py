"""Filling the planned stages in as scenes, with their evidence and leads."""

from collections.abc import Mapping, Sequence

from solo.rules.ruleset import Ruleset
from solo.story.adventure.model import Approach, Evidence, Lead, Scene, Way
from solo.story.adventure.parts import ApproachPart, OwnTwist, ShapePart, Slot, SuspectPart
from solo.story.adventure.plotting import Stage
from solo.story.adventure.trail import Piece
from solo.story.adventure.world import World
from solo.tables.prose import Prose, introducing, joined
from solo.tables.table import Row

ASKING = "adventure.asking"


def scene_id(index: int) -> str:
    return f"scene-{index + 1}"


class Staging:
    """`local` holds, for each stage, the names that are bound only there."""

    def __init__(self, world: World, rules: Ruleset, shape: ShapePart, stages: Sequence[Stage]) -> None:
        self.world, self.rules, self.shape, self.stages = world, rules, shape, stages
        self.local = [self._bindings(stage) for stage in stages]
        self._twists = [stage.part.twist_for(shape.key) or OwnTwist(shape.key) for stage in stages]
        self._reasons = [
            [*filter(None, [twist.lead]), *world.drawer.roller.shuffled(stage.part.leads)]
            for stage, twist in zip(stages, self._twists, strict=True)
        ]

    def evidence(self, found: Sequence[Sequence[Piece]], secrets: Mapping[str, str]) -> tuple[Evidence, ...]:
        """Each scene's own find comes first. `secrets` gives their ids by key."""
        placed = [(index, piece) for index, pieces in enumerate(found) for piece in pieces]
        return tuple(
            Evidence(
                id=f"evidence-{number}",
                text=self._told(piece, index),
                secret=secrets[piece.secret],
                scene=scene_id(index),
                way=piece.way,
                trait=piece.trait,
                clears=self.world.ids[piece.clears] if piece.clears else None,
            )
            for number, (index, piece) in enumerate(placed, 1)
        )

    def _told(self, piece: Piece, index: int) -> Prose:
        """Nobody gossips about a suspect out of the blue: the hero brings them up."""
        world, local = self.world, self.local[index]
        text = world.fill(piece.row, piece.text, local)
        if not piece.about:
            return text
        asking = world.drawer.draw(world.drawer.library.table(ASKING))
        return joined([world.fill(asking, None, {**local, "person": world.ids[piece.about]}), text])

    def scenes(self, evidence: Sequence[Evidence], onlookers: Sequence[SuspectPart]) -> tuple[Scene, ...]:
        """The onlookers are suspects who have no visit of their own, and so are met in the first scene."""
        return tuple(
            self._scene(
                index, [piece for piece in evidence if piece.scene == scene_id(index)], () if index else onlookers
            )
            for index in range(len(self.stages))
        )

    def _bindings(self, stage: Stage) -> dict[str, str | Prose]:
        world, part = self.world, stage.part
        is_new = stage.shared and stage.place != "goal"
        local: dict[str, str | Prose] = {
            "here": world.shared_place(stage.place) if is_new else world.place(stage.place)
        }
        if stage.host:
            local["host"] = world.ids[stage.host]
        if part.local:
            local["local"] = world.ids[stage.cast[part.cast.index("local")]]
        return local

    def _scene(self, index: int, evidence: Sequence[Evidence], onlookers: Sequence[SuspectPart]) -> Scene:
        world, stage, local = self.world, self.stages[index], self.local[index]
        part, twist = stage.part, stage.twist
        offered = [(part.row, approach) for approach in part.approaches] + (
            [(twist.row, twist.approach)] if twist else []
        )
        ways = {_way(approach) for _, approach in offered}
        situation = world.fill(part.row, None, local)
        paragraphs = [
            introducing(situation),
            world.fill(twist.row if twist else part.row, None if twist else self._twists[index].text, local),
            introducing(joined(world.fill(part.row, part.cameo_of(each.key), local) for each in onlookers), situation),
        ]
        kinds = {Slot.VISIT: self.shape.visit, Slot.EARLY: self.shape.early, Slot.LATE: self.shape.late}
        return Scene(
            id=scene_id(index),
            title=world.fill(part.row, part.title, local),
            kind=kinds.get(part.slot, "Finale" if part.slot is Slot.FINALE else "Opening"),
            place=str(local["here"]),
            cast=tuple(dict.fromkeys(world.ids[key] for key in (*stage.cast, *(suspect.key for suspect in onlookers)))),
            text=tuple(filter(None, paragraphs)),
            approaches=tuple(self._approach(row, approach, index, evidence, ways) for row, approach in offered),
            leads=tuple(self._lead(index, target) for target in stage.exits),
            contest=part.contest,
            against=world.ids[stage.cast[part.cast.index(part.against)]] if part.against in part.cast else None,
        )

    def _approach(
        self, row: Row, part: ApproachPart, index: int, evidence: Sequence[Evidence], ways: set[Way]
    ) -> Approach:
        """Every approach yields the first piece. The rest go to talking or to searching, if both are offered."""
        text, success, failure = (
            self.world.fill(row, t, self.local[index]) for t in (part.text, part.success, part.failure)
        )
        yields = [p.id for n, p in enumerate(evidence) if n == 0 or p.way is _way(part) or p.way not in ways]
        price, check = self.rules.cost(part.cost), self.rules.check(part.skill, part.difficulty)
        return Approach(text, part.skill, part.difficulty, success, failure, part.cost, price, check, tuple(yields))

    def _lead(self, source: int, target: int) -> Lead:
        """Two scenes that point to one place give different reasons."""
        stage, local, reasons = self.stages[target], self.local[target], self._reasons[target]
        earlier = sum(target in other.exits for other in self.stages[:source])
        return Lead(scene_id(target), self.world.fill(stage.part.row, reasons[earlier % len(reasons)], local))


def _way(approach: ApproachPart) -> Way:
    return Way.TALK if approach.skill.is_social else Way.SEARCH
