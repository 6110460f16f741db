"""Telling what the dice decided, as story."""

import re
from collections.abc import Mapping, Sequence

from solo.rules.game import Deed
from solo.story.storyteller import Storyteller
from solo.tables.english import THEY
from solo.tables.prose import Prose, Referent, joined

# Of a long contest that is resolved at once, only the end is told.
MOST_TOLD = 8
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()


def tell_deeds(teller: Storyteller, deeds: Sequence[Deed], ids: Mapping[str, str]) -> Prose:
    """`ids` are for the names that the story knows already."""
    known, sentences = dict(ids), []
    for deed in deeds[-MOST_TOLD:]:
        for name in filter(None, (deed.who, deed.whom)):
            known[name] = known.get(name) or teller.enter(_stranger(teller, name))
        rows = teller.library.table("deeds.contests" if deed.in_contest else "deeds.checks").rows
        fitting = [row for row in rows if ("success" if deed.success else "failure") in row.tags]
        keyed = [[row for row in fitting if row.fields.get("key") == key] for key in (deed.key, "any")]
        if keyed[0] or keyed[1]:
            row = teller.drawer.fresh(keyed[0] or keyed[1])
            sentences.append(teller.fill(row, person=known[deed.who], rival=known[deed.whom or deed.who]))
    return joined(sentences)


def _stranger(teller: Storyteller, name: str) -> Referent:
    """`bandit 2` is the second bandit."""
    kind, number = re.fullmatch(r"(.*?)(?: ([1-9]|10))?", name, re.DOTALL).groups()  # type: ignore[union-attr]
    is_common = kind[:1].islower() and not kind.startswith(("the ", "a ", "an "))
    called = f"the {ORDINALS[int(number) - 1]} {kind}" if number else f"the {kind}" if is_common else name
    is_creature = any(row.fields.get("name") == kind for row in teller.library.table("creatures.all").rows)
    return Referent(called, called) if is_creature else Referent(called, called, THEY)
