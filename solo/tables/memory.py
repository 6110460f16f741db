"""The rows that a campaign has used, by their table and a hash of their text."""

from collections.abc import Mapping, Sequence
from zlib import crc32

from solo.tables.table import Row

Stamps = dict[str, dict[str, int]]


def mark_of(row: Row) -> tuple[str, str]:
    return f"{row.origin.stem}.{row.origin.key}", f"{crc32(row.text.encode('utf-8', 'replace')):08x}"


class Memory:
    """Each row is stamped with when it was last used. `new` holds those of `now`."""

    def __init__(self, earlier: Mapping[str, Mapping[str, int]], now: int) -> None:
        self.earlier, self.now = earlier, now
        self.new: Stamps = {}

    def stamp(self, row: Row) -> int:
        """-1 if it has never been used."""
        table, mark = mark_of(row)
        return self.earlier.get(table, {}).get(mark, -1)

    def adopt(self, other: "Memory") -> None:
        for table, marks in other.new.items():
            self.new.setdefault(table, {}).update(marks)

    def freshest(self, rows: Sequence[Row]) -> list[int]:
        """The indexes of the unused rows or, if there are none, of the half that have waited longest."""
        stamps = list(map(self.stamp, rows))
        latest = -1 if -1 in stamps else sorted(stamps)[(len(stamps) - 1) // 2]
        return [index for index, stamp in enumerate(stamps) if stamp <= latest]

    def remember(self, row: Row) -> None:
        table, mark = mark_of(row)
        self.new.setdefault(table, {})[mark] = self.now
