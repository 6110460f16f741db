"""What a generator's result could be kept in the world as."""

import re
from collections.abc import Iterator
from dataclasses import replace

from solo.campaign.draft import Draft
from solo.campaign.events import Entry, Sort, name_of
from solo.campaign.lines import Data
from solo.tables.english import IT
from solo.tables.prose import HERO

# What a whole result is kept as, besides the people and places in it, and the parts of it that become notes.
KEPT_AS = {"item": Sort.THING, "loot": Sort.THING, "name": Sort.PERSON, "job": Sort.THREAD, "complication": Sort.THREAD}
NOTED = ("text", "manner", "want", "secret", "weakness", "feature", "catch", "unchecked")
LONGEST_NAME = 120


def offer_to_keep(draft: Draft, generator: str, view: Data) -> None:
    notes = tuple(
        draft.say(f"note-{key}", text=view[key]) for key in NOTED if isinstance(view.get(key), str) and view[key]
    )
    offered = list(_mentioned(draft, view, notes))
    if sort := KEPT_AS.get(generator):
        name = (view.get("item") or view).get("name") or _shortened(
            view.get("task") or view.get("oddity") or view["text"]
        )
        if sort is Sort.THING and name[:1].islower() and not re.match(r"(the|an?) ", name):
            # It will be mentioned in the middle of sentences.
            name = f"the {name}"
        they = view.get("pronouns", "").partition("/")[0]
        entry = Entry(name, they if they in ("she", "he") else "", sort=sort, notes=() if they else notes)
        offered.append((f"{draft.teller.prefix}-0", entry))
    if offered:
        draft.put("keepable", value=offered)


def _mentioned(draft: Draft, view: Data, notes: tuple[str, ...]) -> Iterator[tuple[str, Entry]]:
    """Its people and places, under the ids by which its text mentions them, so that a new name reaches back."""
    faces = {
        face["name"]: face["text"] for face in (*view.get("people", ()), view.get("keeper"), view.get("patron")) if face
    }
    faces[view.get("place")] = view.get("description")
    for id, referent in draft.teller.referents.items():
        if id == HERO or draft.fact("world", id):
            continue
        is_subject = referent.name == view.get("name")
        own = notes if is_subject else (faces[referent.name],) if faces.get(referent.name) else ()
        entry = Entry(**vars(name_of(referent)), sort=Sort.PLACE, notes=own)
        if referent.pronouns != IT or (is_subject and "pronouns" in view):
            entry = replace(entry, sort=Sort.PERSON, pronouns=referent.pronouns.spelled)
        yield id, entry


def _shortened(text: str) -> str:
    """Its first sentence, or as much of that as makes a name."""
    text = re.split(r"(?<=[a-z]{3}\.) ", text)[0]
    return text.rstrip(".") if len(text) <= LONGEST_NAME else text[:LONGEST_NAME].rpartition(" ")[0].rstrip(",.") + "…"
