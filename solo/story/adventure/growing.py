"""Growing an adventure, cause first: scheme, scenes, culprit, the traces left, and the people who fit the roles."""

from collections.abc import Mapping, Sequence

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.rules.ruleset import Ruleset
from solo.story.adventure.casting import Casting, make_link, make_person
from solo.story.adventure.guarantees import broken_guarantees
from solo.story.adventure.model import (
    Adventure,
    Ending,
    Evidence,
    Length,
    Link,
    Mystery,
    Person,
    Role,
    Secret,
    Way,
)
from solo.story.adventure.outline import Outline, Wishes, draw_outline
from solo.story.adventure.parts import LengthPart, ShapePart
from solo.story.adventure.plotting import Misfit, plot
from solo.story.adventure.staging import Staging, scene_id
from solo.story.adventure.trail import WHO, Trail
from solo.story.adventure.world import World
from solo.story.complications import draw_complication
from solo.story.setting import is_town_off, needs_the_town
from solo.tables.drawing import Drawer
from solo.tables.keyed import entry
from solo.tables.library import Library
from solo.tables.memory import Memory
from solo.tables.prose import Prose, introducing, joined, spoken
from solo.tables.records import Worded, from_row
from solo.tables.rowtext import long_words

ATTEMPTS = 30
COMPLICATIONS = 2


