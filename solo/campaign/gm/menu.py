"""The moves that an adventure offers. The menu is made from what the heroes can see, so it gives nothing away."""

import shlex
from collections.abc import Iterator

from solo.campaign.gm.case import Case
from solo.campaign.gm.efforts import can_slip_past, searchable
from solo.campaign.gm.going import can_confront
from solo.campaign.gm.talking import news_from
from solo.rules.game import Option
from solo.story.adventure.model import Role


def scene_options(case: Case) -> Iterator[Option]:
    """What there is to do here."""
    say = case.campaign.say
    if not case.is_resolved:
        for number, approach in enumerate(case.scene.approaches, 1):
            yield Option(
                say("approach", text=case.told(approach.text), skill=case.campaign.rules.check(approach.skill)),
                f"try {number}",
            )
    if can_slip_past(case):
        yield Option(say("slip-past"), "try --unseen")
    if case.is_pressed:
        return
    people = [person for person in case.present() if person.id not in case.progress.wronged]
    for person in people:
        has_news = bool(news_from(case, person))
        if has_news or person.id not in case.progress.talked:
            yield Option(
                say("talk-more" if has_news else "talk", person=case.name(person.id)),
                shlex.join(["talk", case.name(person.id)]),
            )
    if case.is_resolved and searchable(case):
        yield Option(say("search"), "search")
    telling = [number for number, piece in enumerate(case.found, 1) if not (piece.trait or piece.clears)]
    for person in people if telling else ():
        is_open = person in case.suspects() and person.role is not Role.FOE and person.id not in case.progress.verdicts
        if is_open and person.id in case.progress.talked and case.who_did_it.id not in case.progress.secrets:
            yield Option(
                say("put", number=telling[-1], person=case.name(person.id)),
                shlex.join(["talk", case.name(person.id), "--about", str(telling[-1])]),
            )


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
        is_known = case.who_did_it.id in progress.secrets
        for person in case.suspects() if case.adventure.mystery and not is_known else ():
            if person.id not in progress.wronged:
                yield Option(say("accuse", person=case.name(person.id)), shlex.join(["accuse", case.name(person.id)]))
        here = case.name(case.finale.place)
        if not is_known:
            yield Option(say("confront-blind" if case.adventure.mystery else "go", here=here), "confront")
        else:
            key = "confront" if case.finale.id in leads else "confront-early"
            yield Option(say(key, person=case.name(case.schemer.id), here=here), "confront")
    for scene in (case.scenes[id] for id in reversed(progress.visits) if id != case.scene.id):
        is_unfinished = scene.id not in progress.resolved or bool(case.unfound(scene))
        if is_unfinished or (scene.id == progress.previous and scene.place != case.scene.place):
            key = "go-back-unfinished" if is_unfinished else "go-back"
            yield Option(say(key, here=case.name(scene.place)), f"go {scene.id}")
