"""What a journal adds up to. The fold runs no rule and reads no table."""

from dataclasses import dataclass, field
from typing import Any

from solo.campaign.lines import Data, Kind

RECALLED = 4


@dataclass
class State:
    """`facts` are what the events' changes have built. The rest is counted from the lines that are not undone.

    `lines` alone counts them all. `recent` are the last events that tell something, for a recap.
    """

    seed: str
    rules: str
    facts: Data = field(default_factory=dict)
    lines: int = 0
    moves: int = 0
    sides: int = 0
    in_session: int = 0
    recent: list[Data] = field(default_factory=list)

    def fold(self, line: Data) -> None:
        for event in line["events"]:
            merge(self.facts, event.get("changes", {}))
        self.count(line)

    def count(self, line: Data) -> None:
        self.moves += line["kind"] == Kind.MOVE
        self.sides += line["kind"] == Kind.SIDE
        self.in_session += 1
        for index, event in enumerate(line["events"]):
            if event["kind"] == "session":
                self.in_session = int(line["command"].split(" ")[0] not in ("new", "session"))
            elif event.get("story") and event["kind"] != "result" and not (event.get("private") or event.get("hidden")):
                told = {key: value for key, value in event.items() if key not in ("changes", "data")}
                self.recent = [*self.recent[1 - RECALLED :], {"key": event_key(line, index), "event": told}]


def event_key(line: Data, index: int) -> str:
    """What a revision or a chapter names an event by."""
    return f"{line.get('id')}.{index}"


def merge(target: Data, patch: Data) -> None:
    """JSON Merge Patch, RFC 7386: objects are merged, null removes, and anything else replaces."""
    for key, value in patch.items():
        if value is None:
            target.pop(key, None)
        elif isinstance(value, dict):
            if not isinstance(target.get(key), dict):
                target[key] = {}
            merge(target[key], value)
        else:
            target[key] = value


def difference(old: Any, new: Any) -> Any:
    """The patch that turns one value into the other."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    gone = {key: None for key in old if key not in new}
    return gone | {key: difference(old.get(key), value) for key, value in new.items() if old.get(key) != value}
