"""Nothing that the heroes have not learned is shown, wherever a player looks."""

import json
from random import Random

import pytest

LOOKS = ("casebook", "status", "world", "log")
SLIPS = ("go nowhere", "talk nobody", "accuse nobody", "gm show")


@pytest.mark.parametrize(
    ("seed", "options"), [("ash", "--mystery"), ("elm", "--no-mystery"), ("oak", "--shape flight")]
)
def test_random_play_reaches_an_ending_and_spoils_nothing_on_the_way(begin, seed, options):
    game, chance = begin(options, seed=seed, countdown="d6"), Random(seed)
    adventure, told = game.adventure, game.last["text"]
    for move in range(200):
        reply = game.last
        if reply["ending"]:
            break
        looks = [game.run(line) for line in (*LOOKS, *SLIPS)] if move % 6 == 0 else []
        shown = json.dumps(reply, ensure_ascii=False) + "".join(each.stdout + each.stderr for each in looks)
        for key, known in reply["known"].items():
            assert not [each for each in adventure[key] if each["id"] not in known and each["text"] in shown]
        assert adventure["truth"] not in shown
        # Only the story itself may bring a name up.
        for name in [each["name"] for each in (*adventure["cast"], *adventure["places"])]:
            assert name not in shown or name.split()[0] in told or name.casefold() in told.casefold()
        told += game(chance.choice(reply["options"])["command"])
    assert game.last["ending"] in adventure["endings"]


def test_a_stranger_who_is_in_the_adventure_is_refused_like_one_who_is_not(begin):
    game = begin()
    stranger = next(p["name"] for p in game.adventure["cast"] if p["name"].split()[0] not in game.last["text"])
    for command in ("talk", "accuse"):
        assert game.refusal(f"{command} '{stranger}'").replace(stranger, "Zz") == game.refusal(f"{command} Zz")


def test_undoing_a_roll_and_making_it_again_gives_the_same_dice(begin):
    game = begin()
    first = game("try 1")
    assert game("undo", "try 1") == first


def test_the_gms_commands_need_spoilers(begin):
    game = begin()
    for line in ("gm show", "gm jump 2", "gm found", "gm end triumph"):
        assert "--spoilers" in game.refusal(line)
