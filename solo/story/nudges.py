"""How someone gets a stalled story moving."""

from solo.frozen import frozen, frozen_by_keyword
from solo.story.names import short_name
from solo.story.npcs import Fixed, make_name
from solo.story.storyteller import Storyteller
from solo.tables.english import THEY, Pronouns
from solo.tables.prose import Prose, Referent, introducing
from solo.tables.records import Worded, from_row


@frozen_by_keyword
class NudgePart(Worded):
    opens: str = ""


@frozen
class Nudge:
    """`opens` is the move that the hero now has."""

    text: Prose
    name: str
    pronouns: Pronouns
    flashback: bool
    opens: Prose


def make_nudge(
    teller: Storyteller, who: str | None, pronouns: Pronouns | None, flashback: bool | None, id: str | None = None
) -> Nudge:
    """Someone whom the user names is `they` unless the user also gives pronouns: a guess could be wrong.

    `id` is that of someone whom the teller knows already.
    """
    if id is None:
        new = make_name(teller, Fixed(name=who, pronouns=pronouns or (THEY if who else None)))
        id = teller.enter(Referent(new.name, short_name(new.name), new.pronouns))
    named = teller.referents[id]
    tables = {
        earlier: teller.library.table(f"nudges.{name}").rows for earlier, name in ((False, "now"), (True, "flashback"))
    }
    row = teller.drawer.fresh([row for earlier, rows in tables.items() if flashback in (None, earlier) for row in rows])
    opens = teller.fill(row, from_row(NudgePart, row).opens, person=id)
    return Nudge(introducing(teller.fill(row, person=id)), named.name, named.pronouns, row in tables[True], opens)
