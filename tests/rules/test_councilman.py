"""Rolls, Advantage and healing under Aaron Councilman's rules."""

from fractions import Fraction

import icepool
import pytest

RULES = ("--rules", "councilman")
OUTCOMES = ("very-bad", "bad", "mixed", "good", "very-good")


@pytest.fixture
def sheet(write):
    return lambda text="", name="Ada": write(f"{name}.toml", f'rules = "councilman"\nname = "{name}"\n{text}')


def changed(result):
    return {change["what"]: change["after"] for change in result["changes"]}


def odds(solo, *words):
    return [Fraction(chance) for chance in solo.one(*words, *RULES, "--odds")["odds"].values()]


def ratings(*values):
    return [word for value in values for word in ("--rating", value)]


@pytest.mark.parametrize(
    ("difficulty", "lowest"),
    [
        ("very-easy", (2, 5, 8, 11)),
        ("easy", (5, 8, 11, 14)),
        ("medium", (8, 11, 14, 17)),
        ("hard", (11, 14, 17, 20)),
        ("very-hard", (14, 17, 20, 23)),
    ],
)
def test_each_outcome_begins_where_the_table_says(solo, difficulty, lowest):
    def outcome(total):
        return solo.one("check", *RULES, "--rating", total - 2, "--dice", "1,1", "--difficulty", difficulty)["outcome"]

    assert tuple(map(outcome, lowest)) == OUTCOMES[1:]
    assert tuple(outcome(total - 1) for total in lowest) == OUTCOMES[:-1]


@pytest.mark.parametrize(
    ("bonus", "ways", "whole"),
    [(0, (21, 22, 15, 6, 0), 64), (1, (69, 143, 187, 113, 0), 512), (-1, (300, 143, 58, 11, 0), 512)],
)
def test_no_bonus_against_medium_is_never_very_good(solo, bonus, ways, whole):
    assert odds(solo, "check", "--rating", 0, "--bonus", bonus) == [Fraction(each, whole) for each in ways]


def test_opposed_odds_agree_with_icepool(solo):
    difference = icepool.d8.highest(3, 2) + 2 - icepool.d8.lowest(4, 2) - 5
    bands = difference.map(lambda d: (d >= -5) + (d >= -2) + (d >= 3) + (d >= 6))
    found = odds(solo, "check", "--rating", 2, "--bonus", 1, "--against", 5, "--their-bonus", -2)
    assert found == [bands.probability(band) for band in range(5)]


def test_a_dangerous_roll_turns_bad_into_very_bad(solo):
    assert odds(solo, "check", "--rating", 0, "--dangerous")[:2] == [Fraction(43, 64), 0]


@pytest.mark.parametrize(("increase", "dice", "kept"), [(1, "2,7", [7, 2]), (2, "2,7,5", [7, 5])])
def test_a_decrease_cancels_one_increase(solo, sheet, increase, dice, kept):
    ada = sheet("advantage = 2")
    result = solo.one("check", "strength", "--hero", ada, "--increase", increase, "--bonus", -1, "--dice", dice)
    assert (result["kept"], changed(result)["Advantage"]) == (kept, 2 - increase)


def test_the_library_search_is_bad_and_then_mixed(solo):
    search = ("group", *RULES, "--difficulty", "easy", "--magnitude", 10)
    first = solo.one(*search, *ratings(2, 2, 1, 1), "--dice", "8,7,6,7,5,6,7,6")
    assert (first["total"], first["quotient"], first["outcome"]) == (58, 5, "bad")
    second = solo.one(*search, *ratings(2, 2, 1, 1), "--dice", "4,5,4,5,4,5,4,6", "--so-far", 58)
    assert (second["total"], second["quotient"], second["outcome"], second["gm_gains"]) == (101, 10, "mixed", 1)


@pytest.mark.parametrize(("third", "total", "outcome"), [("7,7", 0, "mixed"), ("8,8", 1, "good")])
def test_sneaking_into_the_museum_adds_up_outcomes_and_only_the_end_is_dangerous(solo, third, total, outcome):
    faces = f"6,6,5,6,{third},8,8"
    result = solo.one("group", *RULES, *ratings(0, 0, 1, 4), "--difficulty", "hard", "--dangerous", "--dice", faces)
    assert (result["total"], result["outcome"]) == (total, outcome)


def test_a_cooperative_roll_takes_a_task_and_a_difficulty_each(solo, sheet):
    heroes = ("--hero", sheet("[attributes]\nwisdom = 2"), "--hero", sheet(name="Bo"))
    each = ("--difficulty", "easy", "--difficulty", "hard", "--dice", "5,4,5,4")
    result = solo.one("group", "wisdom, strength", *heroes, *each)
    assert [roll["outcome"] for roll in result["rolls"]] == ["good", "very-bad"]


