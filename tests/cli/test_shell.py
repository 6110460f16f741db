"""`solo play`: through a real pseudo-terminal, on a pipe, and as JSON."""

import json
import os
import re
import subprocess
import sys

import pytest

pexpect = pytest.importorskip("pexpect")
WHERE_IS_THE_CURSOR = "\x1b[6n"
ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"


class Terminal:
    """Each method types, waits for the shell to want more, and gives what it showed meanwhile."""

    def __init__(self, folder, *words, **env):
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "solo", "play", "--campaign", str(folder), *words],
            env={**os.environ, "TERM": "xterm", "PYTHONUTF8": "1", **env},
            encoding="utf-8",
            dimensions=(40, 200),
            timeout=60,
        )
        self.child.delaybeforesend = None
        self.opening = self.type("")

    def type(self, keys):
        """The line editor asks where the cursor is as each prompt begins. A plain prompt is only printed."""
        self.child.send(keys)
        if not self.child.expect([re.escape(WHERE_IS_THE_CURSOR), r"\n(> |\| )$", r"(\]|\):) $"]):
            self.child.send("\x1b[1;1R")
        self.raw = self.child.before + self.child.after
        return ESCAPE.sub("", self.raw)

    def enter(self, line):
        return self.type(f"{line}\r")

    def shows(self, text, keys=""):
        self.child.send(keys)
        return self.child.expect_exact([text, pexpect.TIMEOUT]) == 0

    def leave(self, keys=CTRL_D):
        self.child.send(keys)
        self.child.expect(pexpect.EOF)
        assert self.child.wait() == 0
        return ESCAPE.sub("", self.child.before)


@pytest.fixture
def folder(solo, tmp_path):
    solo("new", tmp_path, "--freeform", "--seed", "shell", "--name", "Ada Quill")
    for line in ("hero set stealth 2", "world add person Odile Brannock"):
        solo(*line.split(), "--campaign", tmp_path)
    return tmp_path


@pytest.fixture
def terminal(folder):
    opened = []
    yield lambda *words, **env: opened.append(Terminal(folder, *words, **env)) or opened[-1]
    for each in opened:
        each.child.close(force=True)


@pytest.fixture
def logged(solo, folder):
    def stories(*kinds):
        events = [event for line in solo.json("log", "--all", "--campaign", folder) for event in line["events"]]
        return [
            (f"{event['speaker']}: " if event["speaker"] else "") + (event["story"] or event["mechanics"])
            for event in events
            if event["kind"] in (kinds or ("prose", "speech"))
        ]

    return stories


def test_a_party_plays_with_numbers_completion_history_and_a_status_line(solo, folder, terminal, logged):
    for name in ("Bo", "Cy"):
        solo("hero", "add", "--name", name, "--campaign", folder)
    shell = terminal()
    assert f"Savedin{folder}" in "".join(shell.opening.split()) and "Session 2" in shell.opening
    assert all(shell.shows(text) for text in ("Ada: stamina", "Bo: stamina", "Cy: stamina", "countdown 0"))
    assert "? question" in shell.enter("help")
    assert "rolled" in shell.enter("? is it raining --likely")
    assert "is it raining" in shell.enter(UP)
    shell.enter("countdown --dice 6")
    assert shell.shows("countdown 1")
    assert shell.shows("te", "world no\t") and shell.shows("ock", " Brann\t")
    assert "Noted of Odile Brannock: Limps." in shell.enter(" Limps.")
    assert "1  With " in shell.enter("2")
    assert "Cy, " in shell.enter("1 --hero Cy")
    assert "Everything is saved" in shell.leave("quit\r")
    assert len(logged("oracle")) == 2
    assert "1 --hero Cy" in (folder / ".solo" / "history").read_text()


def test_prose_speech_passages_pastes_and_the_editor_all_reach_the_journal(terminal, logged, write):
    (editor := write("editor", '#!/bin/sh\nprintf "From the editor.\\n\\nAnd more.\\n" >> "$1"\n')).chmod(0o755)
    shell = terminal(VISUAL=str(editor))
    for line in ('> It\'s late -- "too" late, café.', '"Who goes there?', '"Me," she said.', "note --by odile Don't."):
        assert "Noted" in shell.enter(line)
    for line in (">", "One.", "", "undo", "."):
        shell.enter(line)
    shell.enter("\x1b[200~> Pasted.\rquit\x1b[201~")
    shell.enter("note --edit")
    shell.leave()
    assert logged() == [
        'It\'s late -- "too" late, café.',
        "Ada Quill: Who goes there?",
        '"Me," she said.',
        "Odile Brannock: Don't.",
        "One.\n\nundo",
        "Pasted.\nquit",
        "From the editor.\n\nAnd more.",
    ]


