"""Holding the tables that the generators read to what they need, for `solo tables check`."""

from collections.abc import Callable, Iterator
from itertools import product

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.rules.ruleset import Ruleset
from solo.rules.vocabulary import HIGHEST_IMPACT, Competence
from solo.story import (
    complications,
    creatures,
    heroes,
    jobs,
    journeys,
    muse,
    npcs,
    nudges,
    oracle,
    prompts,
    scenes,
    things,
)
from solo.story.adventure import parts
from solo.story.people import Age
from solo.story.places import PlacePart, kinds
from solo.story.setting import is_town_off, setting_faults
from solo.story.storyteller import Setting, Storyteller
from solo.tables.library import Library
from solo.tables.records import Worded, from_row

RECORDS: dict[str, type[Worded]] = {
    "adventure.lengths": parts.LengthPart,
    "adventure.plans": parts.PlanPart,
    "adventure.roles": parts.RoleSkills,
    "adventure.shapes": parts.ShapePart,
    "complications.fun": complications.ComplicationPart,
    "countdown.rule": complications.CountdownRule,
    "creatures.all": creatures.Species,
    "heroes.callings": heroes.CallingPart,
    "heroes.ties": heroes.TiePart,
    "heroes.troubles": heroes.Trouble,
    "jobs.offers": jobs.Offer,
    "journeys.events": journeys.Event,
    "loot.hoards": things.Oddity,
    "loot.oddities": things.Oddity,
    "nudges.flashback": nudges.NudgePart,
    "nudges.now": nudges.NudgePart,
    "oracle.how-many": oracle.Amount,
    "oracle.likelihoods": oracle.Threshold,
    "oracle.pools": oracle.Pool,
    "places.kinds": PlacePart,
    "returns.complications": complications.KeyedComplication,
    "rumours.talk": prompts.RumourPart,
    "situations.all": scenes.Situation,
    "things.magic": things.Magic,
    "things.mundane": things.Mundane,
    "trades.all": npcs.Trade,
    "trades.stranger": npcs.Trade,
}


def record_faults(library: Library, stem: str) -> Iterator[SoloError]:
    """Rows with a misspelt, missing or ill-typed further field."""
    for table in library.file(stem).values():
        for row in table.rows if table.id in RECORDS else ():
            try:
                from_row(RECORDS[table.id], row)
            except SoloError as error:
                yield error


def trial_faults(library: Library, rules: Ruleset) -> Iterator[SoloError]:
    """Run every generator in each of its ways, to find a row that is needed and not there."""
    teller = Storyteller(library, rules, Roller("trial"))
    if is_town_off(library):
        yield from setting_faults(teller.drawer)
        return

    def attempts(make: Callable[..., object], *choices: list[object]) -> Iterator[SoloError]:
        try:
            for arguments in product(*choices):
                teller.begin()
                make(teller, *arguments)
        except SoloError as error:
            yield error

    def fate(teller: Storyteller, likelihood: oracle.Likelihood, set_up: bool, leverage: bool) -> None:
        oracle.fate_check(teller, likelihood, set_up=set_up, leverage=leverage, twist=set_up).ask(teller)

    places: list[object] = [*kinds(library)]
    yield from attempts(fate, [*oracle.Likelihood], [False, True], [False, True])
    yield from attempts(muse.spark, [*muse.subjects(library)])
    yield from attempts(npcs.make_npc, [npcs.Fixed(age=age, setting=setting) for age in Age for setting in Setting])
    yield from attempts(creatures.make_creature, [npcs.Fixed(setting=setting) for setting in Setting])
    yield from attempts(scenes.make_place, places)
    yield from attempts(scenes.make_scene, [None])
    yield from attempts(jobs.make_job, [None])
    yield from attempts(journeys.make_journey, [Setting.TOWN, Setting.WILDS], [2], [0])
    yield from attempts(nudges.make_nudge, [None], [None], [False, True])
    yield from attempts(prompts.make_prompts, [*Setting])
    yield from attempts(lambda _, level: rules.stats(level, []), [*Competence])
    yield from attempts(lambda _, impact: rules.worth(impact), [*range(HIGHEST_IMPACT + 1)])
    yield from attempts(heroes.imagine_hero, [npcs.Fixed()])
    yield from rules.game().table_faults()
