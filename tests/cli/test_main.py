import os
import re
import shlex
import subprocess
import sys

import pytest

from solo.cli.main import COMMANDS, SECTIONS, commands_of
from solo.rules.ruleset import RULESETS


def test_bare_solo_says_how_to_begin_and_help_is_grouped(solo):
    assert "solo adventure" in solo()
    assert all(f"\n{title}:\n" in solo("--help") for title in SECTIONS)


@pytest.mark.parametrize(
    ("rules", "command"),
    [
        *((RULESETS[0], name) for name in COMMANDS),
        *((rules, name) for rules in RULESETS for name in commands_of(rules)),
    ],
)
def test_every_help_has_examples_that_run(solo, rules, command, tmp_path, monkeypatch):
    """One that is written without `solo` depends on the state of a campaign, so only its usage is tried."""
    monkeypatch.chdir(tmp_path)
    solo("hero", "new", "--seed", "ada", "--rules", rules, "-o", "ada.toml")
    chosen = () if command in COMMANDS else ("--rules", rules)
    examples = re.findall(rf"(?m)^    ((?:solo )?{command}\b.*)", solo(command, *chosen, "--help"))
    assert examples
    for example in examples:
        result = solo.run(*shlex.split(example.removeprefix("solo ")), *chosen)
        assert result.exit_code in ((0,) if example.startswith("solo ") else (0, 1)), example


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("roll clues.b", "clues.benefits"),
        ("tables show people.lo", "people.looks"),
        ("compl", "complication"),
        ("npc --trade bak", "baker"),
    ],
)
def test_the_shell_completes_commands_and_table_ids(typed, offered):
    env = {"_SOLO_COMPLETE": "bash_complete", "COMP_WORDS": f"solo {typed}", "COMP_CWORD": str(len(typed.split()))}
    done = subprocess.run([sys.executable, "-m", "solo"], env={**os.environ, **env}, capture_output=True, text=True)
    assert f"plain,{offered}" in done.stdout.splitlines()


def test_bare_ask_prompts_on_a_terminal_and_never_without_one(solo):
    assert solo.run("ask", "--seed", "s").stderr == ""
    keyboard, terminal = pytest.importorskip("pty").openpty()
    os.write(keyboard, b"isn't it locked?\n")
    done = subprocess.run(
        [sys.executable, "-m", "solo", "ask"], stdin=terminal, capture_output=True, text=True, timeout=60
    )
    os.close(keyboard)
    os.close(terminal)
    assert "Your question" in done.stderr
    assert "isn't it locked?" in done.stdout


def test_a_reader_that_stops_early_gets_no_traceback():
    command = [sys.executable, "-m", "solo", "name", "-n", "10000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
