"""What version 1 saved, every version opens. See tests/fixtures/README.md before touching either file."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

FIXTURES = Path(__file__).parent.parent / "fixtures"
ADVENTURE = FIXTURES / "adventure-v1.json"


@pytest.fixture
def old(campaign_at, tmp_path):
    shutil.copy(FIXTURES / "journal-v1.jsonl", tmp_path / "journal.jsonl")
    return campaign_at(tmp_path)


def ending_of(campaign):
    pick, reply = Random("old files").choice, campaign.one("status")
    for _ in range(600):
        commands = [option["command"] for option in reply["options"]]
        hasty = [command for command in commands if command.startswith(("act auto", "confront", "decide", "go "))]
        [reply] = campaign.shell(pick(hasty or commands))
        assert "error" not in reply
        if reply["ending"]:
            break
    return reply["ending"]


def test_a_version_1_journal_still_has_its_story_its_world_and_its_party(old):
    assert old.notes() == [
        "The ferry was late again — and the rain had found its way into every coat.",
        "Remember the wet coins.",
        "This line is undone and redone.",
    ]
    assert [event["speaker"] for event in old.events("speech")] == ["Zoë Marsh", "Odile Tarr"]
    world = {entry["name"]: entry for entry in old.one("world --all")["result"]["entries"]}
    assert world["Odile Tarr"]["notes"] == ["Spins rope.", "Owes the ferryman money."]
    assert (world["Old Fenn"]["retired"], world["the flood"]["filled"]) == ("dead", 2)
    standing = old.one("status")["result"]
    assert (standing["session"], len(standing["heroes"]), standing["heroes"][0]["name"]) == (2, 2, "Zoë Marsh")
    assert old.one("settings")["result"]["surprises"] == 50
    assert "Zoë Marsh" in old("hero show")
    assert "sound" in old("repair")


def test_a_version_1_journal_goes_on_from_its_contest_to_an_ending(old):
    assert "act auto" in [option["command"] for option in old.one("status")["options"]]
    assert ending_of(old)
    assert old.path.read_bytes().startswith((FIXTURES / "journal-v1.jsonl").read_bytes())


def test_a_version_1_journal_can_be_undone_to_before_its_adventure(old):
    old("undo", "undo", "undo")
    assert old.one("status")["scene"] is None
    old("redo")
    assert old.one("status")["scene"]


def test_a_version_1_adventure_is_told_as_it_was_saved(solo):
    saved, opened = json.loads(ADVENTURE.read_text("utf-8")), solo.one("adventure", "--from", ADVENTURE)
    assert all(opened[key] == saved[key] for key in ("title", "hook", "truth", "omens", "endings", "mystery"))
    assert [scene["text"] for scene in opened["scenes"]] == [scene["text"] for scene in saved["scenes"]]


def test_a_version_1_adventure_can_be_played_to_an_ending(solo, campaign_at, tmp_path):
    solo("new", tmp_path, "--adventure", ADVENTURE, "--seed", "old")
    assert ending_of(campaign_at(tmp_path))
