import pytest


def test_a_melee_wound_on_a_5_is_to_the_left_arm_and_hinders_brawn_until_healed(run, hero):
    ada = hero()
    result = run("wound --by melee --group brawn --dice 5 --save", ada)
    assert result["wound"].endswith(" left arm")
    run("rest --save", ada)
    assert [len(run(f"check {skill}", ada)["pool"]) for skill in ("throw", "track")] == [1, 2]
    run("rest --heal arm --save", ada)
    assert len(run("check throw", ada)["pool"]) == 2


def test_harm_overflows_the_buffer_and_stops_at_nothing(run, hero):
    result = run("harm 99 --to composure", hero())
    assert (result["defeated"], result["after"]) == (True, {"composure": 0, "resilience": 0})


@pytest.mark.parametrize(
    ("armor", "heroism"),
    [
        ([], 6),
        (["gambeson"], 5),
        (["leather"], 4),
        (["haubergeon"], 4),
        (["hauberk"], 3),
        (["brigandine", "arm guards", "leg guards"], 1),
    ],
)
def test_armor_and_heroism_add_up_to_6(run, hero, armor, heroism):
    [ada, _] = run("contest --foe thug", hero(armor=armor))["contenders"]
    assert (ada["armor"], ada["meters"]["heroism"]) == (6 - heroism, heroism)


def test_a_raise_costs_its_new_rating_and_can_raise_a_meter(run, hero):
    ada = hero(skills={"Shoot": 3}, tokens=4)
    assert run("advance protect --save", ada)["after"] == {"Melee/Protect": 3, "stamina": 4, "tokens": 1}
    assert run("advance melee --talent", ada)["after"] == {"Melee/Protect talent": 1, "tokens": 0}


@pytest.mark.parametrize(
    ("line", "rule"), [("melee", "above 4"), ("lore --talent", "cannot pass its skill"), ("alchemy", "costs 3 tokens")]
)
def test_a_raise_that_breaks_a_rule_is_refused(solo, hero, line, rule):
    ada = hero(skills={"Melee": 4}, talents={"Lore": 2}, tokens=2)
    assert rule in solo.refusal("advance", *line.split(), ada)


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("gain 2 gold", {"coins": 85}),
        ("gain 1,000 silver coins", {"coins": 1005}),
        ("gain a token", {"tokens": 1}),
        ("gain 3 candles", {"“candles”": 3}),
        ("gain Frost Chill --runeblock", {"frost-chill block": 1}),
        ("gain tonic --recipe alchemy --impact 1", {"recipe for tonic": 1}),
        ("lose 5 silver", {"coins": 0}),
        ("lose torch", {"“torch”": 1}),
        ("lose charm", {"charm block": 0}),
    ],
)
def test_things_are_gained_and_lost(run, hero, line, after):
    ada = hero(coins=5, runeblocks=["charm"], inventory=[{"name": "torch", "count": 2}])
    assert run(line, ada)["after"] == after


@pytest.mark.parametrize(("what", "refusal"), [("1 gold", "more than"), ("2 rope", "only 1"), ("hat", "has no 'hat'")])
def test_nobody_loses_what_they_lack(solo, hero, what, refusal):
    assert refusal in solo.refusal("lose", what, hero(inventory=["rope"]))
