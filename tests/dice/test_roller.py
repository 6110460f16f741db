from collections import Counter

import pytest

from solo.dice.roller import Roller, ScriptedRoller
from solo.errors import SoloError

D6 = range(1, 7)


def throws(roller, count=20):
    return [roller.roll(D6, "d6") for _ in range(count)]


def test_a_seed_repeats_its_dice_and_another_does_not():
    assert throws(Roller("a")) == throws(Roller("a")) != throws(Roller("b"))


def test_picking_content_does_not_move_the_dice():
    roller = Roller("a")
    roller.pick("xyz")
    assert throws(roller) == throws(Roller("a"))


def test_picks_follow_their_weights():
    roller = Roller("a")
    counts = Counter(roller.pick("xy", [1, 3]) for _ in range(8000))
    assert counts["y"] / 8000 == pytest.approx(0.75, abs=0.02)


def test_a_scripted_roller_gives_its_faces_and_still_picks_by_the_seed():
    roller = ScriptedRoller([3, 1, 6], "a")
    assert throws(roller, 3) == [3, 1, 6]
    assert roller.shuffled(range(9)) == Roller("a").shuffled(range(9))
    roller.finish()


@pytest.mark.parametrize("faces", [[3], [3, 1, 6], [3, 7]])
def test_faces_that_do_not_fit_are_refused_with_the_dice_needed(faces):
    roller = ScriptedRoller(faces)
    throws(roller, 2)
    with pytest.raises(SoloError, match="d6, d6"):
        roller.finish()
