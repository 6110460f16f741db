import shlex
import shutil
from functools import cache

import pytest

from solo.campaign.journal import Journal
from solo.tables import library

read_once = cache(library.read_tables)


class Played:
    """A campaign's folder, and single commands in it."""

    def __init__(self, solo, folder):
        self.solo, self.folder, self.path = solo, folder, folder / "journal.jsonl"

    def words(self, line):
        return [*shlex.split(line), "--campaign", self.folder]

    def __call__(self, *lines):
        return "".join(self.solo(*self.words(line)) for line in lines)

    def run(self, line, **more):
        return self.solo.run(*self.words(line), **more)

    def one(self, line):
        return self.solo.one(*self.words(line))

    def refusal(self, line, status=1):
        """A refusal leaves the journal as it was."""
        before = self.path.read_bytes()
        said = self.solo.refusal(*self.words(line), status=status)
        assert self.path.read_bytes() == before
        return said

    def shell(self, *lines):
        return self.solo.play(self.folder, *lines)[1:]

    def events(self, *kinds):
        logged = self.solo.json(*self.words("log --all"))
        return [event for line in logged for event in line["events"] if not kinds or event["kind"] in kinds]

    def notes(self):
        return [event["story"] for event in self.events("prose")]

    def state(self):
        return Journal(self.folder, pytest.fail).state()

    def copy(self, name):
        return Played(self.solo, shutil.copytree(self.folder, self.folder.with_name(name)))


@pytest.fixture(autouse=True)
def tables_read_once(monkeypatch):
    """Reading the same tables for each of a thousand commands would be a third of these tests' time."""
    monkeypatch.setattr(library, "read_tables", read_once)


@pytest.fixture(scope="session")
def freeform_begun(solo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("begun")
    solo("new", folder, "--freeform", "--seed", "tests", "--name", "Ada Quill", "--pronouns", "she")
    solo("hero", "set", "stealth", "2", "--campaign", folder)
    return folder


@pytest.fixture
def freeform(solo, freeform_begun, tmp_path):
    """A new campaign of one hero, Ada Quill, whose Stealth takes a d4 and a d6."""
    return Played(solo, shutil.copytree(freeform_begun, tmp_path / "campaign"))


@pytest.fixture
def campaign_at(solo):
    return lambda folder: Played(solo, folder)