def grow_adventure(
    library: Library, rules: Ruleset, seed: str, wishes: Wishes, memory: Memory | None = None
) -> Adventure:
    """An adventure that keeps every guarantee, or an error that says what its scheme lacks.

    With a `memory`, it keeps to rows that the campaign has not had, unless those make no sound adventure.
    """
    if is_town_off(library) and not wishes.scheme:
        raise needs_the_town("the adventures are set there", "Play with --freeform, or name a --scheme of your own.")
    roller = Roller(seed)
    outline = draw_outline(library, roller, wishes)
    # The culprit is settled apart from the attempts, so that none is favoured for being easier to fit.
    guilty = roller.fork("culprit").pick(list(outline.scheme.suspects))
    for attempt in range(ATTEMPTS):
        tried = memory and Memory(memory.earlier if attempt < ATTEMPTS // 2 else _of_names(memory), memory.now)
        drawer = Drawer(library, roller.fork(f"draft {attempt}"), tried)
        try:
            adventure = _Draft(drawer, rules, outline, guilty).adventure(seed, wishes)
        except Misfit as misfit:
            failure: SoloError = misfit
            continue
        broken = next(broken_guarantees(adventure), None)
        if broken is None:
            if memory and tried:
                memory.adopt(tried)
            return adventure
        what = f"As a {outline.length} {outline.shape} adventure, {broken}."
        failure = SoloError(what, "Hold the scheme to docs/schemes.md.", outline.scheme.about.row.origin.where())
    raise failure


def _of_names(memory: Memory) -> dict[str, Mapping[str, int]]:
    """No adventure is unsound for want of a used name, so these are never forgotten."""
    return {table: marks for table, marks in memory.earlier.items() if table.startswith("names.")}


class _Draft:
    def __init__(self, drawer: Drawer, rules: Ruleset, outline: Outline, guilty: str) -> None:
        self.drawer, self.roller, self.rules, self.outline = drawer, drawer.roller, rules, outline
        self.scheme = scheme = outline.scheme
        drawer.avoid = scheme.about.avoid
        self.size = from_row(LengthPart, entry(drawer.library.table("adventure.lengths"), outline.length))
        self.shape = from_row(ShapePart, entry(drawer.library.table("adventure.shapes"), outline.shape))
        self.secret_keys = list(scheme.secrets)[: self.size.secrets]
        self.stages = plot(drawer, outline, self.secret_keys, None if outline.mystery else guilty)

        self.suspects = {key: drawer.choose(options) for key, options in scheme.suspects.items()}
        self.culprit = self.suspects[guilty]
        self.suspected = self.roller.shuffled(self.suspects.values()) if outline.mystery else [self.culprit]
        met = [key for stage in self.stages[:-1] for key in stage.cast]
        self.onlookers = [suspect for suspect in self.suspected if suspect.key not in met]
        everyone = (*scheme.core, *met, *self.stages[-1].cast, *(suspect.key for suspect in self.onlookers))
        self.keys = [key for key in dict.fromkeys(everyone) if key != "schemer"]

        self.world = World(drawer, scheme, self.keys, self.stages[-1].place, outline.facts)
        self.world.ids["schemer"] = self.world.ids[guilty]
        self.telling = drawer.choose(scheme.tellings)
        self.world.detail("time")  # The alibis are for this, whether or not any row mentions it.
        if self.telling.cover:
            self.world.details["cover"] = self.world.fill(self.telling.row, self.telling.cover)
        self.staging = Staging(self.world, rules, self.shape, self.stages)

    def adventure(self, seed: str, wishes: Wishes) -> Adventure:
        world, scheme, outline, culprit = self.world, self.scheme, self.outline, self.culprit
        secrets = self.secrets()
        evidence = self.evidence({key: secret.id for key, secret in secrets.items()})
        castings = self.castings()
        cast = self.cast(castings, list(secrets.values()), evidence)
        suspects = tuple(person.id for person in cast if person.role in (Role.SCHEMER, Role.SUSPECT))
        return Adventure(
            seed=seed,
            options=wishes.as_options(),
            rules=self.rules.name,
            scheme=scheme.id,
            shape=outline.shape,
            foundation=outline.foundation,
            length=outline.length,
            title=self.one_of(scheme.titles),
            hook=introducing(world.fill(self.telling.row)),
            truth=introducing(joined([self.one_of(scheme.truths), world.fill(culprit.row, culprit.why)])),
            choice=world.fill(culprit.row, culprit.choice),
            confession=spoken(world.fill(culprit.row, culprit.confession)),
            advice=world.fill(self.shape.row),
            reward=world.fill(scheme.about.row, scheme.about.reward),
            pay=self.rules.worth(self.size.pay),
            cast=cast,
            items=world.things(self.rules),
            links=self.links(castings),
            omens=self.omens(),
            complications=self.complications(),
            secrets=tuple(secrets.values()),
            evidence=evidence,
            scenes=self.staging.scenes(evidence, self.onlookers),
            endings=self.endings(),
            mystery=Mystery(suspects, world.ids[culprit.key]) if outline.mystery else None,
            # Everything above may bring a place or a detail in, so these come last.
            places=world.places(),
            bindings=dict(world.ids),
            details=dict(world.details),
        )

    def one_of(self, parts: Sequence[Worded]) -> Prose:
        return self.world.fill(self.drawer.choose(parts, by_weight=True).row)

    def omens(self) -> tuple[Prose, ...]:
        """Rows that share a key are variants of one step, which comes where the first of them stands."""
        lengths = list(Length)
        steps: dict[str | int, list[Worded]] = {}
        for number, omen in enumerate(self.scheme.omens):
            if lengths.index(omen.from_) <= lengths.index(self.outline.length):
                steps.setdefault(omen.key or number, []).append(omen)
        return tuple(map(self.one_of, steps.values()))

    def complications(self) -> tuple[Prose, ...]:
        plot_words = {word for part in (self.telling, *self.scheme.truths) for word in long_words(part.text)}
        setting = self.scheme.about.setting
        return tuple(draw_complication(self.drawer, setting, plot_words).text for _ in range(COMPLICATIONS))

    def secrets(self) -> dict[str, Secret]:
        texts = {key: self.one_of(self.scheme.secrets[key]) for key in self.secret_keys}
        texts[WHO] = self.world.fill(self.drawer.draw(self.drawer.library.table("adventure.who")))
        return {key: Secret(f"secret-{number}", text) for number, (key, text) in enumerate(texts.items(), 1)}

    def evidence(self, secrets: dict[str, str]) -> tuple[Evidence, ...]:
        trail = Trail(self.roller, self.scheme, self.stages, self.size.scenes)
        if self.outline.mystery:
            trail.lay_mystery(self.suspected, self.culprit)
        else:
            trail.lay_proofs(self.culprit)
        trail.lay_traces(self.secret_keys)
        return self.staging.evidence(trail.found, secrets)

    def role_of(self, key: str) -> Role:
        if key == self.culprit.key:
            return Role.SCHEMER
        if self.outline.mystery and key in self.suspects:
            return Role.SUSPECT
        if key in ("patron", "foe"):
            return Role(key)
        return Role.VICTIM if key in self.scheme.core else Role.WITNESS

    def castings(self) -> list[Casting]:
        castings = []
        for key in self.keys:
            names = (key, "schemer") if key == self.culprit.key else (key,)
            contests = tuple(s.part.contest for s in self.stages if s.part.contest and s.part.against in names)
            if key in self.suspects or key in self.scheme.roles:
                part = self.suspects.get(key) or self.drawer.choose(self.scheme.roles[key])
                castings.append(Casting(key, part, part.row, self.role_of(key), contests, {}))
                continue
            index, scene = next((index, stage.part) for index, stage in enumerate(self.stages) if key in stage.cast)
            if not scene.local:
                raise SoloError(f"'{key}' cannot be in its cast.", "Use foe, patron or local.", scene.row.where())
            castings.append(Casting(key, scene.local, scene.row, Role.WITNESS, contests, self.staging.local[index]))
        return castings

    def cast(self, castings: list[Casting], secrets: list[Secret], evidence: Sequence[Evidence]) -> tuple[Person, ...]:
        """In the order of their ids, which is no order at all."""
        by_key = {casting.key: casting for casting in castings}
        tells = self.scheme.tells if self.outline.mystery else []
        people: list[Person] = []
        for casting in (by_key[key] for key in self.world.ids.copy() if key in by_key):
            hosted = [scene_id(index) for index, stage in enumerate(self.stages) if stage.host == casting.key]
            knows = [piece.id for piece in evidence if piece.scene in hosted and piece.way is Way.TALK]
            if casting.role is Role.SCHEMER:
                knows += [secret.id for secret in (*secrets[:-1][:2], secrets[-1])]
            people.append(make_person(self.world, self.rules, casting, tells, knows, people))
        return tuple(people)

    def links(self, castings: list[Casting]) -> tuple[Link, ...]:
        world = self.world
        links = [make_link(world, self.culprit.key, self.culprit.hire, self.culprit.row, {})]
        links += [make_link(world, c.key, c.character.link, c.row, c.local) for c in castings]
        links += [make_link(world, key, item.link, item.row, {}) for key, item in world.item_parts.items() if item.link]
        return tuple(links)

    def endings(self) -> dict[str, Prose]:
        endings = {e.value: self.one_of([part for part in self.scheme.endings if part.key is e]) for e in Ending}
        fate = self.world.fill(self.culprit.row, self.culprit.fate)
        return endings | {Ending.TRIUMPH.value: joined([endings[Ending.TRIUMPH], fate])}
