"""Whether export time grows in step with the journal: ten times the events should take at most 15 times as long."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

SOLO = str(Path(sys.executable).with_name("solo"))
ROUND_OF_PLAY = (
    "next The mill\nnpc\nask is it locked\nnote The rain *will not* stop.\nroll 2d6\ncountdown\ngain 5 silver\n"
)


def grown(folder: Path, events: int) -> Path:
    """A real round of play, repeated under new ids until the journal has so many events."""
    subprocess.run([SOLO, "new", folder, "--freeform", "--seed", "export"], capture_output=True, check=True)
    subprocess.run(
        [SOLO, "play", "--json", "--campaign", folder], input=ROUND_OF_PLAY.encode(), capture_output=True, check=True
    )
    journal = folder / "journal.jsonl"
    lines = [json.loads(line) for line in journal.read_text(encoding="utf-8").splitlines()[2:]]
    number, count = len(lines) + 1, 0
    with journal.open("a", encoding="utf-8") as file:
        while count < events:
            for line in lines:
                number, count = number + 1, count + len(line["events"])
                file.write(json.dumps(line | {"id": f"{number:016x}", "n": number}) + "\n")
    return folder


def seconds(folder: Path, style: str) -> float:
    start = time.perf_counter()
    subprocess.run([SOLO, "export", "--style", style, "--campaign", folder], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CONFIG_HOME"] = scratch
        folders = [grown(Path(scratch, str(events)), events) for events in (10_000, 100_000)]
        print(f"{'style':<12}{'100,000 events / 10,000':>25}")
        for style in ("transcript", "story", "lonelog"):
            small, large = map(
                median, zip(*([seconds(each, style) for each in folders] for _ in range(rounds)), strict=True)
            )
            print(f"{style:<12}{large / small:>25.1f}")


if __name__ == "__main__":
    main()
