"""What happened, and who and what is in the story."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from solo.story.names import short_name
from solo.tables.english import IT, parse_pronouns
from solo.tables.prose import Prose, Referent


class Sort(StrEnum):
    PERSON = "person"
    PLACE = "place"
    THING = "thing"
    FACTION = "faction"
    THREAD = "thread"
    CLOCK = "clock"


@dataclass(frozen=True)
class Name:
    """How to mention someone or something. Only a person has `pronouns`."""

    name: str
    pronouns: str = ""
    trade: str = ""
    at: str = "at"

    @property
    def referent(self) -> Referent:
        if not self.pronouns:
            return Referent(self.name, self.name, IT, self.trade, self.at)
        return Referent(self.name, short_name(self.name), parse_pronouns(self.pronouns), self.trade, self.at)


def name_of(referent: Referent) -> Name:
    return Name(
        referent.name, "" if referent.pronouns == IT else referent.pronouns.spelled, referent.trade, referent.at
    )


@dataclass(frozen=True, kw_only=True)
class Entry(Name):
    """Something in the player's world. `retired` says why it is out of the story. A clock has `segments`."""

    sort: Sort
    notes: tuple[str, ...] = ()
    retired: str = ""
    segments: int = 0
    filled: int = 0

    @property
    def referent(self) -> Referent:
        """A thread or a clock can be worded in any way, so it is quoted."""
        quoted = f"“{self.name}”"
        return Referent(quoted, quoted) if self.sort in (Sort.THREAD, Sort.CLOCK) else super().referent


@dataclass(frozen=True)
class Event:
    """`story` is free of rules words, and `mechanics` is not. `names` are for mentions of what is not in the world.

    The hero does not know of a `hidden` event, and a `private` one is the player's note to themself.
    `changes` is a patch to the campaign's facts.
    """

    kind: str
    story: Prose = ()
    mechanics: str = ""
    speaker: str = ""
    hidden: bool = False
    private: bool = False
    names: dict[str, Name] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)
    changes: dict[str, Any] = field(default_factory=dict)


def relabelled(prose: Prose, ids: Mapping[str, str]) -> Prose:
    return tuple(span if isinstance(span, str) else replace(span, who=ids.get(span.who, span.who)) for span in prose)
