"""Reading a player's own rules file."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solo.errors import SoloError
from solo.rules.custom.formulas import dice_of, number_of

SOUND = """\
# dice = and success = in a comment are not the keys.
stats = ["Iron", "Wits"]
scores = [2, 1]
[meters]
health = 5
[rolls.move]
dice = "2d6 + stat"
success = ["hit"]
[rolls.move.outcomes]
hit = "7+"
miss = "6-"
"""
END = 'miss = "6-"\n'


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("scores = [2, 1]", "scores = [2, 1", 4, "not valid TOML"),
        ("scores = [2, 1]", "scors = [2, 1]", 3, "Did you mean 'scores'?"),
        ("scores = [2, 1]\n[meters]", "[meters]\nscores = [2, 1]", 4, "Move it above"),
        ("[2, 1]", "[2, 1, 0]", 3, "3 scores for 2 stats"),
        ("[2, 1]", '["2", 1]', 3, "scores = [2, 1, 1, 0]"),
        ("[2, 1]", '"3d"', 3, "Write dice like"),
        ('["Iron", "Wits"]', "{ Iron = 2, Wits = 1 }", 2, "with their numbers in scores"),
        ('"Wits"]', '\n"iron"]', 3, "used twice"),
        ('"Wits"', '"Bonus"', 2, "has a meaning already"),
        ('["Iron", "Wits"]', '"Iron, Wits"', 2, "its own quotes"),
        ("health = 5", "health = 0", 5, "starts full"),
        ("health = 5", 'health = "d8"', 5, "cannot have dice"),
        ("health = 5", 'health = "4 + Irn"', 5, "Did you mean 'iron'?"),
        ("health = 5", "health = 5.5", 5, "wrong kind"),
        ("[rolls.move]", "[roll.move]", 6, "Did you mean 'rolls'?"),
        ('dice = "2d6 + stat"\n', "", 6, "'rolls.move.dice' is missing"),
        ("2d6 + stat", "2d6 + stats", 7, "Did you mean 'stat'?"),
        ("2d6 + stat", "2d6 stat", 7, "no sign between"),
        ("2d6 + stat", "2d6 + stat +", 7, "'2d6 + stat +' "),
        ("2d6 + stat", "4d6 / 2 + stat", 7, "divides dice"),
        ("2d6 + stat", "2d6 + 2 / (stat - 1)", 7, "divides by 0"),
        ("2d6 + stat", "7 + stat", 7, "rolls no dice"),
        ("2d6 + stat", "2d6 - stat", 7, "A higher stat makes this roll harder"),
        ("2d6 + stat", "2d6 + stat - bonus", 7, "A bonus makes this roll harder"),
        ("2d6 + stat", "d4 + stat", 8, "never pass"),
        ("2d6 + stat", "2d6 + stat - difficulty", 6, "each need a number"),
        ('2d6 + stat"', '2d6 + stat"\ncount = "5+"', 7, "one pool"),
        ('success = ["hit"]\n', "", 6, "does not say what succeeds"),
        (END, END + '[rolls.save]\ndice = "d20"\nsuccess = 12', 14, 'Write "12+"'),
        ('["hit"]', '["hti"]', 8, "Did you mean 'hit'?"),
        ('["hit"]', '["hit", "miss"]', 8, "Every outcome is a success"),
        ('["hit"]', '["hit"]\nclue = "fumble"', 9, "no outcome 'fumble'"),
        ('"6-"', '"5-"', 9, "no outcome for a total of 6"),
        ('"6-"', '"6-2"', 11, "runs backwards"),
        ('"6-"', '"low"', 11, "not a range"),
        (END, END + 'great = "10+"', 12, "can never come up"),
        (END, END + '[skills]\nIron = ["climb",\n"melle"]', 14, "Did you mean 'Melee'?"),
        (END, END + '[skills]\nclimb = "Iron"', 13, "Put the stat first"),
        (END, END + '[skills]\nIron = "climb"\nWits = "climb"', 14, "both Iron and Wits"),
        (END, END + "[difficulties]\neasy = 6\ntough = 9", 12, "do not get harder"),
        (END, END + '[costs]\nbody = "2 helth"', 13, "Did you mean 'health'?"),
        (END, END + '[costs]\nmind = "0 health"', 13, "cannot be 0"),
        (END, END + "[money]\nprices = [1, 2]", 13, "9 rising numbers"),
        (END, END + '[contests]\nroll = "fight"', 13, "no roll 'fight'"),
        (END, END + '[contests]\ndamage = "d6 + sword"', 13, "'sword' means nothing"),
        (END, END + "[advancement]\nhighest = 1", 13, "cannot be 1"),
    ],
)
def test_a_mistake_is_refused_with_its_file_line_and_mend(solo, write, old, new, line, said):
    path = write("own.toml", SOUND.replace(old, new))
    refusal = solo.refusal("rulebook", "--rulebook", path)
    assert f"{path}, line {line}: " in refusal
    assert said in refusal


def test_a_broken_file_begins_no_campaign_and_does_not_stop_the_starter_being_printed(solo, write, tmp_path):
    path = write("own.toml", "")
    assert "holds no rules" in solo.refusal("new", tmp_path / "play", "--rulebook", path)
    assert not (tmp_path / "play").exists()
    assert "[rolls.action]" in solo("rulebook", "--rulebook", path, "--starter")


def test_a_file_may_be_typed_in_any_case_and_saved_on_windows(solo, write):
    typed = SOUND.replace("stats =", "Stats =").replace("+ stat", "+ STAT").replace('["hit"]', '"Hit"')
    path = write("own.toml", typed.replace("\n", "\r\n").encode("utf-16"))
    assert solo.one("check", "--rulebook", path, "--rating", 1, "--dice", "3,3")["outcome"] == "hit"


@given(st.integers(-30, 30), st.integers(-30, 30), st.integers(1, 9))
def test_arithmetic_has_the_usual_order_and_rounds_down(a, b, c):
    values = {"stat": a, "sleight of hand": b, "wits": c}
    assert number_of("3 * stat / Wits - (Sleight of Hand - stat) * 2", values) == 3 * a // c - (b - a) * 2
    assert number_of("stat / wits * sleight of hand / 2 + 1", values) == a // c * b // 2 + 1


@given(st.lists(st.sampled_from([*"d()[]+-*/!k% ", "stat", "6", "0", "kh", "dl", "f", "٣"]), max_size=9).map("".join))
def test_any_formula_is_dice_or_is_refused_with_a_mend(text):
    try:
        assert dice_of(text, {"stat": -1}) is not None
    except SoloError as error:
        assert error.what and error.mend
