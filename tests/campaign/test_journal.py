"""The journal as a file: saved by other programs, damaged, merged, repaired, copied and cached."""

import codecs
import json
import shutil

import pytest

from solo.campaign.journal import LINES_BETWEEN_SNAPSHOTS

NOTES = ["Café one.", "Second thing that happened.", "Three, “é”."]


@pytest.fixture
def noted(freeform):
    freeform(*(f"note {note}" for note in NOTES))
    return freeform


def rewrite(campaign, change):
    campaign.path.write_bytes(b"".join(change(campaign.path.read_bytes().splitlines(keepends=True))))


def indented(data):
    return "\n".join(json.dumps(json.loads(raw), indent=2) for raw in data.splitlines()).encode()


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda data: data.replace(b"\n", b"\r\n"), id="CRLF"),
        pytest.param(lambda data: codecs.BOM_UTF8 + data, id="BOM"),
        pytest.param(lambda data: b"\n" + data.replace(b"\n", b"\n\n \t\r\n"), id="blank lines"),
        pytest.param(lambda data: data.rstrip(), id="no last line end"),
    ],
)
def test_a_journal_is_read_and_added_to_as_an_editor_left_it(noted, saved):
    noted.path.write_bytes(before := saved(noted.path.read_bytes()))
    assert "sound" in noted("repair")
    assert noted.run("note Four.").stderr == ""
    assert noted.notes() == [*NOTES, "Four."]
    assert noted.path.read_bytes().startswith(before)


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda data: data.decode().encode("utf-16"), id="UTF-16"),
        pytest.param(lambda data: data.decode().encode("cp1252", "replace"), id="Windows-1252"),
        pytest.param(lambda data: data.replace(b"\n", b"\r"), id="CR"),
        pytest.param(lambda data: data.replace(b"}\n{", b"}{"), id="run together"),
        pytest.param(indented, id="indented"),
    ],
)
def test_repair_brings_back_all_of_a_journal_that_was_saved_in_another_form(noted, saved):
    noted.path.write_bytes(saved(noted.path.read_bytes()))
    assert "solo repair" in noted.refusal("status")
    assert noted.one("repair")["lost"] == []
    assert noted.notes() == NOTES


def test_a_last_line_torn_at_any_byte_is_set_aside_with_a_notice(noted):
    *whole, last = noted.path.read_bytes().splitlines(keepends=True)
    aside = noted.folder / "journal-torn.txt"
    for cut in [*range(1, len(last) - 14, 9), *range(len(last) - 14, len(last) - 1)]:
        noted.path.write_bytes(b"".join(whole) + last[:cut])
        result = noted.run("note Four.")
        assert result.exit_code == 0 and "set aside" in result.stderr
        assert aside.read_bytes() == last[:cut]
        assert noted.path.read_bytes().splitlines(keepends=True)[:-1] == whole
        aside.unlink()
    assert noted.notes() == [*NOTES[:2], "Four."]


def test_a_second_torn_line_does_not_replace_the_first(noted):
    for torn in (b'{"id":"a', b"\0" * 40):
        rewrite(noted, lambda lines, torn=torn: [*lines, torn])
        assert "set aside" in noted.run("status").stderr
    assert {path.read_bytes() for path in noted.folder.glob("journal-torn*")} == {b'{"id":"a', b"\0" * 40}


def test_a_whole_last_line_with_a_slip_in_it_is_damage_and_is_not_moved(noted):
    rewrite(noted, lambda lines: [*lines[:-1], lines[-1].replace(b"]}\n", b"],}\n")])
    assert "line 6" in noted.refusal("status")


@pytest.mark.parametrize(
    "damage", [b"\xff\xfe\x00", b'{"id":"x"}', b"[1]", b"<<<<<<< HEAD", b"=======", b"[" * 100_000], ids=range(6)
)
def test_damage_in_the_middle_is_reported_by_line_and_repair_keeps_a_copy_and_the_rest(noted, damage):
    rewrite(noted, lambda lines: [*lines[:4], b"\n", damage + b"\n", *lines[4:]])
    before = noted.path.read_bytes()
    for line in ("status", "note More.", "undo", "log"):
        said = noted.refusal(line)
        assert "journal.jsonl, line 6" in said and "solo repair" in said
    assert ("conflict marker" in said) == damage.startswith((b"<", b"="))
    assert "journal-damaged.jsonl" in noted("repair")
    assert (noted.folder / "journal-damaged.jsonl").read_bytes() == before
    assert noted.notes() == NOTES
    assert "sound" in noted("repair")


def test_repair_rescues_prose_from_a_broken_line_and_prose_typed_into_the_file(noted):
    rewrite(noted, lambda lines: [*lines[:4], lines[4][:-14] + b"\n", b"I typed this here.\n", *lines[5:]])
    done = noted.one("repair")
    assert (done["lost"], done["rescued"]) == ([5, 6], 2)
    assert noted.notes() == [NOTES[0], "Second thing that h", "I typed this here.", NOTES[2]]


def test_repair_keeps_the_seed_of_a_broken_first_line(noted):
    rewrite(noted, lambda lines: [lines[0][5:], *lines[1:]])
    assert "line 1" in noted.refusal("status")
    assert not noted.one("repair")["new_header"]
    assert (noted.state().seed, noted.notes()) == ("tests", NOTES)


