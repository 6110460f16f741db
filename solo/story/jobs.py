"""Who is hiring, for what, the pay and the catch."""

from solo.errors import SoloError
from solo.frozen import frozen, frozen_by_keyword
from solo.rules.ruleset import Worth
from solo.story.npcs import Face, make_face
from solo.story.people import Age
from solo.story.storyteller import Storyteller
from solo.tables.prose import Mention, Phrase, Prose
from solo.tables.records import Worded, from_row


@frozen_by_keyword
class Offer(Worded):
    trade: str
    age: Age
    catch: str
    deadline: str
    impact: int


@frozen
class Job:
    text: Prose
    patron: Face
    task: Prose
    deadline: Phrase
    pay: Worth
    catch: Prose


def make_job(teller: Storyteller, impact: int | None) -> Job:
    """The more that is paid, the more that is asked."""
    rows = teller.library.table("jobs.offers").rows
    paying = [row for row in rows if impact in (None, row.fields.get("impact"))]
    if not paying:
        known = ", ".join(sorted({str(row.fields.get("impact")) for row in rows}))
        raise SoloError(f"No job pays impact {impact}.", f"Use one of: {known}.")
    offer = from_row(Offer, teller.drawer.fresh(paying))
    patron = make_face(teller, offer.trade, offer.age)
    task, deadline, catch = (
        teller.fill(offer.row, text, patron=patron._id) for text in (offer.text, offer.deadline, offer.catch)
    )
    return Job(
        _first_line(teller, patron, task),
        patron,
        task,
        deadline,
        teller.rules.worth(offer.impact),
        catch,
    )


def _first_line(teller: Storyteller, patron: Face, task: Prose) -> Prose:
    """If the task opens with the patron as its subject, they are introduced right there, and not named twice."""
    match task:
        case (first, str(words), *rest) if first == Mention(patron._id) and words.startswith(" "):
            return teller.line("job-in-one", patron=patron._id, offer=(words.lstrip(), *rest))
    return teller.line("job", patron=patron._id, offer=task)
