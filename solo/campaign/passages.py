"""The story as it now stands: every event that is not undone, with the writer's corrections and chapters."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from solo.campaign.campaign import Campaign
from solo.campaign.draft import Draft
from solo.campaign.events import Event, Name
from solo.campaign.journal import Journal
from solo.campaign.lines import Data, Kind
from solo.errors import SoloError
from solo.story.adventure.model import Adventure
from solo.tables.prose import Prose, joined
from solo.tables.records import decode

Watch = Callable[[Iterable[Data], int], Iterable[Data]]


@dataclass(frozen=True, slots=True)
class Passage:
    """`number` is for the player to name it by, and is given only where there is story. `key` is for the journal.

    `is_own` says that the player wrote it. `world` is what it changed there.
    """

    key: str
    number: int | None
    session: int
    scene: int
    at: str
    command: str
    event: Event
    is_own: bool
    world: Data


def passages(
    campaign: Campaign, journal: Journal, *, spoilers: bool = False, watch: Watch | None = None
) -> Iterator[Passage]:
    """With `spoilers`, an adventure that has not ended is followed by its truth. No table is read."""
    revisions, chapters = campaign.fact("revisions") or {}, campaign.fact("chapters") or {}
    standing = set(journal.history().standing)
    lines: Iterable[Data] = journal.lines(standing)
    number = session = scene = 0
    source: Data | None = None
    for line in watch(lines, len(standing)) if watch else lines:
        for index, stored in enumerate(line["events"]):
            key, changes = f"{line['id']}.{index}", stored.get("changes") or {}
            event = decode(Event, {name: part for name, part in stored.items() if name != "changes"})
            session, scene = session + (event.kind == "session"), scene + (event.kind == "scene")
            number += bool(event.story)
            is_own = event.kind == "prose" or (event.kind == "speech" and line["kind"] == Kind.NOTE)
            here = Passage(
                key,
                number if event.story else None,
                session,
                scene,
                str(line.get("at", "")),
                line["command"],
                event,
                is_own,
                changes.get("world") or {},
            )
            if key in chapters:
                yield replace(here, number=None, event=Event("chapter", (chapters[key],)), is_own=False, world={})
            if key in revisions:
                here = replace(
                    here, event=replace(event, story=(revisions[key],) if revisions[key] else ()), is_own=True
                )
            yield here
            source = (changes.get("adventure") or {}).get("story") or source
            if (
                spoilers
                and source
                and event.kind == "adventure"
                and not campaign.fact("past", str(event.data.get("number")), "ending")
            ):
                yield replace(here, number=None, event=_truth(decode(Adventure, source)), is_own=False, world={})


def _truth(adventure: Adventure) -> Event:
    names = {
        id: Name(each.name, each.pronouns.spelled if each.trade else "", each.trade, each.at)
        for id, each in adventure.referents().items()
        if each.pronouns.they != "you"
    }
    story: Prose = joined([adventure.truth, *(secret.text for secret in adventure.secrets)])
    return Event("truth", story, hidden=True, names=names)


def passage_numbered(campaign: Campaign, journal: Journal, number: int | None) -> Passage:
    """With no number, the last that the player wrote."""
    found = None
    for passage in passages(campaign, journal):
        if passage.number and (passage.number == number or (number is None and passage.is_own and passage.event.story)):
            found = passage
    if found is None:
        what = f"There is no passage {number}." if number else "You have written nothing yet."
        raise SoloError(what, "`solo log` shows each passage with its number.")
    return found


def revise(draft: Draft, passage: Passage, text: str) -> None:
    """No text strikes it out. What the passage did to the game stands."""
    if not text and not passage.event.story:
        raise SoloError(f"Passage {passage.number} is struck out already.", "`solo revise` can give it new words.")
    draft.put("revisions", passage.key, value=text)
    draft.log("revision", data={"passage": passage.number})


def mark_chapter(draft: Draft, title: str, before: Passage | None) -> None:
    if before:
        draft.put("chapters", before.key, value=title)
        draft.log("revision", data={"passage": before.number})
    else:
        draft.log("chapter", (title,))
