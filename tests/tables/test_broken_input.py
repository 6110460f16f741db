"""Whatever a reader is given, it ends in a result or in our own error."""

import json
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solo.dice.notation import parse
from solo.dice.roller import Roller
from solo.dice.rolling import roll
from solo.errors import SoloError
from solo.tables.drawing import Drawer
from solo.tables.library import Library
from solo.tables.reading import read_tables
from solo.tables.rolling import TableRoller
from solo.tables.writing import as_toml

ROUNDS = 400
SCRAPS = [
    *"|,;\t\n\f\"'#[]{}()<>*_`^-–+%:.\\=!0 ²٣\x1c\u2028",
    *"00 1 7 66 99999999 1-3 <=1 7+ -2 d6 2d6 d0 d66 1d6;1d6 d6! 3;1-2 1e9".split(),
    *"Weight Roll min max --- ``` <!-- <table>".split(),
    *("\n\n", "\n|", "|\n", "\n- ", "\n1. ", "\n# ", "|---|", "    ", "\n^a\n", "[[t#^a]]", "`dice: [[t]]`", "[a](t)"),
    *("#origin#", "[a:b]", "[a:POP]", ".replace(", "[[/r ", "@UUID[", "{{text>", "\\ud800", "sep="),
]
VALUES = [
    None,
    True,
    -1,
    0,
    2.5,
    10**30,
    float("nan"),
    "",
    "d0",
    "x",
    [],
    [[]],
    [1],
    [5, 1],
    ["a", None],
    {},
    {"min": 1},
]
TOML = """[a]
dice = "d4"
rows = [{ roll = "1-3", text = "{b|a} {2d6}" }, { roll = 4, text = "{k=b}{k}" }]
[b]
rows = ["x"]
"""


def damaged_text(text, chance):
    for _ in range(chance.randint(1, 4)):
        lines, start = text.split("\n"), chance.randrange(len(text) + 1)
        other = chance.randrange(len(lines))
        text = chance.choice(
            [
                text[:start] + chance.choice(SCRAPS) + text[start:],
                text[:start] + chance.choice(SCRAPS) + text[start + chance.randint(1, 6) :],
                text[:start] + text[start + chance.randint(1, 12) :],
                "\n".join(lines[:other] + chance.sample(lines, chance.randint(0, 1)) + lines[other + 1 :]),
                text[:start],
            ]
        )
    return text


def damaged_value(value, chance):
    """Still valid JSON, with values of the wrong kind."""
    if chance.random() < 0.04:
        return chance.choice(VALUES)
    if isinstance(value, dict):
        return {key: damaged_value(each, chance) for key, each in value.items() if chance.random() > 0.03}
    if isinstance(value, list):
        return [damaged_value(each, chance) for each in value]
    return damaged_text(value, chance) if isinstance(value, str) and chance.random() < 0.15 else value


def is_read(path, source):
    """What is read must also roll, and import as TOML with no faults."""
    library = Library()
    library.add(path, source)
    tables, faults = library.inspect(path.stem)
    assert tables or faults
    assert all(fault.what and fault.mend for fault in faults)
    for table in tables.values():
        with suppress(SoloError):
            TableRoller(Drawer(library, Roller("s")), table, (), (), unique=False).roll(Roller("s"))
    if tables:
        imported, faults = read_tables(path, as_toml(tables.values()).encode().decode())
        assert not faults
        assert [row.text for each in imported for row in each.rows] == [
            row.text for each in tables.values() for row in each.rows
        ]
    return bool(tables)


@pytest.mark.parametrize("ending", [".md", ".txt", ".csv", ".json", ".toml"])
def test_a_damaged_file_is_read_or_refused(samples, tmp_path, ending):
    chance = random.Random(ending)
    sources = [sample.source for sample in samples if sample.name.endswith(ending)] or [TOML]
    outcomes = {is_read(tmp_path / f"t{ending}", damaged_text(chance.choice(sources), chance)) for _ in range(ROUNDS)}
    assert outcomes == {True, False}


def test_json_with_the_wrong_values_is_read_or_refused(samples, tmp_path):
    chance, documents = random.Random("values"), []
    for sample in (sample for sample in samples if sample.name.endswith(".json")):
        with suppress(ValueError):
            documents.append(json.loads(sample.source))
    sources = (json.dumps(damaged_value(chance.choice(documents), chance)) for _ in range(ROUNDS))
    assert {is_read(tmp_path / "t.json", source) for source in sources} == {True, False}


@given(st.lists(st.sampled_from([*"0169d%fF!+-*x() ²", "kh", "dl", "d6", "66", "999999999"]), max_size=12).map("".join))
def test_any_dice_are_rolled_or_refused(text):
    try:
        assert isinstance(roll(parse(text), Roller("s")).total, int)
    except SoloError as error:
        assert error.mend
