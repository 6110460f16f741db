"""Creatures, and the monstrous things that they do on a 1."""

from solo.frozen import frozen, frozen_by_keyword
from solo.rules.ruleset import Stats, trigger
from solo.rules.vocabulary import Build, Competence, Effect, Skill
from solo.story.npcs import Fixed
from solo.story.storyteller import Storyteller
from solo.tables.english import IT, Pronouns
from solo.tables.prose import Phrase, Prose, Referent
from solo.tables.records import Worded, from_row

DICE = ("d4", "d6", "d8")


@frozen_by_keyword
class Species(Worded):
    name: str
    want: str
    weakness: str
    competence: Competence
    skills: tuple[Skill, ...]
    d4: str
    d6: str
    d8: str
    build: Build = Build.PLAIN
    effects: tuple[Effect, ...] = (Effect.HARM, Effect.HARM, Effect.HARM)

    def __post_init__(self) -> None:
        if len(self.effects) != len(DICE):
            raise ValueError("a creature needs three effects, for its d4, d6 and d8")


@frozen
class Creature:
    text: Prose
    name: str
    pronouns: Pronouns
    species: str
    competence: Competence
    want: Phrase
    weakness: Prose
    on_a_one: dict[str, Prose]
    triggers: dict[str, str]
    effects: dict[str, Effect]
    build: Build
    stats: Stats


def make_creature(teller: Storyteller, fixed: Fixed) -> Creature:
    """A fixed name is that of a species if there is one so called, and otherwise this creature's own."""
    table = teller.library.table("creatures.all")
    called = [row for row in table.rows if str(row.fields.get("name")).casefold() == (fixed.name or "").casefold()]
    local = called or teller.drawer.fitting(table, (), lambda row: fixed.setting in (None, *row.tags))[0]
    species = from_row(
        Species, teller.drawer.fresh([r for r in local if r.fields.get("competence") == fixed.competence] or local)
    )
    row, competence = species.row, fixed.competence or species.competence
    name = fixed.name if fixed.name and not called else species.name
    id = teller.enter(Referent(name, name))
    line = "creature" if name == species.name else "creature-named"
    return Creature(
        text=teller.line(line, person=id, name=(species.name,), look=teller.fill(row)),
        name=name,
        pronouns=IT,
        species=species.name,
        competence=competence,
        want=(fixed.want,) if fixed.want else teller.fill(row, species.want),
        weakness=teller.fill(row, species.weakness),
        on_a_one={die: teller.fill(row, getattr(species, die)) for die in DICE},
        triggers={die: trigger(teller.rules, teller.library, die) for die in DICE},
        effects=dict(zip(DICE, species.effects, strict=True)),
        build=species.build,
        stats=teller.rules.stats(competence, species.skills),
    )