def test_a_group_of_one_has_the_odds_of_a_check(solo):
    alone = odds(solo, "check", "--rating", 3)
    assert odds(solo, "group", "--rating", 3) == odds(solo, "group", "--rating", 3, "--magnitude", 1) == alone


@pytest.mark.parametrize(
    ("dice", "changes"),
    [
        ("1,2", {"GM's Advantage": 2}),
        ("3,4", {"GM's Advantage": 1}),
        ("4,5", {"GM's Advantage": 1}),
        ("6,7", {}),
        ("7,8", {"Advantage": 1}),
        ("6,6", {"clues": 1}),
    ],
)
def test_outcomes_pay_both_sides(solo, sheet, dice, changes):
    ada = sheet("[attributes]\nwisdom = 2")
    assert changed(solo.one("check", "wisdom", "--hero", ada, "--dice", dice)) == changes


def test_a_repercussion_takes_the_place_of_the_gms_advantage(solo, sheet):
    assert not solo.one("check", "wisdom", "--hero", sheet(), "--dice", "1,2", "--repercussion")["changes"]


def test_the_gm_decreases_a_roll_only_with_advantage_to_spare(solo, sheet):
    assert solo.one("check", "wisdom", "--hero", sheet("gm_advantage = 2"), "--dice", "7,8")["total"] == 15
    result = solo.one("check", "wisdom", "--hero", sheet("gm_advantage = 3"), "--dice", "7,8,7")
    assert (result["total"], changed(result)["GM's Advantage"]) == (14, 2)


def test_an_experience_costs_advantage_unless_its_relic_has_some(solo, sheet):
    ada = sheet('items = [{ name = "compass", experiences = { "Lost at sea" = 2 } }]')
    roll = ("check", "wisdom", "--hero", ada, "--experience", "sea", "--dice", "6,7", "--save")
    assert solo.one(*roll)["total"] == 15
    assert "takes 1 Advantage, and Ada has 0" in solo.refusal(*roll)
    solo("refresh", "--hero", ada, "--save")
    assert solo.one(*roll)["total"] == 15


def test_what_is_spent_waits_for_one_roll(solo, sheet):
    ada = sheet('advantage = 2\nset_up = true\nexperiences = { "Night watch" = 2 }')
    for what in ("advantage", "experience night", "set-up"):
        solo("spend", what, "--hero", ada, "--save")
    assert solo.one("check", "wisdom", "--hero", ada, "--dice", "1,1,1,6,7", "--save")["total"] == 15
    assert solo.one("check", "wisdom", "--hero", ada, "--dice", "6,7")["total"] == 13


@pytest.mark.parametrize(
    ("tag", "feat", "asked", "rolled"),
    [
        ("superhuman", "ordinary", "medium", "easy"),
        ("superhuman", "ordinary", "very-easy", "very-easy"),
        ("superhuman", "superhuman", "medium", "medium"),
        ("Simple & Weak", "simple", "hard", "medium"),
        ("complex", "trivial", "medium", "hard"),
        ("complex", "complex", "very-hard", "very-hard"),
    ],
)
def test_a_tag_moves_the_difficulty_by_a_row(solo, sheet, tag, feat, asked, rolled):
    ada = sheet(f'[tags]\n"Create Fire" = "{tag}"')
    result = solo.one(
        "check", "willpower create fire", "--hero", ada, "--feat", feat, "--difficulty", asked, "--dice", "1,2"
    )
    assert (result["difficulty"], result["awry"]) == (rolled, tag == "complex")


def test_simple_magic_does_trifles_without_a_roll_and_nothing_complex(solo, sheet):
    roll = ("check", "willpower create fire", "--hero", sheet('tags = { create_fire = "simple" }'), "--feat")
    result = solo.one(*roll, "trivial")
    assert (result["success"], result["dice"]) == (True, [])
    assert "Complex & Powerful" in solo.refusal(*roll, "complex")


@pytest.mark.parametrize(("dice", "helped"), [("5,6", [("Ada", "Advantage")]), ("5,5", [])])
def test_help_that_is_mixed_or_better_gives_advantage(solo, sheet, dice, helped):
    result = solo.one("assist", "strength", "--hero", sheet(name="Bo"), "--hero", sheet(), "--dice", dice)
    assert [(each["hero"], each["what"]) for each in result["changes"]] == [("Bo", "GM's Advantage"), *helped]