@pytest.mark.parametrize("words", [(), ("--plain",)], ids=["editing", "plain"])
def test_no_line_is_thrown_away_and_ctrl_c_and_ctrl_d_lose_nothing(terminal, logged, words):
    shell = terminal(*words)
    assert "no command 'The'" in shell.enter("The rain fell.")
    assert "Noted" in shell.enter("")
    assert "Did you mean 'status'" in shell.enter("stauts")
    assert "Noted" not in shell.enter("")
    for line in ("Not this one.", "n", "rest your head awhile", "And the next line.", "Nor this, yet."):
        shell.enter(line)
    assert "Countdown" in shell.enter("status")
    shell.enter(">>")
    for key in (CTRL_C, CTRL_D):
        shell.enter("Asked about.")
        assert "Not kept yet" in shell.type(key)
        for line in (">>", ">", "A passage."):
            shell.enter(line)
        assert "Noted" in shell.type(key)
    assert "Everything is saved" in shell.type(CTRL_C)
    if not words:
        assert ">> keeps it" in shell.type(f"> Half a li{CTRL_C}")
        shell.enter(">>")
    shell.enter("Left hanging.")
    shell.type(CTRL_C)
    assert "Left hanging." in shell.leave()
    assert logged() == [
        "The rain fell.",
        "rest your head awhile\nAnd the next line.",
        "Nor this, yet.",
        *["Asked about.", "A passage."] * 2,
        *["Half a li"] * (not words),
    ]


def test_physical_dice_are_asked_for_and_plain_mode_takes_effect_at_once(terminal, logged):
    shell = terminal()
    shell.enter("settings dice physical")
    shell.enter("settings plain on")
    assert "Roll d4 d6" in shell.enter("check stealth")
    assert "A d4 has no face 9" in shell.enter("9 9")
    assert "as numbers" in shell.enter("high")
    assert "[2 3] success" in shell.enter("2 3")
    for key in (CTRL_C, CTRL_D):
        shell.enter("check stealth")
        assert "Stopped" in shell.type(key)
    shell.enter("roll 2d6")
    assert "2d6 = " in shell.enter("")
    assert "countdown 1" in shell.enter("countdown --dice 6")
    assert "\x1b" not in shell.raw
    assert "Roll d" not in shell.enter("npc")
    shell.leave()
    assert len(logged("rules")) == 1


def piped(solo, folder, text):
    result = solo.run("play", "--campaign", folder, input=text)
    assert result.exit_code == 0
    return result.output


def test_on_a_pipe_nothing_is_asked_and_a_strange_line_waits_to_be_kept(solo, folder, logged):
    said = piped(
        solo, folder, "\ufeffThe rain fell.\r\n>>\r\n>>\n99\nplay\nnote --edit\n> Caf".encode() + b"\xe9\n>\nEnd"
    )
    assert all(text in said for text in ("No line is waiting", "no move 99", "outside the shell", "no terminal"))
    assert logged() == ["The rain fell.", "Café", "End"]


def test_the_moves_are_shown_again_whenever_their_numbers_change(solo, folder):
    assert piped(solo, folder, "npc\nnext Breakfast\n").count("Begin a new scene") == 1
    assert "Spend a clue" in piped(solo, folder, "gain clue\n").partition("Gained")[2]


def test_a_session_is_logged_with_its_first_command_and_looking_in_changes_nothing(solo, folder, logged):
    before = (folder / "journal.jsonl").read_bytes()
    assert "Session 2" in piped(solo, folder, "status\nworld\nlog\n")
    assert (folder / "journal.jsonl").read_bytes() == before
    piped(solo, folder, "> One.\nundo\n> Two.\n> Three.\n")
    assert logged("session", "prose") == ["Session 1", "Session 2", "Two.", "Three."]


def test_play_begins_a_campaign_and_resumes_it_from_any_folder(solo, tmp_path, monkeypatch):
    env = dict.fromkeys(("HOME", "XDG_CONFIG_HOME"), str(tmp_path / "home"))
    for place in ("here", "there"):
        (tmp_path / place).mkdir()
        monkeypatch.chdir(tmp_path / place)
        said = solo.run("play", "--freeform", env=env, input=f"> I was {place}.\n").output
        assert f"Saved in {tmp_path / 'home'}" in said
    assert "I was here." in said and "begun already" in said


def test_json_gives_one_object_for_each_line_and_an_error_changes_nothing(solo, folder):
    before = (folder / "journal.jsonl").read_bytes()
    wrong = ["nonsense", "check stealth --dice 9,9", "99", "note", "play", "roll 'a\0b'", "''", "note --edit"]
    replies = solo.play(folder, *wrong, "", "help")
    assert ["error" in reply for reply in replies] == [False, *[True] * len(wrong), False, False]
    assert all({"text", "options", "scene", "known", "ending"} <= reply.keys() for reply in replies)
    assert (folder / "journal.jsonl").read_bytes() == before
    assert replies[-2] == solo.one("status", "--campaign", folder)


def test_json_is_flushed_line_by_line_and_sees_what_other_processes_do(solo, folder):
    command = [sys.executable, "-m", "solo", "play", "--json", "--campaign", folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert json.loads(child.stdout.readline())["options"]
        solo("check", "stealth", "--dice", "1,3", "--campaign", folder)
        child.stdin.write(b"trade clue\n")
        child.stdin.flush()
        assert json.loads(child.stdout.readline())["result"]["traded"] == "clue"
    assert child.returncode == 0
