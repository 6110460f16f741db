"""How fast a long run of rolls is beside its peers, and whether memory grows with it.

Whole processes write to a pipe, in turn, and their CPU time is compared, which other work on the machine disturbs less
than it does the clock. The peers are not solo's dependencies: `pip install tracery d20` first.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

SOLO = [sys.executable, "-m", "solo"]
DICE = "4d6kh3+2"
GRAMMAR = {
    "origin": [
        "#who.capitalize# #does# #where#.",
        "#where.capitalize#, #who# #does#.",
        "#who.capitalize# meets #who#.",
    ],
    "who": ["#looks.a# #trade#", "the #trade# from #town#", "two #trade.s#"],
    "does": ["loses #thing.a#", "sells the #looks# #thing#", "mends some #thing.s#"],
    "where": ["at the #building#", "behind #building.a# in #town#", "on the road to #town#"],
    "looks": ["old", "damp", "anxious", "tall", "cheerful", "inky"],
    "trade": ["baker", "usher", "smith", "drover", "engraver", "nurse"],
    "town": ["Aldwater", "Brindle", "Cold Ash", "Dunmere"],
    "thing": ["kettle", "oar", "ladder", "umbrella", "bell"],
    "building": ["mill", "inn", "ropewalk", "almshouse"],
}
TRACERY = """
import json, sys, tracery
from tracery.modifiers import base_english
grammar = tracery.Grammar(json.load(open(sys.argv[1])))
grammar.add_modifiers(base_english)
for _ in range(int(sys.argv[2])):
    print(grammar.flatten("#origin#"))
"""
D20 = """
import sys, d20
for _ in range(int(sys.argv[2])):
    print(d20.roll(sys.argv[1]))
"""


def measured(command: list[str], lines: int) -> tuple[float, float]:
    """Seconds of CPU time, and peak memory."""
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    process = subprocess.Popen(command, stdout=subprocess.PIPE, env=environment)
    printed = sum(chunk.count(b"\n") for chunk in iter(lambda: process.stdout.read(1 << 16), b""))
    _, status, usage = os.wait4(process.pid, 0)
    if status or printed != lines:
        raise RuntimeError(f"{command} printed {printed} lines, with status {status}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        grammar = Path(folder, "grammar.json")
        grammar.write_text(json.dumps(GRAMMAR), encoding="utf-8")
        print(f"{'beside':<10}{'target':>8}{'times as fast':>15}{'memory, 10 times the rolls':>28}")
        for peer, script, what, target in (("tracery", TRACERY, str(grammar), 10), ("d20", D20, DICE, 2)):

            def ours(count: int, what: str = what) -> tuple[float, float]:
                return measured([*SOLO, "roll", what, "--no-campaign", "--seed", "s", "-n", str(count)], count)

            theirs = [sys.executable, "-c", script, what, str(options.count)]
            rounds = [(ours(options.count), measured(theirs, options.count)) for _ in range(options.rounds)]
            ratio = median(pair[1][0] for pair in rounds) / median(pair[0][0] for pair in rounds)
            print(f"{peer:<10}{target:>8}{ratio:>15.1f}{rounds[0][0][1] / ours(options.count // 10)[1]:>27.2f}x")


if __name__ == "__main__":
    main()
