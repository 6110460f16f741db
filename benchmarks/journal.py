"""How a long campaign compares with a new one.

A sitting of freeform play is really played, and its lines are then repeated, with new ids and newly named entries,
until the journal has enough events. Whole processes are timed in turn, with a warm cache, and medians are compared
within the one run. Undo, log and repair read everything, so they are timed at a tenth of the size too: in linear time
the larger takes ten times as long, less what it costs to start.
"""

import argparse
import compileall
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
SOLO = [sys.executable, "-m", "solo"]
TARGETS = "targets: 1.5 and 150"
QUICK = ("note It rains.", "ask is it locked", "nudge", "countdown", "status")
SCENE = (
    "next A word with the ferryman",
    "note The ferry was late again, and the rain had found its way through every coat on the landing stage.",
    "ask is he alone",
    "check stealth --dice 2,3 --rating 2",
    "note --say I only want to know who crossed on Tuesday night, and whether they paid in wet coins.",
    "npc",
    "ask does he remember --likely",
    "note He looked at the water for a long time before he answered, and then it was with a question of his own.",
    "roll 2d6",
    "journey",
    "1",
    "trade nothing",
    "complication",
    "rest",
)
# The world grows by two or three entries in every sitting of six scenes.
SITTING = [*SCENE, "npc", "keep", *SCENE, "scene", *SCENE, "world add thread the wet coins", *SCENE * 3, "session"]


def run(words: str, folder: Path) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    start = time.perf_counter()
    child = subprocess.Popen([*SOLO, *words.split(), "--campaign", folder], stdout=subprocess.DEVNULL)
    _, child.returncode, usage = os.wait4(child.pid, 0)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, child.args)
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def lengthen(new: Path, folder: Path, events: int) -> Path:
    shutil.copytree(new, folder)
    script = "\n".join(SITTING).encode()
    subprocess.run([*SOLO, "play", "--json", "--campaign", folder], input=script, capture_output=True, check=True)
    path = folder / "journal.jsonl"
    played = path.read_text(encoding="utf-8").splitlines()[2:]
    number, total = len(played) + 1, sum(len(json.loads(raw)["events"]) for raw in played)
    with path.open("a", encoding="utf-8") as file:
        for turn in count(1):
            for raw in played:
                # It ends between scenes, since a choice left open would refuse the moves that are timed.
                if total >= events and '"command":"next' in raw:
                    return folder
                line = json.loads(re.sub(r'"((?:side-\d+|entry)-\d+)"', rf'"\1-{turn}"', raw))
                for event in line["events"]:
                    for entry in event.get("changes", {}).get("world", {}).values():
                        entry["name"] += f" {turn}"
                number, total = number + 1, total + len(line["events"])
                line |= {"id": f"{number:016x}", "n": number}
                file.write(json.dumps(line, ensure_ascii=False, separators=(",", ":")) + "\n")
    raise AssertionError


def compare(new: Path, long: Path, rounds: int) -> None:
    print(f"{'solo ...':<20}{'new, s':>8}{'long, s':>9}{'ratio':>7}{'MB':>6}   ({TARGETS})")
    run("status", long)
    for words in QUICK:
        fresh = Path(shutil.copytree(new, new.with_name(words.split()[0])))
        runs: dict[Path, list[tuple[float, float]]] = {fresh: [], long: []}
        for number in range(rounds):
            # Each takes its turn at going first.
            for folder in (fresh, long)[:: 1 if number % 2 else -1]:
                runs[folder].append(run(words, folder))
        short, slow = (median(seconds for seconds, _ in each) for each in runs.values())
        print(f"{words:<20}{short:>8.2f}{slow:>9.2f}{slow / short:>7.2f}{max(size for _, size in runs[long]):>6.0f}")


def scale(tenth: Path, long: Path, rounds: int) -> None:
    print(f"{'solo ...':<20}{'tenth, s':>8}{'long, s':>9}{'ratio':>7}{'MB':>6}   (linear: 10 or less)")
    for words in ("undo", "log --all", "repair"):
        runs: dict[Path, list[tuple[float, float]]] = {tenth: [], long: []}
        for folder in [tenth, long] * rounds:
            if words == "repair":
                with (folder / "journal.jsonl").open("a", encoding="utf-8") as file:
                    file.write("=======\n")
            runs[folder].append(run(words, folder))
            for copy in folder.glob("journal-damaged*"):
                copy.unlink()
        short, slow = (median(seconds for seconds, _ in each) for each in runs.values())
        print(f"{words:<20}{short:>8.2f}{slow:>9.2f}{slow / short:>7.2f}{max(size for _, size in runs[long]):>6.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=21, help="of each quick command; the slow ones get a seventh")
    given = parser.parse_args()
    # An install compiles the package once. A checkout may never have been.
    compileall.compile_dir(ROOT / "solo", quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        # The last campaign that the user played stays what it was.
        os.environ.update(dict.fromkeys(("HOME", "XDG_CONFIG_HOME"), scratch))
        new = Path(scratch, "new")
        subprocess.run([*SOLO, "new", new, "--freeform", "--seed", "long"], capture_output=True, check=True)
        long = lengthen(new, Path(scratch, "long"), given.events)
        size = (long / "journal.jsonl").stat().st_size / 1e6
        print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {given.rounds} rounds")
        print(f"{given.events} events, in {size:.0f} MB")
        compare(new, long, given.rounds)
        scale(lengthen(new, Path(scratch, "tenth"), given.events // 10), long, max(1, given.rounds // 7))


if __name__ == "__main__":
    main()
