"""An adventure's `source`: all that is needed to show, edit or play it without the tables that made it."""

from collections.abc import Iterator
from typing import Any

from solo.errors import SoloError
from solo.story.adventure.model import Adventure, Ending, Role
from solo.tables.prose import HERO
from solo.tables.records import decode, encode

FORMAT = "solo-adventure"
VERSION = 1
SOURCE_VERSION = 1
FEWEST_SCENES = 2
DAMAGED = "Restore it from a copy, or make it again from its seed."


def source_of(adventure: Adventure) -> dict[str, Any]:
    return {"version": SOURCE_VERSION, "adventure": encode(adventure)}


def restore(saved: Any) -> Adventure:
    """From the whole JSON object that `solo adventure --json` wrote."""
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise SoloError("It is not a saved adventure.", "Save one with `solo adventure -o FILE.json`.")
    source = saved.get("source")
    versions = (saved.get("version"), source.get("version") if isinstance(source, dict) else None)
    if not isinstance(source, dict) or not all(isinstance(version, int) for version in versions):
        raise SoloError("Its `version` or its `source` is missing.", DAMAGED)
    if saved["version"] > VERSION or source["version"] > SOURCE_VERSION:
        raise SoloError("It was saved by a newer solo.", "Upgrade solo to open it.")
    try:
        adventure = decode(Adventure, source.get("adventure"))
    except SoloError as error:
        raise SoloError(f"Its `source` is damaged: {error.what}", DAMAGED) from None
    if fault := next(_faults(adventure, source["adventure"]), None):
        raise SoloError(f"Its `source` is damaged: {fault}.", DAMAGED)
    return adventure


def _faults(adventure: Adventure, data: Any) -> Iterator[str]:
    if len(adventure.scenes) < FEWEST_SCENES or set(adventure.endings) != set(Ending):
        yield "scenes or endings are missing"
    if sum(person.role is Role.SCHEMER for person in adventure.cast) != 1:
        yield "it does not have exactly one schemer"
    scenes, links, evidence, mystery = adventure.scenes, adventure.links, adventure.evidence, adventure.mystery
    people = [person.id for person in adventure.cast]
    references: list[tuple[list[str], list[str | None]]] = [
        ([HERO, *(thing.id for thing in adventure.named)], [*_mentioned(data), *adventure.bindings.values()]),
        (people, [who for scene in scenes for who in (*scene.cast, scene.against)]),
        (people, [*(piece.clears for piece in evidence), *((mystery.culprit, *mystery.suspects) if mystery else ())]),
        ([*people, *(item.id for item in adventure.items)], [end for link in links for end in (link.from_, link.to)]),
        ([place.id for place in adventure.places], [*(s.place for s in scenes), *(link.place for link in links)]),
        (
            [scene.id for scene in scenes],
            [*(lead.to for s in scenes for lead in s.leads), *(e.scene for e in evidence)],
        ),
        ([secret.id for secret in adventure.secrets], [piece.secret for piece in evidence]),
        ([piece.id for piece in evidence], [id for s in scenes for approach in s.approaches for id in approach.yields]),
    ]
    for known, used in references:
        yield from (f"it refers to {id}, which is not there" for id in used if id is not None and id not in known)


def _mentioned(data: Any) -> Iterator[str]:
    if isinstance(data, dict) and isinstance(data.get("who"), str):
        yield data["who"]
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _mentioned(part)
