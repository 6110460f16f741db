"""A table and its rows."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any

from solo.dice.notation import parse
from solo.errors import SoloError, Where
from solo.frozen import frozen

# Odds are imported where they are used, since most commands roll on no table that has dice.
if TYPE_CHECKING:
    from fractions import Fraction

    from solo.dice.odds import Odds

MOST_COVERED = 2_000_000


@frozen
class Origin:
    """The file and key that a table was read from."""

    path: Path
    key: str
    source: str

    @property
    def stem(self) -> str:
        return self.path.stem

    def where(self, row: int | None = None, *needles: str) -> Where:
        """TOML keeps no positions, so the line is found by looking for each needle in turn below the table's head."""
        head = re.search(rf"^\s*\[*\s*[\"']?{re.escape(self.key)}[\"']?\s*[].=]", self.source, re.MULTILINE)
        position = head.end() if head else -1
        for needle in needles:
            if needle and (found := self.source.find(needle, max(position, 0))) >= 0:
                position = found
        line = self.source.count("\n", 0, position) + 1 if position >= 0 else None
        return Where(str(self.path), line, f"{self.stem}.{self.key}", row)


# Not frozen only because a thousand rows are made for each command, and freezing trebles the cost of making one.
@dataclass(eq=False, slots=True)
class Row:
    """`low` and `high` are the totals that give this row in a table with dice; None is an open end."""

    text: str
    origin: Origin
    position: int
    weight: float = 1
    low: int | None = None
    high: int | None = None
    tags: tuple[str, ...] = ()
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    fields: Mapping[str, Any] = field(default_factory=dict)

    def covers(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)

    def fits(self, facts: Set[str]) -> bool:
        """Every `when` must hold and no `unless` may; `inn|shop` holds if either does."""

        if not self.when and not self.unless:
            return True

        def holds(condition: str) -> bool:
            return any(fact.strip() in facts for fact in condition.split("|"))

        return all(map(holds, self.when)) and not any(map(holds, self.unless))

    def texts(self) -> Iterator[str]:
        """The row's text, and every text in its further fields."""
        yield self.text
        yield from _texts(self.fields)

    def where(self, text: str = "") -> Where:
        return self.origin.where(self.position, (text or self.text)[:60])


@frozen
class Table:
    """An `uneven` one may have gaps, which are rolled again, and overlaps, which give either row.

    An `inner` one is only for others to roll on. `notes` say what was amiss in somebody else's file.
    """

    id: str
    name: str
    dice: str | None
    rows: tuple[Row, ...]
    origin: Origin
    extends: bool = False
    uneven: bool = False
    inner: bool = False
    notes: tuple[str, ...] = ()

    @cached_property
    def odds(self) -> "Odds":
        """Of a table with dice: every total that they can give."""
        from solo.dice.odds import odds

        assert self.dice
        bounds = [bound for row in self.rows for bound in (row.low, row.high) if bound is not None]
        return odds(parse(self.dice), exact_below=max(bounds, default=0) + 1)

    @cached_property
    def weights(self) -> tuple[float, ...]:
        """Each row's share of the draws, by its weight or by the ways that the dice can give it."""
        if not self.dice:
            return tuple(row.weight for row in self.rows)
        shares, ways = dict.fromkeys(self.rows, 0.0), self.odds.ways
        if not self.uneven:
            return tuple(sum(map(ways.__getitem__, self.totals_of(row))) for row in self.rows)
        for total, rows in self.rows_by_total.items():
            for row in rows:
                shares[row] += ways[total] / len(rows)
        return tuple(shares.values())

    def totals_of(self, row: Row) -> list[int]:
        totals = self._totals
        start = 0 if row.low is None else bisect_left(totals, row.low)
        return totals[start : None if row.high is None else bisect_right(totals, row.high)]

    @cached_property
    def _totals(self) -> list[int]:
        return sorted(self.odds.ways)

    @cached_property
    def rows_by_total(self) -> dict[int, list[Row]]:
        if any(count > MOST_COVERED for count in accumulate(len(self.totals_of(row)) for row in self.rows)):
            raise SoloError("Its rows overlap too much to roll on.", "Check its ranges.")
        covering: dict[int, list[Row]] = {}
        for row in self.rows:
            for total in self.totals_of(row):
                covering.setdefault(total, []).append(row)
        return covering

    def chances(self, label: Callable[[Row], str | None] = lambda row: row.text) -> dict[str, "Fraction"]:
        """The exact chance of each label. Rows labelled None are left out of the draw."""
        from fractions import Fraction

        shares: dict[str, Fraction] = {}
        for row, weight in zip(self.rows, self.weights, strict=True):
            if (name := label(row)) is not None:
                shares[name] = shares.get(name, Fraction()) + Fraction(str(weight)).limit_denominator(10**12)
        whole = sum(shares.values())
        return {name: share / whole for name, share in shares.items()}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(inner)
