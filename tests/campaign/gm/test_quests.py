"""Beginning and leaving adventures, and what one leaves to the next."""

import json
from collections import Counter

from solo.tables.library import Library


def test_play_goes_from_nothing_to_a_hero_and_a_first_scene(solo, tmp_path):
    [opening] = solo.play(tmp_path / "new")
    assert opening["scene"] == "scene-1" and opening["options"][0]["command"] == "try 1"


def test_an_offer_can_be_declined_and_another_begun_from_freeform_play(begin):
    game = begin()
    patron = game.name("patron")
    assert patron in game("world")
    game("quest decline")
    assert game.last["scene"] is None and game.offered("quest") == ["quest begin"]
    assert patron not in game("world")
    game("next Breakfast", "quest begin")
    assert game.last["scene"] == "scene-1" and game.adventure["title"] not in game.last["text"]


def test_an_offer_that_comes_after_a_contest_can_still_be_declined(begin):
    game = begin("--foundation in-media-res --length short")
    game.rolled("try 1", succeeds=False)
    assert game.adventure["hook"] in game("act yield")
    assert "declined" in game("quest decline")


def test_a_paused_scheme_waits_and_keeps_its_countdown(begin):
    game = begin()
    game("countdown", "countdown", "quest pause")
    assert "paused" in game.refusal("try 1")
    game("countdown --markers 0", "next Breakfast", "quest resume")
    assert game.offered("try") and game.result("status")["markers"] == 2


def test_an_abandoned_adventure_keeps_its_secrets_and_is_a_loose_end(begin):
    game = begin()
    game.rolled("try 1", succeeds=True)
    assert "too late" in game.refusal("quest decline")
    assert game.adventure["truth"] not in game("quest abandon") + game.log()
    assert any(game.adventure["title"] in each["name"] for each in game.result("status")["open"])


def test_a_later_adventure_brings_back_survivors_a_loose_end_and_the_heros_people(begin):
    game = begin()
    friend = next(entry["name"] for entry in game.result("world")["entries"] if entry["kind"] == "person")
    game(f"gm jump {game.adventure['finale']} --spoilers", "gm end costly --spoilers")
    patron, schemer, title = game.name("patron"), game.name("schemer"), game.adventure["title"]
    prologue = game("quest begin --foundation living-world --shape chain")
    assert all(each in prologue for each in (patron, schemer, friend, title))
    on_the_way = ""
    game("gm found --spoilers")
    while not game.offered("confront") or not all(each in on_the_way for each in (schemer, friend, title)):
        on_the_way += game(game.offered("go")[0])
        game("gm found --spoilers")
    assert "hamper" in on_the_way and "set up well: yes" in on_the_way
    finale = game("confront")
    assert patron in finale and "ally counts" in finale
    game("gm end triumph --spoilers")
    assert not any(title in each["name"] for each in game.result("status")["open"])
    assert schemer not in game("quest begin")


def test_three_adventures_repeat_no_scheme_shape_name_or_row(solo, tmp_path):
    lines = ["gm end triumph --spoilers", "quest begin"] * 2
    solo("new", tmp_path, "--seed", "three")
    assert not any("error" in reply for reply in solo.play(tmp_path, *lines))
    journal = [json.loads(line) for line in (tmp_path / "journal.jsonl").read_text("utf-8").splitlines()[1:]]
    changes = [event.get("changes", {}) for line in journal for event in line["events"]]
    stories = [story for each in changes if (story := (each.get("adventure") or {}).get("story"))]
    assert len({story["scheme"] for story in stories}) == len({story["shape"] for story in stories}) == 3
    heroes = [hero for each in changes for hero in each.get("party", {}).values() if "name" in hero]
    people = [*heroes, *heroes[0]["ties"], *(person for story in stories for person in story["cast"])]
    assert max(Counter(word for person in people for word in person["name"].split()).values()) == 1
    library, used = Library(), {}
    for table, marks in (pair for each in changes for pair in each.get("used", {}).items()):
        earlier = used.setdefault(table, set())
        assert earlier.isdisjoint(marks) or len(earlier) == len(library.table(table).rows), table
        earlier.update(marks)
