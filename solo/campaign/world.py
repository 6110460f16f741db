"""The world that the player keeps: people, places, things, factions, threads and clocks."""

from dataclasses import replace

from solo.campaign.campaign import called
from solo.campaign.draft import Draft
from solo.campaign.events import Entry, Name, Sort
from solo.errors import SoloError
from solo.tables.english import Pronouns
from solo.tables.prose import Prose
from solo.tables.records import decode

USUAL_SEGMENTS = 6


def enter(draft: Draft, entry: Entry, id: str | None = None) -> str:
    id = id or draft.next_id("entry", "entries")
    draft.put("world", id, value=entry)
    return id


def add(draft: Draft, entry: Entry, id: str | None = None) -> None:
    _check_name(draft, entry.name)
    if (entry.pronouns and entry.sort is not Sort.PERSON) or (entry.segments and entry.sort is not Sort.CLOCK):
        raise SoloError("Only a person has pronouns, and only a clock has segments.", "Leave that option out.")
    pronouns = entry.pronouns or ("they" if entry.sort is Sort.PERSON else "")
    segments = entry.segments or (USUAL_SEGMENTS if entry.sort is Sort.CLOCK else 0)
    id = enter(draft, replace(entry, pronouns=pronouns, segments=segments), id)
    draft.log("world", mechanics=draft.say("added", sort=entry.sort, thing=entry.name), data={"entry": id})


def keepable(draft: Draft) -> dict[str, Entry]:
    return {id: decode(Entry, data) for id, data in draft.fact("keepable") or () if not draft.fact("world", id)}


def keep(draft: Draft, word: str | None, sort: Sort | None, name: str | None) -> None:
    """Everything in the last result, or the part of it with this name."""
    if not (offered := keepable(draft)):
        raise SoloError(
            "There is nothing new to keep.", "Use a generator such as `solo npc` first, or `solo world add`."
        )
    ids = (
        [called(word, {id: each.name for id, each in offered.items()}, "part of the last result")]
        if word
        else list(offered)
    )
    if (sort or name) and ids[1:]:
        raise SoloError(
            "The last result has several things to keep.",
            f"Name one of: {', '.join(each.name for each in offered.values())}.",
        )
    taken = {each.casefold() for each in draft.entry_names.values()}
    for id in [id for id in ids if offered[id].name.casefold() not in taken] or ids:
        entry = replace(offered[id], sort=sort or offered[id].sort, name=name or offered[id].name)
        add(draft, entry if entry.sort is Sort.PERSON else replace(entry, pronouns=""), id)


def find(draft: Draft, word: str) -> tuple[str, Entry]:
    id = called(word, draft.entry_names, "entry of the world")
    return id, draft.entry(id)


def annotate(draft: Draft, word: str, text: str) -> None:
    id, entry = find(draft, word)
    _change(draft, id, replace(entry, notes=(*entry.notes, text)), "noted", text=text)


def rename(draft: Draft, word: str, name: str | None, pronouns: Pronouns | None) -> None:
    """Everything already told follows, since it mentions them by id."""
    id, entry = find(draft, word)
    if pronouns and entry.sort is not Sort.PERSON:
        raise SoloError(f"{entry.name} is a {entry.sort}, and has no pronouns.", "Leave out --pronouns.")
    _check_name(draft, name or entry.name, but=id)
    changed = replace(entry, name=name or entry.name, pronouns=pronouns.spelled if pronouns else entry.pronouns)
    _change(draft, id, changed, "renamed", old=entry.name, text=changed.name + (f" ({pronouns})" if pronouns else ""))


def retire(draft: Draft, word: str, why: str | None) -> None:
    id, entry = find(draft, word)
    reason = why or ("closed" if entry.sort in (Sort.THREAD, Sort.CLOCK) else "gone")
    _change(draft, id, replace(entry, retired=reason), "retired", text=reason)


def restore(draft: Draft, word: str) -> None:
    id, entry = find(draft, word)
    if not entry.retired:
        raise SoloError(f"{entry.name} is still in the story.", "Only what has been retired can be restored.")
    _change(draft, id, replace(entry, retired="", filled=min(entry.filled, max(0, entry.segments - 1))), "restored")


def tick(draft: Draft, word: str, segments: int) -> None:
    """A clock that fills has struck, and is retired."""
    clocks = draft.entries(Sort.CLOCK)
    id = called(word, {id: each.name for id, each in clocks.items()}, "running clock")
    filled, size = max(0, min(clocks[id].filled + segments, clocks[id].segments)), clocks[id].segments
    changed = replace(clocks[id], filled=filled, retired="struck" * (filled == size))
    _change(draft, id, changed, "struck" if changed.retired else "ticked", number=filled, most=size)


def _change(draft: Draft, id: str, entry: Entry, line: str, **words: object) -> None:
    draft.put("world", id, value=entry)
    draft.log("world", mechanics=draft.say(line, thing=entry.name, **words), data={"entry": id})


def _check_name(draft: Draft, name: str, but: str = "") -> None:
    if name.casefold() in (each.casefold() for id, each in draft.entry_names.items() if id != but):
        raise SoloError(f"The world has a '{name}' already.", "Give this one another name, or add a note to that one.")


def write(draft: Draft, text: str, speaker: str | None, *, private: bool) -> None:
    """The player's own words. A speaker whom the story does not know goes by the name that was given."""
    story: Prose = (text,)
    if speaker is None:
        draft.log("prose", story, private=private)
        return
    people = draft.living(Sort.PERSON) | draft.hero_names
    fitting = [id for id, name in people.items() if f" {speaker.casefold()} " in f" {name.casefold()} "]
    if speaker and not fitting:
        draft.log("speech", story, speaker="speaker", names={"speaker": Name(speaker, "they")}, private=private)
    else:
        draft.log(
            "speech", story, speaker=called(speaker, people, "speaker") if speaker else draft.hero_id(), private=private
        )
