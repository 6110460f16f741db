"""Each of the twelve things that a clue can buy."""

import pytest

PLAIN = "--no-mystery --foundation living-world --shape chase"


@pytest.fixture
def spend(begin):
    def spend(benefit, *first, **more):
        game = begin(PLAIN, benefit=benefit, **more)
        game(*first, "gain 1 clue")
        return game, game("clue")

    return spend


def next_meeting(game):
    foe = game.cast("foe")[0]["id"]
    return next(scene for scene in game.adventure["scenes"][1:] if foe in scene["cast"])


def test_safe_travel_adds_no_marker_once(spend):
    game, _ = spend("safe-travel", "gm found --spoilers")
    game("go scene-2", "gm found --spoilers")
    assert game.result("status")["markers"] == 0
    game("go scene-1")
    assert game.result("status")["markers"] == 1


def test_perception_passes_a_check_without_a_roll(spend):
    game, _ = spend("perception")
    assert "[" not in game("search") and game.last["result"]["success"]


def test_fate_answers_yes(spend):
    game, _ = spend("fate")
    game("ask 'Is the door open?' --unlikely")
    assert (game.last["answer"], game.last["dice"]) == ("yes", [])


def test_fate_holds_the_scheme_back_one_step(spend):
    game, _ = spend("fate", countdown="d1")
    game("countdown", "countdown")
    assert len(game.result("casebook")["omens"]) == 1


def test_heroism_comes_back(spend):
    game, _ = spend("heroism", "hero set heroism 1")
    assert game.numbers()["heroism"] == 2


def test_advantage_sets_the_hero_up(spend):
    assert spend("advantage")[0].offered("spend") == ["spend set-up"]


def test_something_useful_is_where_it_was_said_to_be(spend):
    game, text = spend("find-item")
    [place] = game.result("casebook")["stashes"]
    assert place.casefold() in text.casefold()
    scene = next(id for id, each in game.scenes.items() if game.places[each["place"]] == place)
    game("gm found --spoilers")
    assert "It helps with" in game(f"go {scene}")
    assert not game.result("casebook")["stashes"]


@pytest.mark.parametrize("benefit", ["find-foe", "foe-shows"])
def test_a_foe_is_where_the_clue_says(spend, benefit):
    game, text = spend(benefit, "gm found --spoilers")
    place = game.places[next_meeting(game)["place"]]
    assert place.casefold() in text.casefold()
    assert game.result("casebook")["sightings"] == [{"who": game.name("foe"), "place": place}]


@pytest.mark.parametrize(("benefit", "start"), [("foe-shows", "2 ahead"), ("foe-stumbles", "3 ahead")])
def test_a_foes_mistake_counts_at_the_next_meeting_wherever_that_is(spend, benefit, start):
    game, _ = spend(benefit, "gm found --spoilers")
    contest = next(scene["id"] for scene in game.adventure["scenes"] if scene["contest"])
    game(f"gm jump {contest} --spoilers")
    assert start in game.rolled("try 1", succeeds=True)


def test_a_lucky_meeting_tells_something_true_and_names_no_unseen_place(spend):
    game, text = spend("lucky-meeting")
    known = game.last["known"]
    [fact] = [each for key in known for each in game.adventure[key] if each["id"] in known[key]]
    assert fact["text"] in text
    here = game.places[game.scenes["scene-1"]["place"]]
    assert all(piece["place"] == here for piece in game.result("casebook")["evidence"])


def test_aid_comes_from_the_heros_own_people_and_heals(begin):
    game = begin(PLAIN, benefit="aid")
    whole = game.numbers()["fortitude"]
    friend = next(entry["name"] for entry in game.result("world")["entries"] if entry["kind"] == "person")
    assert friend in game("harm 2", "gain 1 clue", "clue")
    assert game.numbers()["fortitude"] == whole


def test_a_way_round_slips_past_a_foe_once_with_all_the_evidence(spend):
    game, _ = spend("bypass", "gm found --spoilers")
    scene = next_meeting(game)["id"]
    game(f"gm jump {scene} --spoilers", "try --unseen")
    assert set(game.evidence_in(scene)) <= set(game.last["known"]["evidence"])
    assert "no way past" in game.refusal("try --unseen")


def test_a_way_round_that_was_never_used_counts_in_the_finale(spend):
    game, _ = spend("bypass")
    game(f"gm jump {game.adventure['finale']} --spoilers")
    assert "back way" in game.log()


def test_coming_and_going_brings_no_new_benefit(begin):
    game = begin(PLAIN)
    first = game.result("status")["benefit"]
    game("gm found --spoilers", "go scene-2", "gm found --spoilers", "go scene-1")
    assert game.result("status")["benefit"] == first
    game("gain 2 clues", "clue", "quest pause", "quest resume")
    assert "nothing more" in game.refusal("clue")


def test_in_a_party_whoever_has_the_clue_spends_it(begin):
    game = begin(PLAIN, "--heroes", 2, benefit="advantage")
    second = game.result("status")["heroes"][1]["name"]
    game(f"gain 1 clue --hero '{second}'", "clue")
    assert game.offered("spend") == [f"spend set-up --hero '{second}'"]
