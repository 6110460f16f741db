"""How long the quick commands take, as ratios to importing the libraries that solo stands on.

Whole processes are timed in turn, on a pipe and on a pseudo-terminal, and medians are compared within the one run.
The last column repeats the pipe's with many more tables installed.
"""

import argparse
import compileall
import os
import platform
import pty
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

TABLES = Path(__file__).resolve().parent.parent / "tables"
SOLO = str(Path(sys.executable).with_name("solo"))
BASELINE = [sys.executable, "-c", "import click, jinja2, tomli, rich.console"]
TARGETS = {"ask is it locked": 1.3, "npc": 1.3, "adventure": 2.5}
COPIES = 5


def on_a_pipe(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, capture_output=True, check=True)
    return time.perf_counter() - start


def on_a_terminal(command: list[str]) -> float:
    reader, writer = pty.openpty()
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdout=writer, stderr=writer, env={**os.environ, "TERM": "xterm-256color"}
    ) as process:
        os.close(writer)
        try:
            while os.read(reader, 65536):
                pass
        except OSError:
            pass  # Linux reports the end of a pseudo-terminal as an error.
    elapsed = time.perf_counter() - start
    os.close(reader)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40)
    rounds = parser.parse_args().rounds
    # An install compiles the package once, as it did the libraries. A checkout may never have been.
    compileall.compile_dir(TABLES.parent / "solo", quiet=1)
    with tempfile.TemporaryDirectory() as pack:
        for copy in range(COPIES):
            for path in TABLES.rglob("*.toml"):
                shutil.copy(path, Path(pack, f"{path.stem}-{copy}.toml"))
        print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {rounds} rounds")
        print(f"{'solo ...':<18}{'target':>8}{'pipe':>8}{'terminal':>10}{f'{COPIES + 1}x tables':>11}")
        for words, target in TARGETS.items():
            times: list[list[float]] = [[], [], [], []]
            for number in range(rounds):
                command = [SOLO, *words.split(), "--seed", f"round-{number}"]
                more = [*command, "--tables", pack]
                runs = [(on_a_pipe, BASELINE), (on_a_pipe, command), (on_a_terminal, command), (on_a_pipe, more)]
                # Each takes its turn at going first, in case one run warms or tires the machine for the next.
                for turn in range(len(runs)):
                    index = (number + turn) % len(runs)
                    timer, timed = runs[index]
                    times[index].append(timer(timed))
            baseline, pipe, terminal, large = map(median, times)
            print(f"{words:<18}{target:>8}{pipe / baseline:>8.2f}{terminal / baseline:>10.2f}{large / baseline:>11.2f}")


if __name__ == "__main__":
    main()
