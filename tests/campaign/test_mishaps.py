"""Kills, crowds, full disks and locked folders, met by real processes. They are forked, to save starting up."""

import io
import json
import os
import signal
import sys
import time
from itertools import count

import pytest

from solo.cli.main import main

resource = pytest.importorskip("resource", reason="these need fork and its kin")
NOBODY = 65534


class Child:
    """Runs `work` in a process of its own, which can `say` lines to this one."""

    def __init__(self, work):
        reading, writing = os.pipe()
        self.pid = os.fork()
        if not self.pid:
            status = 1
            try:
                work(lambda value: os.write(writing, json.dumps(value).encode() + b"\n"))
                status = 0
            finally:
                os._exit(status)
        os.close(writing)
        self.lines = os.fdopen(reading)

    def finish(self, status=0):
        with self.lines:
            said = [json.loads(line) for line in self.lines]
        assert os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1]) == status
        return said


def outcomes(campaign, prepare, *lines):
    """The exit status, output and errors of each line, in a process that has been hampered by `prepare`."""

    def work(say):
        prepare()
        for line in lines:
            result = campaign.run(line)
            say([result.exit_code, result.stdout, result.stderr])

    return Child(work).finish()


def disk_with_room_for(size):
    def prepare():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return prepare


def test_killed_at_any_moment_it_opens_with_every_acknowledged_command(freeform):
    freeform("note warm", "undo")
    acknowledged = []
    for turn in range(25):

        def write(say, turn=turn):
            for number in count():
                freeform(f"note {turn}-{number} {'long ' * 2000 * (number % 2)}")
                say(f"{turn}-{number}")

        child = Child(write)
        acknowledged.append(json.loads(child.lines.readline()))
        time.sleep(turn * 0.0011)
        os.kill(child.pid, signal.SIGKILL)
        acknowledged += child.finish(-signal.SIGKILL)
    kept = [note.split()[0] for note in freeform.notes()]
    assert [note for note in kept if note in acknowledged] == acknowledged
    assert len(kept) == len(set(kept))


@pytest.mark.parametrize("line", ["note two", "undo", "repair"])
def test_killed_at_each_step_that_touches_the_disk_it_loses_nothing(freeform, line):
    freeform("note one", "note taken back")
    with freeform.path.open("ab") as file:
        file.write(b'{"id":"torn')
    for step in count(1):
        copy = freeform.copy(f"step-{step}")

        def work(say, copy=copy, step=step):
            steps = count(1)

            def watch(frame, event, function):
                touches = event == "c_return" and function.__name__ in ("write", "fsync", "truncate", "replace")
                if touches and frame.f_code.co_filename.endswith(("journal.py", "files.py")) and next(steps) == step:
                    say("killed")
                    os.kill(os.getpid(), signal.SIGKILL)

            sys.setprofile(watch)
            copy(line)
            say("finished")
            os.kill(os.getpid(), signal.SIGKILL)

        [said] = Child(work).finish(-signal.SIGKILL)
        done = {"note two": ["one", "taken back", "two"], "undo": ["one"], "repair": ["one", "taken back"]}[line]
        assert copy.notes() in ([done] if said == "finished" else [done, ["one", "taken back"]])
        if said == "finished":
            break
    assert step > 4


def test_eight_processes_writing_at_once_lose_and_duplicate_nothing(freeform):
    coins = freeform.one("status")["result"]["heroes"][0]["numbers"]["coins"]

    def write(writer):
        def work(say):
            for number in range(4):
                freeform(f"note {writer}-{number}", "hero set coins +1", "status")

        return work

    for child in [Child(write(writer)) for writer in range(8)]:
        child.finish()
    notes = freeform.notes()
    assert sorted(notes, key=lambda note: note[0]) == [f"{writer}-{n}" for writer in range(8) for n in range(4)]
    assert freeform.one("status")["result"]["heroes"][0]["numbers"]["coins"] == coins + 32
    lines = [json.loads(raw) for raw in freeform.path.read_bytes().splitlines()[1:]]
    assert [line["n"] for line in lines] == list(range(1, len(lines) + 1))
    assert sorted(path.name for path in freeform.folder.iterdir()) == [".solo", "journal.jsonl"]


@pytest.mark.parametrize("room", [0, 1, 70])
def test_a_full_disk_is_a_clear_error_and_leaves_the_journal_as_it_was(freeform, room):
    before = freeform.path.read_bytes()
    *refused, read = outcomes(freeform, disk_with_room_for(len(before) + room), "note Rain.", "npc", "undo", "status")
    for status, printed, error in refused:
        assert (status, printed) == (1, "")
        assert "cannot be written" in error and "Nothing has changed" in error
    assert read[0] == 0
    assert freeform.path.read_bytes() == before


def test_on_a_full_disk_a_torn_line_stays_where_it_is_and_repair_harms_nothing(freeform):
    freeform.path.write_bytes(before := freeform.path.read_bytes() + b'{"id":"ab')
    read, written, repaired = outcomes(freeform, disk_with_room_for(0), "log", "note Rain.", "repair")
    assert read[0] == 0 and "passed over" in read[2]
    assert (written[0], repaired[0]) == (1, 1)
    assert freeform.path.read_bytes() == before
    assert sorted(path.name for path in freeform.folder.iterdir()) == [".solo", "journal.jsonl"]


def test_on_a_full_disk_the_shell_holds_prose_until_there_is_room(freeform):
    class Typist(io.StringIO):
        def readline(self):
            line = super().readline()
            if line == ">>\n":
                resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
            return line

    def work(say):
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        sys.stdin = Typist("> First.\nnote --private Second.\n>\nThird.\n.\n>>\n")
        sys.stdout = sys.stderr = io.StringIO()
        main(["play", "--campaign", str(freeform.folder)], standalone_mode=False)
        say(sys.stdout.getvalue())

    [said] = Child(work).finish()
    assert said.count("It is not lost") == 3
    kept = [(event["story"], event["private"]) for event in freeform.events("prose")]
    assert kept == [("First.", False), ("Second.", True), ("Third.", False)]


@pytest.mark.parametrize("locked", ["folder", "journal"])
def test_a_read_only_campaign_can_be_read_and_refuses_to_be_written(freeform, campaign_at, locked):
    # Whatever the commands import or read is loaded now, since nobody else may be allowed into the checkout.
    freeform("note Rain.", "status", "log", "undo", "redo")
    before, modes = freeform.path.read_bytes(), {"folder": (0o555, 0o666), "journal": (0o777, 0o444)}[locked]
    for path in (freeform.folder / ".solo", *(freeform.folder / ".solo").iterdir()):
        path.chmod(0o777)
    freeform.path.chmod(modes[1])
    freeform.folder.chmod(modes[0])

    def as_nobody():
        os.chdir(freeform.folder)
        if os.geteuid() == 0:
            os.setuid(NOBODY)

    here = campaign_at(freeform.folder.relative_to(freeform.folder))
    try:
        *refused, read = outcomes(here, as_nobody, "note More.", "undo", "log")
    finally:
        freeform.folder.chmod(0o755)
    for status, _, error in refused:
        assert status == 1 and "cannot be written" in error and "make the folder writable" in error
    assert read[0] == 0 and "Rain." in read[1]
    assert freeform.path.read_bytes() == before
