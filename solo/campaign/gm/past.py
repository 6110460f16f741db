"""What one adventure leaves to the next: people who are grateful or sore, loose ends, and what must not be repeated."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from solo.campaign.draft import Draft
from solo.campaign.events import Entry, Sort
from solo.campaign.gm.master import Master
from solo.campaign.returning import returning, someone_known
from solo.campaign.world import enter
from solo.rules.game import Boon
from solo.story.adventure.model import Ending, Role
from solo.tables.memory import Memory
from solo.tables.prose import introducing

T = TypeVar("T", bound=str)
# These turn up one to a quiet scene, in this order. After them, anything from the world may, by this chance.
ON_THE_WAY = ("thread", "rival", "friend")
CAMEO_CHANCE = 0.15


def _earlier(draft: Draft) -> list[dict[str, str]]:
    """The adventures that were played, to the end or not, latest first."""
    return [each for each in reversed((draft.fact("past") or {}).values()) if "ending" in each or "thread" in each]


def record(draft: Draft, **facts: str) -> None:
    """Of the latest adventure."""
    for key, value in facts.items():
        draft.put("past", str(draft.fact("counts", "adventures")), key, value=value)


def leave_loose(draft: Draft, name: str) -> None:
    record(draft, thread=enter(draft, Entry(name, sort=Sort.THREAD)))


def oldest_first(draft: Draft, key: str, options: Iterable[T]) -> list[T]:
    """Schemes or shapes: those that the campaign has not had, and then by how long ago it had them."""
    last_seen = {each.get(key): number for number, each in enumerate(draft.fact("past").values())}
    return sorted(draft.roller.shuffled(options), key=lambda option: last_seen.get(option, -1))


def memory_of(draft: Draft) -> Memory:
    """The rows used so far, by this command too, and the names of all who are in the story, wherever they came from."""
    recent = Memory({}, draft.memory.now)
    recent.adopt(draft.memory)
    words = {word for name in (*draft.hero_names.values(), *draft.entry_names.values()) for word in name.split()}
    for table in ("names.given", "names.family"):
        for row in (row for row in draft.library.table(table).rows if row.text in words):
            recent.remember(row)
    earlier = draft.memory.earlier
    tables = dict.fromkeys((*earlier, *recent.new))
    return Memory({table: {**recent.new.get(table, {}), **earlier.get(table, {})} for table in tables}, recent.now)


def returning_cast(draft: Draft) -> dict[str, str]:
    """A `friend` is one of the heroes' ties, the `ally` was last helped, and the `rival` is a schemer, still sore.

    The `thread` is the latest loose end, or else any. Failing someone helped, the friend is the ally.
    """
    living, earlier = draft.entries(), _earlier(draft)
    ties = {tie.name for hero in draft.party.values() for tie in hero.ties}
    friends = [id for id, entry in living.items() if entry.sort is Sort.PERSON and entry.name in ties]
    cast = {"friend": draft.roller.pick(friends)} if friends else {}
    if not earlier:
        return cast
    if threads := list(draft.entries(Sort.THREAD)):
        cast["thread"] = draft.roller.pick(threads)
    if friends:
        cast["ally"] = cast["friend"]
    for each in reversed(earlier):
        # A grudge lasts as long as the harm that went with it is left unmended.
        parts = {"ally": "patron", "thread": "thread"} | ({"rival": "schemer"} if each.get("thread") in living else {})
        cast |= {part: each[key] for part, key in parts.items() if each.get(key) in living}
    return cast


def tell_prologue(master: Master) -> None:
    draft, earlier = master.draft, _earlier(master.draft)
    passages = []
    for tale, part, key in (("recommended", "ally", "patron"), ("grudge", "rival", "schemer")):
        id = master.returning(part)
        if title := next((each["title"] for each in earlier if id and each.get(key) == id), None):
            passages.append(draft.tale(tale, person=id or "", thing=(f"“{title}”",)))
    if thread := master.returning("thread"):
        passages.append(draft.tale("loose-end", thing=thread))
    if earlier and (friend := master.returning("friend")):
        passages.append(draft.tale("send-off", person=friend))
    if passages:
        master.tell("telling", *map(introducing, passages))


def turn_up(master: Master) -> None:
    """In a quiet scene of a later adventure, the loose end stirs, the rival hinders, or the friend helps."""
    draft = master.draft
    if not _earlier(draft):
        return
    part = next((each for each in ON_THE_WAY if each not in master.progress.returned and master.returning(each)), None)
    if not (id := master.returning(part) if part else someone_known(draft, (), CAMEO_CHANCE)):
        return
    if part:
        master.update(returned=(*master.progress.returned, part))
    if part == "rival":
        master.update(hampered=True)
        master.tell("twist", introducing(draft.tale("rival-meddles", person=id)), mechanics=draft.say("hampered"))
    elif part == "friend":
        master.tell("twist", introducing(draft.tale("friend-helps", person=id)))
        master.reward(Boon(set_up=True), "")
    else:
        master.tell("twist", returning(draft, "scenes", id))


def remember(master: Master, ending: Ending) -> None:
    """A triumph also mends what an earlier adventure left undone. Anything less leaves a loose end and a grudge."""
    draft, title, thread = master.draft, master.told(master.adventure.title), master.returning("thread")
    if ending is Ending.TRIUMPH and thread and any(each.get("thread") == thread for each in _earlier(draft)):
        draft.put("world", thread, "retired", value=draft.say("mended"))
        master.tell("outcome", draft.tale("mended", thing=thread))
    record(draft, ending=ending.value)
    patron = next((person for person in master.adventure.cast if person.role is Role.PATRON), None)
    if patron and ending is not Ending.DEFEAT:
        record(draft, patron=master.ids[patron.id])
    if ending is not Ending.TRIUMPH:
        record(draft, schemer=master.ids[master.schemer.id])
        leave_loose(draft, draft.say("thread-unmended", text=title))
    for id in master.progress.met:
        entry = draft.entry(master.ids[id])
        note = draft.say("was-schemer" if id == master.schemer.id else "was-in", text=title)
        draft.put("world", master.ids[id], value=replace(entry, notes=(*entry.notes, note)))
