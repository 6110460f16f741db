"""Weaknesses in tables that do work: rows too alike, rows that can never come up, and conditions that leave too few."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from solo.errors import SoloError, suggest
from solo.story.adventure.model import Foundation, Length, Shape
from solo.story.adventure.plotting import SUSPECT
from solo.story.adventure.scheme import PREFIX
from solo.story.people import IN_A_PLOT, Age
from solo.story.places import SHARED_PLACES, kinds
from solo.story.storyteller import Setting
from solo.tables.library import Library
from solo.tables.rowtext import named_tables
from solo.tables.table import Row, Table

Facts = frozenset[str]
# Two rows are too alike if, of all the words in either, this share is in both. A short row must be the very same.
ALIKE, FEWEST_WORDS = 0.75, 5
# The fields by which a generator chooses among rows.
CHOSEN_BY = ("key", "shape")
# Its rows are the same few words, and differ by their order.
PLANS = "adventure.plans"
# A word that so many rows have is no sign of which to compare.
COMMON = 40
# A table of some size is nearly empty with fewer rows than this.
FEWEST_ROWS, SOME_SIZE = 3, 10


def weaknesses(library: Library, stem: str) -> Iterator[SoloError]:
    """Of TOML tables. What other people's files repeat, they may well mean to."""
    tables = [
        table for table in library.inspect(stem)[0].values() if table.rows[-1].origin.path.suffix.lower() == ".toml"
    ]
    for table in tables:
        yield from _twins(table)
        yield from _conditions(library, table)
    yield from _strays(library, stem, tables)


def _twins(table: Table) -> Iterator[SoloError]:
    """Only rows that can stand in for each other are compared. On dice, a row may be repeated to make it likelier."""
    if table.dice or table.id == PLANS:
        return
    words = {row: frozenset(re.findall(r"\w+", " ".join(row.texts()).casefold())) for row in table.rows}
    counts, holders = Counter(word for each in words.values() for word in each), dict[object, list[Row]]()
    for row, own in words.items():
        peers = *(str(row.fields.get(name)) for name in CHOSEN_BY), row.when, row.unless, row.tags
        holders.setdefault((peers, row.text.casefold(), str(row.fields)), []).append(row)
        # Rows that share three words in four must share one among the rarest quarter of each.
        rarest = sorted(own, key=lambda each: (counts[each], each))[: len(own) // 4 + 1]
        for word in rarest if len(own) >= FEWEST_WORDS else ():
            holders.setdefault((peers, word), []).append(row)
    pairs = dict.fromkeys(pair for rows in holders.values() for pair in combinations(rows[:COMMON], 2))
    for first, second in pairs:
        if words[first] and len(words[first] & words[second]) >= ALIKE * len(words[first] | words[second]):
            mend = "Remove one, or make it a new idea. To make a row likelier, give it a weight."
            yield SoloError(
                f"It is nearly the same as row {first.position}: “{first.text[:50]}”.", mend, second.where()
            )


def _situations(library: Library, table: Table) -> list[Facts]:
    """Every set of facts that a generator draws from this table with, or none if no generator supplies any."""
    spots = {(str(row.fields.get("key")), *row.tags) for row in library.table(SHARED_PLACES).rows}
    crowds = library.table("crowds.states").rows
    scenes = [(*spot, crowd.text) for spot in sorted(spots) for crowd in crowds if crowd.fits(frozenset(spot))]
    ages, settings = [(age.value,) for age in Age], [(setting.value,) for setting in Setting]
    supplied: dict[str, list[Sequence[tuple[str, ...]]]] = {
        **{id: [ages] for id in ("lives.wants", "lives.secrets")},
        **{id: [ages, [(), (IN_A_PLOT,)]] for id in ("people.looks", "people.manners")},
        **{id: [scenes] for id in ("sights.happenings", "sights.features")},
        "lives.pointers": [ages, sorted(spots)],
        "complications.fun": [settings],
        "journeys.events": [[(Setting.TOWN,), (Setting.WILDS,)]],
    }
    return (
        [frozenset(fact for part in parts for fact in part) for parts in product(*supplied[table.id])]
        if table.id in supplied
        else []
    )


def _conditions(library: Library, table: Table) -> Iterator[SoloError]:
    if not any(row.when or row.unless for row in table.rows):
        return
    situations, facts = _situations(library, table), _possible_facts(library, table)
    for row in table.rows:
        unknown = [each for each in row.when if facts is not None and facts.isdisjoint(map(str.strip, each.split("|")))]
        if unknown and facts:
            yield SoloError(
                f"No generator can reach it: nothing makes '{unknown[0]}' true.",
                suggest(unknown[0], sorted(facts), "Remove the condition."),
                row.where(),
            )
        elif set(row.when) & set(row.unless) or (situations and not any(map(row.fits, situations))):
            yield SoloError(
                "No generator can reach it: its conditions never hold together.",
                "Loosen `when` or `unless`.",
                row.where(),
            )
    plain = [frozenset([fact]) for row in table.rows for each in row.when + row.unless for fact in each.split("|")]
    for situation in situations or dict.fromkeys(plain if facts is None else ()):
        if len(table.rows) >= SOME_SIZE and (left := sum(row.fits(situation) for row in table.rows)) < FEWEST_ROWS:
            case = ", ".join(sorted(situation))
            what = f"It is nearly empty when the facts are {case}: {left} of {len(table.rows)} rows fit."
            yield SoloError(what, "Add rows for that case, or loosen some conditions.", table.origin.where())
            return


def _possible_facts(library: Library, table: Table) -> Facts | None:
    """None for a table of the user's own, since `solo roll --when` can make anything true."""
    stem = table.origin.stem
    if not stem.startswith((PREFIX, "shape-")) and stem not in Library().stems():
        return None
    tags = (
        tag
        for other in (stem, *library.stems(PREFIX) * stem.startswith("shape-"))
        for each in library.inspect(other)[0].values()
        for row in each.rows
        for tag in row.tags
    )
    crowds = (row.text for row in library.table("crowds.states").rows)
    fixed = (*Age, *Setting, *Shape, *Foundation, *Length, SUSPECT, IN_A_PLOT)
    return frozenset((*fixed, *kinds(library), *crowds, *library.stems(PREFIX), *tags))


def _strays(library: Library, stem: str, tables: Sequence[Table]) -> Iterator[SoloError]:
    """A table that nothing rolls on, in a file that is meant for the generators or marks it as inner."""
    built_in = {} if stem.startswith(PREFIX) else Library().inspect(stem)[0]
    candidates = [table for table in tables if table.inner or (built_in and table.origin.key not in built_in)]
    rows = [row for table in library.inspect(stem)[0].values() for row in table.rows] if candidates else []
    named = {name.rpartition(".")[2] for row in rows for text in row.texts() for name in named_tables(text)}
    for table in (table for table in candidates if table.origin.key not in named):
        mend = suggest(table.origin.key, built_in, "Name it in a row, or move it to a file of its own.")
        yield SoloError(
            "No generator can reach its rows: none reads this table, and no row names it.", mend, table.origin.where()
        )
    for table in (table for table in tables if table.id == "situations.all"):
        for row in (row for row in table.rows if set(kinds(library)).isdisjoint(row.fields.get("places", ()))):
            yield SoloError(
                "No generator can reach it: none of its `places` is a kind of place.",
                "Use a kind from places.kinds.",
                row.where(),
            )
