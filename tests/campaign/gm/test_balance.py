"""The benchmark plays the same moves as the command line, so it must keep up with them."""

import runpy
from pathlib import Path


def test_care_does_better_than_chance():
    benchmark = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "balance.py"))
    careful, at_random = (
        [benchmark["play"]((f"tests-{number}", benchmark[player], "nine-powers"))[0] for number in range(3)]
        for player in ("careful", "at_random")
    )
    assert careful.count("triumph") > at_random.count("triumph")
