"""A generator's result as other programs and the templates see it. Its fields are its JSON keys."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from solo.rules.ruleset import Stats, Worth
from solo.tables.english import Pronouns
from solo.tables.prose import Phrase, Prose, Referent, tell

View = dict[str, Any]


def result_view(result: Any, referents: Mapping[str, Referent]) -> View:
    """Every text is told, and fields that begin with an underscore are left out."""
    view: View = {}
    for field in fields(result):
        value = getattr(result, field.name)
        if field.type in (Prose, Phrase):
            view[field.name] = tell(value, referents, opens_sentence=field.type == Prose)
        elif field.type == dict[str, Prose]:
            view[field.name] = {key: tell(prose, referents) for key, prose in value.items()}
        elif not field.name.startswith("_"):
            view[field.name] = _plain(value, referents)
    return view


def plain_view(value: Any) -> Any:
    """Of something with no prose in it."""
    return _plain(value, {})


def worth_view(worth: Worth) -> View:
    return {"impact": worth.impact, "worth": f"{worth.coins:,} {worth.currency}"}


def stats_view(stats: Stats) -> View:
    return {"skills": stats.skills, "talents": stats.talents, **stats.meters}


def _plain(value: Any, referents: Mapping[str, Referent]) -> Any:
    if isinstance(value, Enum | Pronouns):
        return str(value)
    if isinstance(value, Worth):
        return worth_view(value)
    if isinstance(value, Stats):
        return stats_view(value)
    if isinstance(value, tuple):
        return [_plain(each, referents) for each in value]
    if isinstance(value, dict):
        return {key: _plain(each, referents) for key, each in value.items()}
    return result_view(value, referents) if is_dataclass(value) else value
