"""Words to spark an idea."""

from solo.errors import SoloError, suggest
from solo.frozen import frozen
from solo.story.setting import is_pointed, needed
from solo.story.storyteller import Storyteller
from solo.tables.library import Library
from solo.tables.prose import Prose


@frozen
class Spark:
    text: Prose
    subject: str


def subjects(library: Library) -> list[str]:
    return list(dict.fromkeys(str(row.fields.get("key")) for row in library.table("sparks.subjects").rows))


def spark(teller: Storyteller, subject: str | None) -> Spark:
    """Without a subject, the table's first."""
    known = subjects(teller.library)
    chosen = known[0] if subject is None else subject.casefold()
    if chosen not in known:
        raise SoloError(f"The muse has no subject '{subject}'.", suggest(chosen, known))
    if is_pointed(teller.library, "muse"):
        return Spark(needed(teller.drawer, "muse"), chosen)
    return Spark(
        teller.fill(teller.draw("sparks.subjects", only=lambda row: str(row.fields.get("key")) == chosen)), chosen
    )
