"""What the heroes know of an adventure, and what only its GM does."""

from solo.campaign.gm.case import Case
from solo.render.adventure import adventure_variables
from solo.render.results import View
from solo.story.adventure.model import Person, Role, Scene
from solo.tables.prose import joined


def casebook(case: Case) -> View:
    """It states facts, and leaves the reasoning to the player."""
    progress, adventure, leads = case.progress, case.adventure, case.leads()
    return {
        "title": case.told(adventure.title),
        "hook": case.told(adventure.hook) if progress.hooked else None,
        "people": [_person(case, case.people[id]) for id in progress.met],
        "evidence": [
            {
                "id": piece.id,
                "number": number,
                "text": case.told(piece.text),
                "place": case.name(case.found_at(piece)),
            }
            for number, piece in enumerate(case.found, 1)
        ],
        "secrets": [case.told(secret.text) for secret in adventure.secrets if secret.id in progress.secrets],
        "understood": case.understands,
        "omens": [case.told(omen) for omen in adventure.omens[: progress.omens]],
        "leads": [{"place": case.name(case.scenes[id].place), "text": case.told(text)} for id, text in leads.items()],
        "sightings": [
            {"who": case.name(id) if id else None, "place": case.name(case.scenes[scene].place)}
            for id, scene in progress.sightings.items()
            if scene not in progress.visits
        ],
        "stashes": [case.name(case.scenes[stash.scene].place) for stash in progress.stashes],
        "map": [_stop(case, case.scenes[id]) for id in progress.visits],
    }


def _person(case: Case, person: Person) -> View:
    progress, mystery = case.progress, case.adventure.mystery
    is_suspect, has_talked = bool(mystery and person.id in mystery.suspects), person.id in progress.talked
    verdict = _verdict(case, person)
    return {
        "name": case.name(person.id),
        "trade": person.trade,
        "look": case.told(person.look),
        "traits": list(person.traits),
        "suspect": is_suspect,
        "want": case.told(person.want, as_phrase=True)
        if has_talked and (person.role is not Role.FOE or case.understands)
        else None,
        "claim": case.told(person.claim) if is_suspect and has_talked else None,
        # A motive would give the secrets away.
        "motive": case.told(person.motive) if (is_suspect or verdict == "guilty") and case.understands else None,
        "verdict": verdict,
    }


def _verdict(case: Case, person: Person) -> str | None:
    if person is case.schemer and case.who_did_it.id in case.progress.secrets:
        return "guilty"
    return "cleared" if person.id in case.progress.wronged else case.progress.verdicts.get(person.id)


def _stop(case: Case, scene: Scene) -> View:
    is_resolved = scene.id in case.progress.resolved
    return {
        "title": case.told(scene.title),
        "place": case.name(scene.place),
        "here": scene is case.scene,
        "finished": is_resolved and not case.unfound(scene),
        "to": [
            {"place": case.name(case.scenes[lead.to].place), "seen": lead.to in case.progress.visits}
            for lead in scene.leads
            if is_resolved
        ],
    }


def gm_variables(case: Case, part: Scene | Person) -> View:
    """One scene or person, with everything about them."""
    referents = {id: case.campaign.referent(known, case.names) for id, known in case.ids.items()}
    variables = adventure_variables(case.adventure, referents)
    found = {"found": [*case.progress.evidence, *case.progress.secrets], "omens": case.progress.omens}
    cast = case.adventure.cast
    people = {
        "looks": {person.id: case.told(joined([person.look, person.manner])) for person in cast},
        "abouts": {person.id: case.told(person.about) for person in cast},
        "knows": {person.id: person.knows for person in cast},
    }
    return variables | found | people | {"part": variables["by_id"][part.id], "is_scene": isinstance(part, Scene)}
