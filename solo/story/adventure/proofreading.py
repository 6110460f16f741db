"""Holding schemes and shapes to their rules, for `solo tables check`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

from solo.errors import SoloError
from solo.rules.ruleset import Ruleset
from solo.story.adventure.growing import grow_adventure
from solo.story.adventure.model import Foundation, Length, Shape
from solo.story.adventure.outline import Wishes
from solo.story.adventure.parts import ScenePart, Slot, SuspectPart, Via
from solo.story.adventure.plotting import named_in, read_plan, shape_parts
from solo.story.adventure.scheme import PREFIX, Scheme, load_scheme, shapes_of
from solo.tables.checking import STOCK_NAMES
from solo.tables.english import MODALS
from solo.tables.library import Library
from solo.tables.records import Worded
from solo.tables.rowtext import slots
from solo.tables.table import Row

SPEECH = re.compile(r"“[^”]*”|\{[^{}]*\}")
SPOKEN_FIELDS = ("says", "claim", "confession", "title", "name")
FIXED_PRONOUN = re.compile(r"\b(?:you|your|yours|yourself|he|she|him|her|his|hers|himself|herself)\b", re.IGNORECASE)
BARE_SUBJECT = re.compile(r"\{(?:hero|[\w-]+\.they)\}(?![^.!?{]*\{:)(?: \w+ly| never| just)?('?\s*[\w']*)")
FIXED_SECOND_VERB = re.compile(r"\{(?:hero|[\w-]+\.they):[^.!?;“]*? (?:and|but) (is|was|has|does)(?:n't)? ")
PAST_TENSES = frozenset(
    "ate began bought broke brought built came caught chose drew drove fell felt found gave got grew heard held "
    "hid kept knew left lent lost made meant met paid put ran rode said sat saw sent set sold spent spoke stood "
    "swore taught thought threw told took went woke won wore wrote".split()
)
FOR_ANY_SCHEME = {"hero", "patron", "foe", "prize", "goal", "here", "culprit", "time"}
VIA_NAMES = {Via.TALK: {"host"}, Via.FOE: set()}


def story_faults(library: Library, rules: Ruleset, stem: str) -> list[SoloError]:
    """The faults of a scheme's or a shape's file. Other files have none of this kind."""
    shapes = {f"shape-{shape}": shape for shape in Shape}
    try:
        if stem in shapes:
            return list(_shape_faults(library, shapes[stem]))
        if not stem.startswith(PREFIX):
            return []
        scheme = load_scheme(library, stem.removeprefix(PREFIX))
        rows = [row for table in library.file(stem).values() for row in table.rows]
        return [*_scheme_faults(scheme), *_grammar_faults(rows)] or list(_trial_faults(library, rules, scheme))
    except SoloError as error:
        return [error]


def _shape_faults(library: Library, shape: Shape) -> Iterator[SoloError]:
    plans, scenes, twists = shape_parts(library, shape)
    for plan in plans:
        read_plan(plan)
    allowed = FOR_ANY_SCHEME | ({"cover"} if shape is Shape.UNDERCOVER else set())
    kinds = ["goal", *(row.fields.get("key") for row in library.table("places.kinds").rows)]
    for scene in scenes:
        present = {"host", *scene.cast} if scene.cast else set()
        yield from _scope_faults(scene, scene.row.texts(), set(STOCK_NAMES) - allowed - present)
        for place in (place for place in scene.places if place not in kinds):
            yield SoloError(f"'{place}' is no kind of place.", "Use goal or a key of places.kinds.", scene.row.where())
    for twist in twists:
        yield from _scope_faults(twist, twist.row.texts(), set(STOCK_NAMES) - allowed - {"host"})
    yield from _grammar_faults([*(scene.row for scene in scenes), *(twist.row for twist in twists)])


def _scheme_faults(scheme: Scheme) -> Iterator[SoloError]:
    """Nobody may be mentioned where they might be missing from the adventure, nor the schemer where players read."""
    barred = {*STOCK_NAMES, *scheme.roles, *scheme.suspects} - {*FOR_ANY_SCHEME, *scheme.core} | {"here"}
    barred -= {*scheme.details, *scheme.places, *scheme.items}
    keyed = (scheme.details, scheme.places, scheme.items, scheme.secrets)
    for part in (
        scheme.about,
        *scheme.titles,
        *scheme.omens,
        *(p for group in keyed for ps in group.values() for p in ps),
    ):
        yield from _scope_faults(part, part.row.texts(), barred)
    for part in (*scheme.truths, *scheme.endings):
        yield from _scope_faults(part, part.row.texts(), barred - {"schemer"})
    for telling in scheme.tellings:
        yield from _scope_faults(telling, telling.row.texts(), barred - ({"cover"} if telling.cover else set()))
    for trace in scheme.traces:
        yield from _scope_faults(trace, [trace.text], barred - {"here", *VIA_NAMES[trace.via]})
    for tell in scheme.tells:
        if slots(tell.text):
            yield SoloError("A tell cannot hold a mention or a table.", "Use plain words.", tell.row.where())
    for role in (role for roles in scheme.roles.values() for role in roles):
        yield from _scope_faults(role, role.row.texts(), barred - {role.key})
    for suspect in (suspect for suspects in scheme.suspects.values() for suspect in suspects):
        yield from _suspect_faults(suspect, barred - {suspect.key})
    for scene in scheme.scenes:
        yield from _scene_faults(scene, barred)


def _suspect_faults(suspect: SuspectPart, barred: set[str]) -> Iterator[SoloError]:
    in_scenes = {suspect.alibi: {"host"}, suspect.rumour: {"host"}}
    in_scenes |= {proof.text: VIA_NAMES[proof.via] for proof in suspect.proofs}
    for text in suspect.row.texts():
        yield from _scope_faults(suspect, [text], barred - {"here", *in_scenes[text]} if text in in_scenes else barred)


def _scene_faults(scene: ScenePart, barred: set[str]) -> Iterator[SoloError]:
    bound = {"host": scene.cast, "cover": scene.shape is Shape.UNDERCOVER}
    barred = barred - {"here", *scene.cast, *(name for name, value in bound.items() if value)}
    also = {proof.text: {proof.suspect} for proof in scene.proofs}
    also |= {cameo.text: {cameo.suspect} for cameo in scene.cameos}
    if twist := scene.twist_for(Shape.UNDERCOVER):
        also |= {twist.text: {"cover"}, twist.lead: {"cover"}}
    for text in scene.row.texts():
        yield from _scope_faults(scene, [text], barred - also.get(text, set()))
    if scene.slot is Slot.FINALE:
        yield from _scope_faults(scene, scene.leads, {"schemer", "host"})


def _scope_faults(part: Worded, texts: Iterable[str], barred: set[str]) -> Iterator[SoloError]:
    for text in texts:
        for name in sorted(named_in(text) & barred):
            mend = "Reword it. docs/schemes.md says who may be mentioned where."
            yield SoloError(f"{{{name}}} cannot be mentioned here.", mend, part.row.where(text))


def _grammar_faults(rows: Iterable[Row]) -> Iterator[SoloError]:
    """Text that would go wrong when someone's pronouns change, or the hero is told of by name."""
    for row in rows:
        local = row.fields.get("local", {})
        spoken = [*(row.fields.get(key) for key in SPOKEN_FIELDS), local.get("says")]
        for text in () if row.origin.key == "titles" else row.texts():
            if text not in spoken and (fixed := FIXED_PRONOUN.search(SPEECH.sub("", text))):
                mend = "Use a mention such as {hero.them} or {patron.their}, or put speech in “curly quotes”."
                yield SoloError(f"The pronoun '{fixed[0]}' cannot follow a change.", mend, row.where(text))
            for second in FIXED_SECOND_VERB.finditer(text):
                mend = f"Write {{:{second[1]}}}, or give it a subject of its own."
                yield SoloError(f"The second verb, '{second[1]}', will not agree.", mend, row.where(text))
            for bare in BARE_SUBJECT.finditer(text):
                word = bare[1].strip()
                if word not in {"and", *MODALS, *PAST_TENSES} and not re.search(r"[^e]ed$", word):
                    mend = "Put the verb inside, as in {hero:run} or {patron.they:run}; an object is {hero.them}."
                    yield SoloError(f"'{bare[0].strip()}' has no verb that agrees.", mend, row.where(text))


def _trial_faults(library: Library, rules: Ruleset, scheme: Scheme) -> Iterator[SoloError]:
    """Grow it every way that it can be asked for, and report the first that fails."""
    ways = product(shapes_of(library, scheme.id), Foundation, Length)
    for number, (shape, foundation, length) in enumerate(ways):
        wishes = Wishes(shape, foundation, length, scheme.id)
        for mystery in (True,) if shape is Shape.WITNESSES else (True, False):
            try:
                grow_adventure(library, rules, f"trial {number}", replace(wishes, mystery=mystery))
            except SoloError as error:
                yield error
                return