def test_a_campaign_that_has_lost_its_heroes_goes_on_with_a_new_one(noted):
    rewrite(noted, lambda lines: [b"?\n", *lines[2:]])
    assert noted.one("repair")["new_header"]
    assert "solo hero add" in noted.refusal("check stealth")
    noted("hero add --name Bo", "ask is it so")
    assert [hero["name"] for hero in noted.one("status")["result"]["heroes"]] == ["Bo"]


def test_a_campaign_that_has_lost_the_beginning_of_its_adventure_goes_on_without_it(freeform):
    freeform("quest begin --length short --foundation living-world")
    freeform.shell("1", "1", "1", "note Rain.")
    rewrite(freeform, lambda lines: [*lines[:3], b"?\n", *lines[4:]])
    freeform("repair")
    assert freeform.one("status")["scene"] is None
    assert not any("error" in reply for reply in freeform.shell("1", "1", "1"))


def test_repair_keeps_both_sides_of_a_merge_and_the_people_of_each(noted):
    other, common = noted.copy("laptop"), noted.path.read_bytes()
    noted("world add person Odile", "world add place Mill", "world add thing Bell", "hero add --name Bo", "note Ours.")
    other("world add person Fenn", "world note fenn Limps.", "note --by Fenn Theirs.", "hero add --name Cy")
    ours, theirs = (each.path.read_bytes().removeprefix(common) for each in (noted, other))
    noted.path.write_bytes(common + b"<<<<<<< HEAD\n" + ours + b"=======\n" + theirs + b">>>>>>> laptop\n")
    assert "line 7" in noted.refusal("status")
    assert noted.one("repair")["markers"] == 3
    noted("world add faction Ropers")
    notes = {entry["name"]: entry["notes"] for entry in noted.one("world")["result"]["entries"]}
    assert [notes[name] for name in ("Odile", "Mill", "Bell", "Fenn", "Ropers")] == [[], [], [], ["Limps."], []]
    assert [(event["speaker"], event["story"]) for event in noted.events("speech")] == [("Fenn", "Theirs.")]
    assert [hero["name"] for hero in noted.one("status")["result"]["heroes"]] == ["Ada Quill", "Bo", "Cy"]


def test_a_line_that_a_sync_tool_has_doubled_counts_once(noted):
    rewrite(noted, lambda lines: [*lines, lines[3]])
    assert noted.notes() == NOTES
    assert noted.one("repair")["duplicates"] == 1


@pytest.mark.parametrize("line", ["status", "note More.", "npc", "undo", "log", "repair", "play", "play --json"])
def test_a_journal_from_a_newer_version_is_refused_and_untouched(noted, line):
    rewrite(noted, lambda lines: [lines[0].replace(b'"version":1', b'"version":2'), *lines[1:], b'{"torn'])
    shutil.rmtree(noted.folder / ".solo")
    assert "newer solo" in noted.refusal(line)
    assert [path.name for path in noted.folder.iterdir()] == ["journal.jsonl"]


def test_a_journal_alone_copied_elsewhere_goes_on_with_the_same_story(solo, noted, campaign_at, tmp_path, monkeypatch):
    noted("npc", "keep", "check stealth --dice 1,3")
    assert str(tmp_path) not in noted.path.read_text("utf-8")
    (inside := tmp_path / "a vault é" / "chapter 1").mkdir(parents=True)
    shutil.copy(noted.path, inside.parent)
    monkeypatch.chdir(inside)
    for line in ("trade clue", "nudge", "journey", "status"):
        assert solo(*line.split()) == noted(line)


@pytest.fixture
def cached(freeform):
    rewrite(
        freeform,
        lambda lines: [*lines, *(lines[2].replace(b'"id":"', b'"id":"%d' % n) for n in range(LINES_BETWEEN_SNAPSHOTS))],
    )
    freeform("world add person Odile", "undo", "redo")
    assert (freeform.folder / ".solo" / "snapshot").exists()
    return freeform


def test_a_snapshot_gives_what_the_whole_journal_does_and_a_damaged_one_is_ignored(cached):
    cached("npc", "journey")
    snapshot, state = cached.folder / ".solo" / "snapshot", cached.state()
    whole = snapshot.read_bytes()
    for damaged in (b"", whole[:-9], whole.replace(b"Odile", b"Odilo"), b"1 9999999999 0\n{}", b"0" + whole[1:]):
        snapshot.write_bytes(damaged)
        assert cached.state() == state
    shutil.rmtree(snapshot.parent)
    assert cached.state() == state
    assert snapshot.exists() and (snapshot.parent / ".gitignore").read_text() == "*\n"


def test_a_snapshot_is_not_believed_once_the_journal_before_it_has_changed(cached):
    cached.path.write_bytes(cached.path.read_bytes().replace(b"Ada Quill", b"Ida Quill"))
    assert "Ida Quill" in cached("status")
    rewrite(cached, lambda lines: lines[:-3])
    assert "Odile" not in cached("world")
    rewrite(cached, lambda lines: [*lines[:9], b"x" + lines[9][1:], *lines[10:]])
    assert "line 10" in cached.refusal("status")
