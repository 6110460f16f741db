"""The GM's commands."""

import pytest


@pytest.fixture
def game(begin):
    return begin("--mystery --foundation living-world", "--spoilers")


def test_a_scene_is_shown_with_what_to_read_aloud_apart_from_the_notes(game):
    aloud, notes = game("gm show 3").split("For the GM")
    scene = game.scenes["scene-3"]
    assert all(paragraph in aloud for paragraph in scene["text"].split("\n\n"))
    for text in (scene["approaches"][0]["success"], *(secret["text"] for secret in game.adventure["secrets"])):
        assert text in notes and text not in aloud
    assert game.last["scene"] == "scene-1"


def test_a_person_is_shown_by_role_and_their_lie_is_for_the_gm_alone(game):
    aloud, notes = game("gm show schemer").split("For the GM")
    assert game.name("schemer") in aloud and "schemer" not in aloud and "False alibi" in notes


def test_any_scene_can_be_jumped_to_even_from_the_middle_of_a_roll(game):
    game.rolled("try 1", succeeds=True)
    game(f"gm jump {game.adventure['finale']}")
    game.rolled("try 1", succeeds=False)
    assert game.offered("act")
    game(f'gm jump "{game.scenes["scene-4"]["title"]}"')
    assert game.last["scene"] == "scene-4" and game.offered("try")


def test_what_the_players_have_found_is_marked(game):
    game("gm found 1, b")
    assert game.last["known"] == {"evidence": ["evidence-1"], "secrets": ["secret-2"]}
    assert game("gm show").count("[x]") == 2


@pytest.mark.parametrize("line", ["gm show 99", "gm jump 0", "gm found 1 z", "gm show nobody"])
def test_what_is_not_there_is_refused_and_nothing_is_marked(game, line):
    assert game.refusal(line)
    game("status")
    assert game.last["known"] == {"evidence": [], "secrets": []}


def test_the_scheme_has_no_step_after_its_last(begin):
    game = begin("--mystery --foundation living-world", "--spoilers", countdown="d1")
    game(*["countdown"] * len(game.adventure["omens"]), "gm jump 2", "countdown")
    assert game.last["scene"] == "scene-2" and game.result("casebook")["omens"] == game.adventure["omens"]