@pytest.mark.parametrize(("gm", "gained"), [(1, 0), (2, 2)])
def test_good_under_pressure_needs_strictly_more_and_works_once(solo, sheet, gm, gained):
    ada = sheet(f"advantage = 1\ngm_advantage = {gm}\nabilities = {{ good_under_pressure = 2 }}")
    assert solo.one("pressure", "--hero", ada, "--save")["gained"] == gained
    assert "already" in solo.refusal("pressure", "--hero", ada)


def test_take_the_advantage_adds_each_session_and_a_rest_only_tops_it_up(solo, sheet):
    ada = sheet("advantage = 1\nabilities = { take_the_advantage = 2 }")
    assert changed(solo.one("refresh", "--hero", ada)) == {"Advantage": 3}
    assert changed(solo.one("rest", "--hero", ada)) == {"Advantage": 2}


@pytest.mark.parametrize(
    ("minutes", "difficulty"),
    [(240, "very-easy"), (239, "easy"), (60, "easy"), (30, "medium"), (29, "hard"), (10, "hard"), (1, "very-hard")],
)
def test_healing_between_two_times_takes_the_harder(solo, sheet, minutes, difficulty):
    assert solo.one("heal", "--hero", sheet("damage = 9"), "--minutes", minutes)["difficulty"] == difficulty


@pytest.mark.parametrize(("dice", "regained", "gm"), [("1,2", 0, 2), ("3,4", 0, 0), ("4,5", 5, 1), ("5,6", 11, 0)])
def test_mixed_healing_is_half_rounded_down_and_bad_healing_is_free(solo, sheet, dice, regained, gm):
    result = solo.one("heal", "--hero", sheet("damage = 15\nrecovery = 11"), "--dice", dice)
    assert (result["regained"], result["gm_gains"]) == (regained, gm)


def test_one_healing_roll_succeeds_each_day(solo, sheet):
    ada = ("--hero", sheet("damage = 19"), "--save")
    solo("heal", *ada, "--dice", "4,5")
    assert "once today" in solo.refusal("heal", *ada)
    assert changed(solo.one("rest", *ada))["Life"] == 16
    assert solo.one("heal", *ada, "--dice", "5,6")["regained"] == 4


def test_harm_is_less_block_and_the_defeated_wake_with_one_life(solo, sheet):
    ada = ("--hero", sheet("block = 2"), "--save")
    assert solo.one("harm", 1, *ada)["damage"] == 0
    assert solo.one("harm", 22, *ada)["defeated"]
    assert changed(solo.one("check", "wisdom", *ada, "--dice", "7,8")) == {"Life": 1}


def test_wealth_buys_what_it_covers_and_coins_the_rest(solo, sheet):
    ada = ("--hero", sheet('wealth = "Squalid"\ncoins = 100'))
    assert [solo.one("buy", "thing", "--impact", impact, *ada)["coins"] for impact in (2, 3)] == [0, 80]
    assert "160 coins" in solo.refusal("buy", "mule", "--impact", 4, *ada)


def test_in_a_campaign_a_very_good_roll_waits_for_its_extra(solo, sheet, tmp_path):
    solo("new", tmp_path / "c", *RULES, "--freeform", "--hero", sheet("[attributes]\nwisdom = 2"))
    _, rolled, refused, taken = solo.play(tmp_path / "c", "check wisdom --dice 7,8", "take gold", "take set-up")
    assert [option["command"] for option in rolled["options"]] == ["take advantage", "take clue", "take set-up"]
    assert "error" in refused
    assert changed(taken["result"]) == {"set up": "yes"}


def test_a_pack_overrides_a_house_rule_and_a_misspelt_one_is_a_fault(solo, sheet, write):
    rule = '[house]\nextend = true\nrows = [{{ key = "{}", value = 0, text = "none" }}]'
    pack = write("good/councilman.toml", rule.format("gm-reserve"))
    assert len(solo.one("check", "wisdom", "--hero", sheet("gm_advantage = 1"), "--tables", pack)["dice"]) == 3
    result = solo.run("tables", "check", write("bad/councilman.toml", rule.format("gm-reserv")), *RULES)
    assert "Did you mean 'gm-reserve'?" in result.output


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("check", "nothing to roll"),
        ("check know plants --rating 1", "one attribute"),
        ("check wisdm --rating 1", "Did you mean 'wisdom'?"),
        ("check --rating 1 --against 1 --difficulty easy", "no difficulty"),
        ("check --rating 1 --increase 1", "no Advantage"),
        ("check --rating 1 --bonus 1 --dice 3,4", "d8, d8, d8"),
        ("group --rating 1 --so-far 3", "--magnitude"),
        ("group --rating 1 --difficulty easy --difficulty hard", "one for each"),
        ("assist --rating 1", "one hero"),
    ],
)
def test_a_roll_that_makes_no_sense_is_refused(solo, words, said):
    assert said in solo.refusal(*words.split(), *RULES)
