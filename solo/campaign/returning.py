"""Bringing back what is already in the story, and never what has been retired."""

from collections.abc import Sequence

from solo.campaign.draft import Draft
from solo.campaign.events import Sort
from solo.story.complications import Complication, KeyedComplication, draw_complication
from solo.story.setting import is_town_off
from solo.story.storyteller import Setting
from solo.tables.prose import Prose
from solo.tables.records import from_row
from solo.tables.table import Row

RETURN_CHANCE = 0.6
DURING_AN_ADVENTURE = 0.25


def someone_known(draft: Draft, sorts: Sequence[Sort] = (), chance: float = RETURN_CHANCE) -> str | None:
    """The id of an entry, which the teller can then mention. Those of an adventure under way are left to it."""
    busy = f"adventure-{draft.fact('counts', 'adventures')}/" if draft.is_on_adventure else "\0"
    ids = [id for id in draft.living(*sorts) if not id.startswith(busy)]
    if not ids or not draft.roller.chance(chance):
        return None
    id = draft.roller.pick(ids)
    draft.teller.referents[id] = draft.entry(id).referent
    return id


def return_row(draft: Draft, table: str, id: str | None, setting: Setting) -> Row:
    key = draft.entry(id).sort if id else "none"
    return draft.teller.draw(
        "returns.plain" if is_town_off(draft.library) else f"returns.{table}",
        [setting],
        lambda row: row.fields.get("key") == key,
    )


def returning(draft: Draft, table: str, id: str | None) -> Prose:
    return draft.teller.fill(return_row(draft, table, id, draft.setting), thing=id or ())


def complication(draft: Draft, setting: Setting) -> Complication:
    if (id := someone_known(draft, (), DURING_AN_ADVENTURE if draft.is_on_adventure else RETURN_CHANCE)) is None:
        return draw_complication(draft.teller.drawer, setting)
    part = from_row(KeyedComplication, return_row(draft, "complications", id, setting))
    return Complication(*(draft.teller.fill(part.row, text, thing=id) for text in (part.text, part.unchecked)))
