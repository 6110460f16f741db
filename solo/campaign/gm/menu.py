"""The moves that an adventure offers. The menu is made from what the heroes can see, so it gives nothing away."""

import shlex
from collections.abc import Iterator

from solo.campaign.gm.case import Case
from solo.campaign.gm.efforts import can_slip_past, searchable
from solo.campaign.gm.going import can_confront
from solo.campaign.gm.talking import COAXING, is_exposed, news_from, would_deny
from solo.rules.game import Option
from solo.rules.vocabulary import Skill
from solo.story.adventure.model import Person

# Of all the evidence, the finale's menu offers the latest about so many secrets.
OFFERED_PROOFS = 3


def scene_options(case: Case) -> Iterator[Option]:
    """What there is to do here."""
    say = case.campaign.say
    if not case.is_resolved:
        for number, approach in enumerate(case.scene.approaches, 1):
            label = say("approach", text=case.told(approach.text), skill=case.campaign.rules.check(approach.skill))
            yield _rolled(case, label, ["try", str(number)], approach.skill)
    if can_slip_past(case):
        yield Option(say("slip-past"), "try --unseen")
    if case.is_at_finale and not case.progress.has_shown_proof:
        yield from _proofs(case)
    if case.is_pressed:
        return
    for person in case.present():
        if person.id not in case.progress.wronged:
            yield from _words_with(case, person)
    if case.is_resolved and searchable(case):
        yield _rolled(case, say("search"), ["search"], Skill.PERCEPTION)


def _rolled(case: Case, label: str, words: list[str], *skills: Skill) -> Option:
    """In a party, it is offered to the hero who is best at it."""
    names = case.campaign.hero_names
    if len(names) == 1:
        return Option(label, shlex.join(words))
    name = names[case.best_at(*skills)]
    return Option(case.campaign.say("by-hero", person=name, text=label), shlex.join([*words, "--hero", name]))


def _words_with(case: Case, person: Person) -> Iterator[Option]:
    say, progress, name = case.campaign.say, case.progress, case.name(person.id)
    if is_exposed(case, person) and not progress.cornered:
        yield Option(say("talk-exposed", person=name), shlex.join(["talk", name]))
    elif news_from(case, person):
        yield _rolled(case, say("talk-more", person=name), ["talk", name], *COAXING)
    elif person.id not in progress.talked and not is_exposed(case, person):
        yield Option(say("talk", person=name), shlex.join(["talk", name]))
    elif person.id not in progress.verdicts and not case.knows_who:
        numbers = [n for n, piece in enumerate(case.found, 1) if would_deny(case, person, piece) and not piece.clears]
        for number in numbers[-1:]:
            label = say("put", number=number, person=name)
            yield _rolled(case, label, ["talk", name, "--about", str(number)], Skill.INTUITION)


def _proofs(case: Case) -> Iterator[Option]:
    """If any evidence points at the schemer, one such piece is among these."""
    name, numbered = case.name(case.schemer.id), list(enumerate(case.found, 1))
    latest = {piece.secret: n for n, piece in sorted(numbered, key=lambda each: case.incriminates(each[1]))}
    kept = sorted(latest, key=lambda secret: secret != case.who_did_it.id)[:OFFERED_PROOFS]
    for number in sorted(latest[secret] for secret in kept):
        label = case.campaign.say("proof", person=name, text=case.told(case.found[number - 1].text))
        yield Option(label, shlex.join(["talk", name, "--about", str(number)]))


def onward_options(case: Case) -> Iterator[Option]:
    """Leads, the way back to anything left undone, and the ways to the finale."""
    say, progress = case.campaign.say, case.progress
    if case.is_pressed:
        return
    leads = case.leads()
    for scene in (case.scenes[id] for id in leads if id != case.finale.id):
        key = "go-on" if scene.place == case.scene.place else "go"
        yield Option(say(key, here=case.name(scene.place)), f"go {scene.id}")
    if can_confront(case):
        is_known = case.knows_who
        for person in case.suspects() if case.adventure.mystery and not is_known else ():
            if person.id not in progress.wronged:
                yield Option(say("accuse", person=case.name(person.id)), shlex.join(["accuse", case.name(person.id)]))
        here = case.name(case.finale.place)
        if not is_known:
            yield Option(say("confront-blind" if case.adventure.mystery else "go", here=here), "confront")
        else:
            key = "confront" if case.finale.id in leads else "confront-early"
            yield Option(say(key, person=case.name(case.schemer.id), here=here), "confront")
    offered = {case.scene.place, *(case.scenes[id].place for id in leads if id != case.finale.id)}
    for scene in (case.scenes[id] for id in reversed(progress.visits) if id != case.scene.id):
        is_unfinished = scene.id not in progress.resolved or bool(case.unfound(scene))
        if is_unfinished or (scene.id == progress.previous and scene.place not in offered):
            key = "go-back-unfinished" if is_unfinished else "go-back"
            where = f"“{case.told(scene.title)}”" if scene.place in offered else case.name(scene.place)
            offered.add(scene.place)
            yield Option(say(key, here=where), f"go {scene.id}")
