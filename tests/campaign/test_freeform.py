"""Freeform play, by single commands: the world, the moves and their effects, and the player's own words."""

import shlex

import pytest

ODD = ["[bold]x[/npc]", "{hero.name} {{ 1 }} {% x", "a\\n \"b\" 'c' $HOME", "雨 🌧 שלום é", "<<<<<<< HEAD", '"}]}']


def numbers(campaign, hero=0):
    return campaign.one("status")["result"]["heroes"][hero]["numbers"]


def entries(campaign, words=""):
    return {entry["name"]: entry for entry in campaign.one(f"world show {words}")["result"]["entries"]}


def test_a_campaign_is_not_begun_over_another(solo, freeform):
    before = freeform.path.read_bytes()
    assert "already" in solo.refusal("new", freeform.folder, "--freeform")
    assert freeform.path.read_bytes() == before


def test_a_campaigns_command_outside_one_says_how_to_begin(solo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "solo new DIR" in solo.refusal("note", "Rain.")
    assert "no journal.jsonl" in solo.refusal("status", "--campaign", tmp_path)


def test_the_environment_can_name_the_campaign(solo, freeform):
    solo("note", "Rain.", env={"SOLO_CAMPAIGN": str(freeform.folder)})
    assert freeform.notes() == ["Rain."]


@pytest.mark.parametrize(
    "line", ["ask is it so", "roll 2d6", "roll people.manners", *"muse npc name place item loot job scene".split()]
)
def test_a_result_is_logged_unless_it_is_one_of_a_batch_or_is_kept_out(freeform, line):
    before = freeform.path.read_bytes()
    freeform(f"{line} -n 2", f"{line} --no-campaign")
    assert freeform.path.read_bytes() == before
    assert freeform.one(line)["text"] in freeform("log --last 1")


def test_an_open_choice_refuses_other_moves_but_not_notes_the_oracle_or_generators(freeform):
    freeform("check stealth --dice 1,3")
    assert "trade clue" in [option["command"] for option in freeform.one("status")["options"]]
    for line in ("rest", "next Breakfast", "countdown", "check stealth"):
        assert "settled first" in freeform.refusal(line)
    freeform("note Hm.", "ask is it so", "npc", "trade clue")
    assert numbers(freeform)["clues"] == 1


def test_a_clue_buys_the_benefit_of_its_scene_once(freeform):
    freeform("gain 2 clues")
    assert "nothing more for a clue" in freeform.refusal("clue")
    benefit = freeform.one("scene")["clue"]["text"]
    assert freeform.one("status")["result"]["benefit"] == benefit
    assert benefit in freeform("clue")
    assert numbers(freeform)["clues"] == 1
    assert "nothing more for a clue" in freeform.refusal("clue")


@pytest.mark.parametrize("face", range(1, 13))
def test_every_clue_benefit_can_be_spent_without_an_adventure(freeform, face):
    freeform("gain clue", "hero set heroism 1", f"scene --dice {face}", "clue")
    assert numbers(freeform)["clues"] == 0


def test_a_clue_is_not_wasted_on_what_the_hero_has_already(freeform, solo):
    freeform("gain clue", "scene --dice 4")
    assert "clue" not in [option["command"] for option in freeform.one("status")["options"]]
    assert "nothing now" in solo.refusal(*freeform.words("clue"))


def test_being_set_up_counts_in_the_oracles_odds(freeform):
    before = freeform.one("ask is it so --odds")
    freeform("prepare")
    assert freeform.one("ask is it so --odds") == freeform.one("ask is it so --odds --set-up --no-campaign") != before


def test_a_journey_has_its_cost_its_check_and_a_marker_and_stays_in_the_wilds(freeform):
    freeform("harm 1", "harm 1 --to composure", "harm 1 --to wealth", "hero add --name Bo")
    before = numbers(freeform)
    [leg] = freeform.one("journey --in wilds")["legs"]
    assert numbers(freeform) != before
    [tried] = freeform.shell("1 --hero Bo")
    assert tried["result"]["who"] == "Bo"
    freeform.shell("trade nothing")
    assert freeform.events("outcome")[-1]["story"] == leg["success" if tried["result"]["success"] else "failure"]
    assert len(freeform.events("countdown")) == 1
    assert freeform.one("journey")["setting"] == "wilds"


def test_the_countdown_keeps_its_markers_until_it_fires(freeform):
    assert [freeform.one("countdown --dice 6")["markers"] for _ in range(2)] == [1, 2]
    assert freeform.one("countdown --dice 1")["complication"]["text"] in freeform("log --last 1")
    assert freeform.one("status")["result"]["markers"] == 0


def test_a_correction_is_made_to_the_hero_who_is_named_and_is_logged(freeform):
    freeform("hero add --name 'Bo Reed'", "hero set coins 7 --hero reed")
    assert numbers(freeform, 1)["coins"] == 7 != numbers(freeform)["coins"]
    assert "corrected" in freeform("log --last 1")
    assert "No hero is called 'Cy'" in freeform.refusal("check stealth --hero Cy")


@pytest.mark.parametrize(
    ("surprises", "face", "outcome"),
    [(30, 31, "expected"), (30, 30, "altered"), (30, 15, "interrupted"), (0, 1, "expected"), (100, 100, "altered")],
)
def test_a_proposed_scene_goes_as_the_die_and_the_setting_say(freeform, surprises, face, outcome):
    freeform(f"settings surprises {surprises}")
    assert freeform.one(f"next Breakfast --dice {face}")["result"]["outcome"] == outcome


@pytest.mark.parametrize(("events", "count"), [(0, 0), (100, 5)])
def test_the_oracle_throws_in_events_from_open_threads_as_often_as_is_set(freeform, events, count):
    [thread] = entries(freeform, "threads")
    freeform(f"settings events {events}", *["ask is it so"] * 5)
    assert [thread in event["story"] for event in freeform.events("twist")] == [True] * count


@pytest.mark.parametrize(
    ("line", "mend"), [("surprises 101", "0 to 100"), ("dice loaded", "physical"), ("suprises", "'surprises'")]
)
def test_a_wrong_setting_is_refused_with_its_mend(freeform, line, mend):
    assert mend in freeform.refusal(f"settings {line}")


def test_what_is_in_the_story_comes_back_and_what_is_retired_never_does(freeform):
    for name in entries(freeform):
        freeform(f"world retire {shlex.quote(name)}")
    kinds = ("person", "place", "thing", "faction", "thread", "clock")
    freeform.shell(*(f"world add {kind} {each}{kind}" for kind in kinds for each in ("Live", "Dead")))
    freeform.shell(*(f"world retire Dead{kind}" for kind in kinds), "settings events 100", "settings surprises 100")
    told = freeform("scene -n 40", "complication -n 60", "nudge -n 10")
    told += freeform(*["ask is it so", "next Breakfast --dice 1", "countdown --markers 9"] * 4)
    assert "Dead" not in told
    assert all(f"Live{kind}" in told for kind in kinds)


def test_a_kept_person_has_their_notes_and_a_new_name_reaches_back(freeform):
    npc = freeform.one("npc")
    freeform("keep")
    assert any(npc["secret"] in note for note in entries(freeform)[npc["name"]]["notes"])
    freeform(f"world rename {shlex.quote(npc['name'])} Odile Tarr")
    assert freeform.events("result")[0]["story"].startswith("Odile Tarr")
    assert "nothing new to keep" in freeform.refusal("keep")


@pytest.mark.parametrize(
    ("generator", "kind"),
    [("place", "place"), ("item", "thing"), ("name", "person"), ("job", "thread"), ("complication", "thread")],
)
def test_a_result_is_kept_as_what_it_is(freeform, generator, kind):
    before = entries(freeform, kind)
    freeform(generator, "keep")
    assert len(entries(freeform, kind)) == len(before) + 1


def test_a_clock_that_fills_has_struck_and_can_be_restored(freeform):
    freeform("world add clock the flood --segments 3", "world tick flood --by 2")
    assert "2 of 3" in freeform("status")
    assert "is full" in freeform("world tick flood --by 5")
    assert "flood" not in freeform("status")
    freeform("world restore flood")
    assert entries(freeform)["the flood"]["filled"] == 2


def test_an_entry_is_found_by_any_word_of_its_name_and_a_doubt_is_refused(freeform):
    freeform(
        "world add person Zoë Tarr", "world add person Bo Tarr", "world add place Mill", "world add faction the Mill"
    )
    assert list(entries(freeform, "zoe")) == ["Zoë Tarr"]
    assert list(entries(freeform, "mill")) == ["Mill"]
    assert "Zoë Tarr, Bo Tarr" in freeform.refusal("world retire tarr")
    assert "already" in freeform.refusal("world add thing MILL")


def test_a_session_opens_with_a_recap_that_leaves_out_private_notes(freeform):
    freeform("note The ferry sank.", "note --private Buy milk.")
    recap = freeform("session")
    assert recap.startswith("Session 2") and "The ferry sank." in recap and "Ada Quill" in recap
    assert "milk" not in recap


@pytest.mark.parametrize("text", ODD)
def test_odd_characters_stay_text_in_notes_and_names(freeform, text):
    quoted = shlex.quote(text)
    freeform(f"note {quoted}", f"world add person {quoted}", f"hero set name {quoted}", "settings events 100")
    assert freeform.notes() == [text]
    assert text in entries(freeform)
    assert all(text in freeform(line) for line in ("log", "world", "status", f"nudge --name {quoted}"))


def test_escapes_are_stored_but_never_reach_the_terminal(freeform):
    text = "a\x1b[2J\x1b]0;title\x07\x03bad\x04b\x05\u202e\u2028c"
    printed = freeform(f"note '{text}'", f"world add place '{text}'", f"note --by '{text}' Hm.", "log", "world", "undo")
    assert freeform.notes() == [text]
    assert not set(printed) & set("\x1b\x07\x03\x04\x05\u202e")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_page_is_noted_from_a_pipe_however_it_was_saved(freeform, encoding):
    assert freeform.run("note", input="“Café.”\r\n\r\nTwo.\r\n".encode(encoding)).exit_code == 0
    assert freeform.notes() == ["“Café.”\n\nTwo."]


def test_a_page_that_cannot_be_saved_is_handed_back(freeform, write):
    freeform("world add person Bo Tarr", "world add person Cy Tarr")
    assert "A whole page." in freeform.run("note --by Tarr", input="A whole page.").stderr
    (editor := write("editor", '#!/bin/sh\necho "A whole page." > "$1"\n')).chmod(0o755)
    assert "unsaved-note.md" in freeform.run("note --by Tarr --edit", env={"VISUAL": str(editor)}).stderr
    assert (freeform.folder / "unsaved-note.md").read_text() == "A whole page.\n"
