"""The sample files in readings/.

Each is `=== what it shows (file name)`, the file, `>>>`, and how it must be read.
In a file, → is a tab and ␌ a form feed.
"""

import re
from pathlib import Path
from typing import NamedTuple

import pytest

from solo.errors import SoloError
from solo.tables.library import Library

SAMPLE = re.compile(r"(?ms)^=== ([^\n]*) \(([^()\n]*)\)\n(.*?)^>>>\n(.*?)(?=^=== |\Z)")


class Sample(NamedTuple):
    shows: str
    name: str
    source: str
    reading: str


SAMPLES = [
    Sample(shows, name, source.replace("→", "\t").replace("␌", "\f"), reading.strip())
    for page in sorted((Path(__file__).parent / "readings").glob("*.txt"))
    for shows, name, source, reading in SAMPLE.findall(page.read_text(encoding="utf-8"))
]


def pytest_generate_tests(metafunc):
    sound = [sample for sample in SAMPLES if not sample.reading.startswith("refused")]
    for name, chosen in (("sample", SAMPLES), ("sound_sample", sound)):
        if name in metafunc.fixturenames:
            metafunc.parametrize(name, chosen, ids=lambda sample: sample.shows)


@pytest.fixture(scope="session")
def samples():
    return SAMPLES


@pytest.fixture(scope="session")
def reading():
    """A file's tables in brief: `key (dice): 1..2 row / 3 row`, with `5x` for a weight, and then their notes."""

    def row_in_brief(row, table):
        ends = ["" if end is None else str(end) for end in (row.low, row.high)]
        mark = "..".join(dict.fromkeys(ends)) if table.dice else f"{row.weight:g}x" * (row.weight != 1)
        return f"{mark} " * bool(mark) + row.text

    def reading(path):
        try:
            tables = Library([path]).file(path.stem).values()
        except SoloError as error:
            return f"refused: {error.what}"
        lines = []
        for table in tables:
            rows = " / ".join(row_in_brief(row, table) for row in table.rows)
            lines.append(f"{table.origin.key}{f' ({table.dice})' if table.dice else ''}: {rows}".rstrip())
            lines += [f"note: {note}" for note in table.notes]
        return "\n".join(lines)

    return reading
