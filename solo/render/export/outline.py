"""Passages as the templates see them, and sorted into sessions, scenes and chapters."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from solo.campaign.campaign import Campaign, mentioned
from solo.campaign.events import Sort
from solo.campaign.passages import Passage
from solo.render.campaign import entry_view
from solo.render.export.voice import Voice
from solo.render.results import View
from solo.tables.records import encode

# What a sheet holds that is told elsewhere, or is only the program's own bookkeeping.
NOT_LISTED = ("name", "pronouns", "description", "background", "ties", "threads", "advances")


@dataclass(frozen=True)
class Chapter:
    number: int
    title: str
    passages: list[Passage]


def chapters(passages: Sequence[Passage], voice: Voice) -> list[Chapter]:
    """Where the writer has marked none, each adventure begins one, and so does each session outside an adventure."""
    is_marked = any(each.event.kind == "chapter" and each.event.story for each in passages)
    found: list[tuple[str, list[Passage]]] = [("", [])]
    in_adventure = False
    for passage in passages:
        kind, (title, held) = passage.event.kind, found[-1]
        in_adventure = kind == "adventure" or (in_adventure and kind != "ending")
        opens = (
            kind == "chapter" and passage.event.story
            if is_marked
            else kind == "adventure" or (kind == "session" and not in_adventure)
        )
        if opens:
            new = voice.told(passage.event.story, passage.event.names)
            is_bare = not title and not any(each.event.story and each.event.kind != "hero" for each in held)
            found[len(found) - is_bare :] = [(new, held if is_bare else [])]
        found[-1][1].append(passage)
    kept = [(title, held) for title, held in found if any(each.event.story for each in held)] or found[:1]
    return [Chapter(number, title, held) for number, (title, held) in enumerate(kept, 1)]


def passage_view(passage: Passage, voice: Voice) -> View:
    event = passage.event
    return {
        "number": passage.number,
        "kind": event.kind,
        "text": voice.told(event.story, event.names),
        "own": passage.is_own,
        "speaker": voice.speaker(event),
        "mechanics": _compact(event.mechanics) if event.kind not in ("session", "adventure") else [],
        "data": event.data,
    }


def _compact(mechanics: str) -> list[str]:
    """A line for each roll and change. One that only introduces the next is joined to it."""
    lines: list[str] = []
    for line in filter(None, (_line(each) for each in mechanics.splitlines())):
        if lines and lines[-1].endswith(":"):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return lines


def _line(text: str) -> str:
    """A label that a gap set apart gets a colon."""
    return " ".join(re.sub(r"^(\w+(?: \w+){0,2})  +", r"\1: ", text.strip()).split()).removeprefix("- ")


def sessions(passages: Iterable[Passage], view: Callable[[Passage], View]) -> Iterator[View]:
    """A scene that runs on into the next session is there again, with no title."""
    for number, in_session in groupby(passages, key=lambda passage: passage.session):
        held, scenes = list(in_session), []
        for scene, in_scene in groupby(held, key=lambda passage: passage.scene):
            views = list(map(view, in_scene))
            title = next((each["text"] for each in views if each["kind"] == "scene"), "")
            if shown := [each for each in views if each["text"] or each["mechanics"] or each.get("notation")]:
                scenes.append({"number": scene, "title": title, "passages": shown})
        yield {"number": number, "date": held[0].at[:10], "scenes": scenes}


def cast(passages: Iterable[Passage], voice: Voice) -> list[View]:
    """The people of the world who come into these passages, in the order that they do."""
    ids = dict.fromkeys(
        id for each in passages for id in (*each.world, *mentioned(each.event.story), each.event.speaker)
    )
    return [
        entry_view(id, entry)
        for id in ids
        if (entry := voice.entries.get(id)) and entry.sort is Sort.PERSON and entry.retired != "declined"
    ]


def sheets(campaign: Campaign) -> list[View]:
    """As the journal holds them, which takes no rulebook's tables."""
    stored = [encode(campaign.fact("party", id)) for id in campaign.hero_names]
    return [
        {
            "name": sheet["name"],
            "description": sheet.get("description", ""),
            "background": sheet.get("background", []),
            "lines": [
                {"label": key.replace("_", " "), "value": value}
                for key in sheet
                if key not in NOT_LISTED and (value := _worded(sheet[key]))
            ],
        }
        for sheet in stored
    ]


def _worded(value: object) -> str:
    if isinstance(value, dict):
        return str(
            value.get("name") or value.get("text") or ", ".join(f"{key} {_worded(part)}" for key, part in value.items())
        )
    if isinstance(value, list):
        return "; ".join(map(_worded, value))
    return "yes" if value is True else "no" if value is False else str(value)
