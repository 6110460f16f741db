"""Undo and redo, which are lines of the journal like any other."""

from solo.campaign.journal import Journal
from solo.campaign.lines import Kind, new_line
from solo.errors import SoloError


def step(journal: Journal, kind: Kind) -> str:
    """Gives the command that was undone or redone."""
    with journal.locked():
        journal.state()
        history = journal.history()
        if not (ids := list(history.standing)[-1:] if kind is Kind.UNDO else history.redoable[-1:]):
            raise SoloError(
                f"There is nothing to {kind}.",
                "Only what has just been undone can be redone." if kind is Kind.REDO else "The journal is empty.",
            )
        [line] = journal.lines(set(ids))
        if line["command"].split(" ")[0] == "new":
            raise SoloError(
                "There is nothing to undo: this is where the campaign begins.", "To start afresh, use `solo new`."
            )
        journal.append(new_line(history.lines + 1, kind, kind.value, of=line["id"]))
        # This leaves a snapshot, so that the next command need not read everything again.
        journal.state()
    return str(line["command"])
