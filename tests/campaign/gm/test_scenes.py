"""Facing scenes, paying for failure, and getting about."""

import pytest

AT_ONCE = "--foundation in-media-res --length short"


def test_approaches_are_offered_with_their_skill_and_without_their_difficulty(begin):
    game = begin()
    approaches = game.adventure["scenes"][0]["approaches"]
    labels = [option["label"] for option in game.last["options"]][: len(approaches)]
    assert labels == [f"{each['text']} ({each['skill']})" for each in approaches]
    assert f", {approaches[0]['difficulty']}:" in game("try 1")


def test_a_failure_costs_something_opens_the_way_and_cannot_be_tried_again(begin):
    game = begin()
    before = game.numbers(), game.result("status")["markers"]
    assert game.adventure["scenes"][0]["approaches"][0]["failure"] in game.rolled("try 1", succeeds=False)
    assert game.offered("go") and not game.offered("try")
    assert (game.numbers(), game.result("status")["markers"]) != before
    assert "dealt with" in game.refusal("try 2")


def test_evidence_is_never_lost_though_every_roll_fails(begin):
    game = begin("--mystery --length short --foundation living-world")
    while True:
        labels = {option["command"]: option["label"] for option in game.last["options"]}
        rolls = [c for c, label in labels.items() if c.startswith(("try", "search")) or "know more" in label]
        leads = [c for c, label in labels.items() if c.startswith("go") and not label.startswith("Go back")]
        if game.offered("act"):
            game("act yield")
        elif rolls:
            game.rolled(rolls[0], succeeds=False)
            game("hero set fortitude 4", "hero set resilience 4", "status")
        elif leads:
            game(leads[0])
        else:
            break
    assert set(game.last["known"]["evidence"]) == {piece["id"] for piece in game.adventure["evidence"]}


def test_an_action_of_the_players_own_resolves_the_scene_and_earns_its_evidence(begin):
    game = begin()
    assert "Bribe the ferryman" in game.rolled("try bribe the ferryman --skill bargain", succeeds=True)
    assert game.offered("go") and game.evidence_in("scene-1")[0] in game.last["known"]["evidence"]


@pytest.mark.parametrize(("succeeds", "start"), [(True, "1 ahead"), (False, "2 behind")])
def test_a_contest_opens_with_a_roll_of_the_chosen_skill(begin, succeeds, start):
    game = begin(AT_ONCE)
    text = game.rolled("try 2", succeeds=succeeds)
    assert f", {game.adventure['scenes'][0]['approaches'][1]['skill']} " in text and start in text
    assert game.offered("act")


def test_a_lost_contest_turns_the_story(begin):
    game = begin(AT_ONCE)
    game.rolled("try 1", succeeds=False)
    game("act yield")
    assert game.offered("go") and game.last["known"]["evidence"] and game.last["ending"] is None


@pytest.mark.parametrize("line", ["search", "talk", "go anywhere", "confront", "prepare"])
def test_there_is_no_leisure_before_a_contest(begin, line):
    assert "no " in begin(AT_ONCE).refusal(line)


def test_a_place_has_changed_on_going_back(begin):
    game = begin()
    game.rolled("try 1", succeeds=True)
    game(game.offered("go")[0], "gm found --spoilers")
    again, scene = game("go scene-1"), game.scenes["scene-1"]
    assert scene["text"] not in again and game.places[scene["place"]] in again.rpartition(scene["title"])[2]


@pytest.mark.parametrize("line", ["go scene-2", "prepare", "rest"])
def test_travelling_preparing_and_resting_feed_the_countdown_and_the_scheme(begin, line):
    game = begin(countdown="d1")
    game("gm found --spoilers", "harm 1")
    game(line)
    if game.offered("trade"):
        game(game.offered("trade")[0])
    assert game.result("casebook")["omens"] == game.adventure["omens"][:1]


def test_the_last_step_brings_the_finale_on_the_schemers_terms(begin):
    game = begin(countdown="d1")
    for _ in game.adventure["omens"][:-1]:
        game("countdown")
    assert game.last["scene"] == game.adventure["start"]
    assert "schemer's terms" in game("countdown")
    assert game.last["scene"] == game.adventure["finale"]


def test_in_a_party_a_check_is_offered_to_whoever_is_best_at_it(begin):
    game = begin("--mystery --foundation living-world", "--heroes", 2)
    first, second = (hero["name"] for hero in game.result("status")["heroes"])
    skill = game.adventure["scenes"][0]["approaches"][0]["skill"]
    game(f"hero set {skill} 1", f"hero set {skill} 4 --hero '{second}'", "status")
    assert game.offered("try 1") == [f"try 1 --hero '{second}'"]
    text = game.rolled(game.offered("try 1")[0], succeeds=True)
    assert f"{second}, {skill} 4" in text and f"{first}, " not in text and game.offered("go")
