"""A campaign's events and its standing, as other programs and the templates see them."""

from collections.abc import Iterable

from solo.campaign import moves
from solo.campaign.campaign import Campaign
from solo.campaign.events import Entry, Event, Sort
from solo.campaign.gm.case import Case
from solo.render.results import View


def event_view(campaign: Campaign, event: Event) -> View:
    """Told with everyone's present names."""
    return {
        "kind": event.kind,
        "story": campaign.told(event.story, event.names),
        "mechanics": event.mechanics,
        "speaker": _speaker(campaign, event),
        "hidden": event.hidden,
        "private": event.private,
        "data": event.data,
    }


def _speaker(campaign: Campaign, event: Event) -> str | None:
    if not event.speaker:
        return None
    return campaign.hero_names.get(event.speaker) or campaign.referent(event.speaker, event.names).name


def event_views(campaign: Campaign, events: Iterable[Event]) -> list[View]:
    return [event_view(campaign, event) for event in events if event.story or event.mechanics]


def reply(campaign: Campaign, text: str, result: View | None = None) -> View:
    """The object that `solo play --json` writes for each line."""
    progress = campaign.progress
    return {
        "text": text.strip("\n"),
        "options": [vars(option) for option in moves.options(campaign)],
        **({} if result is None else {"result": result}),
        "scene": progress.get("scene"),
        "known": {"evidence": progress.get("evidence", []), "secrets": progress.get("secrets", [])},
        "ending": progress.get("ending"),
    }


def entry_view(id: str, entry: Entry) -> View:
    return {
        "id": id,
        "kind": entry.sort.value,
        "name": entry.name,
        "pronouns": str(entry.referent.pronouns) if entry.pronouns else None,
        "trade": entry.trade or None,
        "notes": list(entry.notes),
        "retired": entry.retired or None,
        "segments": entry.segments or None,
        "filled": entry.filled if entry.segments else None,
    }


def standing(campaign: Campaign) -> View:
    """Where things stand, with nothing in it that the heroes do not know."""
    game, benefit, number = campaign.game, campaign.benefit, str(campaign.fact("counts", "adventures"))
    progress = campaign.progress
    case = Case(campaign) if progress else None
    return {
        "session": campaign.sessions or 1,
        "heroes": [
            {"name": hero.name, "status": game.status(hero), "numbers": game.numbers(hero)}
            for hero in campaign.party.values()
        ],
        "markers": campaign.markers,
        "benefit": benefit.text if benefit else None,
        "adventure": {
            "title": campaign.fact("past", number, "title"),
            "hook": case.told(case.adventure.hook) if case.progress.hooked else None,
            "paused": bool(progress.get("paused")),
            "omens": progress.get("omens", 0),
            "ending": progress.get("ending"),
        }
        if case
        else None,
        "open": [entry_view(id, entry) for id, entry in campaign.entries(Sort.THREAD, Sort.CLOCK).items()],
    }


def status_line(campaign: Campaign) -> str:
    heroes = [f"{hero.name.split()[0]}: {campaign.game.status(hero)}" for hero in campaign.party.values()]
    return ("\n" if heroes[1:] else " · ").join([*heroes, campaign.say("markers", number=campaign.markers)])
