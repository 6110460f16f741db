import pytest

PRICES = [2, 10, 20, 80, 160, 400, 1200, 3200, 8000]
# Possibility, area, convenience and victory, then the impact.
ITEMS = {
    "a hearth that lights itself": "0 0 0 0 0",
    "a drink as good as a meal": "0 0 1 0 1",
    "a drink that tame beasts warm to": "0 0 1 0 1",
    "a plate that heats a pan": "0 0 1 0 1",
    "shoes that make no sound": "1 0 1 0 2",
    "a flagstone that shoots darts": "0 1 0 1 2",
    "a tripwire that rings": "0 1 1 0 2",
    "a protective waistcoat": "1 0 1 0 2",
    "a bag that keeps food fresh": "1 0 1 0 2",
    "paired ear ornaments": "1 0 1 0 2",
    "a slightly keener blade": "0 0 1 1 2",
    "a pebble that helps in a search": "1 0 1 0 2",
    "foliage that raises a gale": "2 0 0 0 2",
    "a clockwork servant": "2 0 1 0 3",
    "a bottle of stinging fumes": "0 1 1 1 3",
    "a bottle of thick fog": "1 1 1 0 3",
    "a box that sounds like someone walking": "2 0 1 0 3",
    "paired mittens that work from afar": "0 0 3 0 3",
    "a much keener blade": "0 0 1 2 3",
    "a drugged drink, which wins nothing by itself": "2 0 1 0 3",
    "a model town that shows enchantments": "3 0 0 0 3",
    "a fixed lens for prying": "3 0 0 0 3",
    "a portable tripping trap": "0 1 1 1 3",
    "a needle that points to riches": "2 0 1 0 3",
    "a patch of healing air": "1 1 1 0 3",
    "a patch where spells fail": "3 1 0 0 4",
    "spikes for walking up the sky": "3 0 1 0 4",
    "a sash that prevents gaffes": "3 0 1 0 4",
    "a referee for duels": "2 1 1 0 4",
    "a looking glass that shows the truth": "3 0 1 0 4",
    "a timepiece that catches lies": "3 0 1 0 4",
    "a drink that hides the drinker": "3 0 1 0 4",
    "a lamp for a go-between": "3 0 1 0 4",
    "an oven that removes poison": "3 0 1 0 4",
    "flying footwear": "3 0 1 0 4",
    "a drink for borrowing eyes": "3 0 1 0 4",
    "a circlet for speaking mind to mind": "3 0 1 0 4",
    "headgear that wards an area": "3 1 1 0 5",
    "mittens that move things from afar": "2 0 3 0 5",
    "spectacles that borrow sight unasked": "3 0 3 0 6",
    "a knockout dose for one": "0 0 1 5 6",
    "a fatal hole in the floor": "0 1 0 5 6",
    "a knockout cloud, which sums to 7": "0 1 1 5 7",
    "manacles that nobody escapes": "2 0 1 5 8",
    "a doorway to somewhere dreadful": "3 0 0 5 8",
    "a coffin that revives its owner": "3 0 0 5 8",
}


@pytest.mark.parametrize("item", ITEMS)
def test_an_items_four_factors_add_up_to_its_impact(run, item):
    *factors, impact = map(int, ITEMS[item].split())
    result = run("design --possibility {} --area {} --convenience {} --victory {}".format(*factors), item)
    assert (result["impact"], result["price"], result["materials"]) == (impact, PRICES[impact], PRICES[impact] // 2)


def test_spectacles_that_detect_three_things_are_priced_and_timed_as_three_items(run):
    one, three = (
        run("design --by musing --possibility labor --convenience portable" + " --also 3" * n) for n in (0, 2)
    )
    assert [(each["price"], each["minutes"]) for each in (one, three)] == [(80, 30), (240, 90)]


def test_charges_multiply_the_price_and_not_the_impact(run):
    result = run("design --by musing --possibility labor --uses 3")
    assert (result["impact"], result["price"], result["minutes"]) == (2, 60, 20)


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("design --possibility 3 --area 4 --convenience 3", "prices end at 8"),
        ("design --by musing --area prepared", "Musing cannot"),
        ("design --by musing --victory decisive", "Musing cannot"),
        ("design --by alchemy --convenience instant", "Alchemy cannot"),
        ("design --area 2", "no area '2'"),
        ("craft x --by alchemy --impact 4 --rating 3 --recipe", "takes Alchemy 4"),
        ("craft x --by alchemy --impact 4 --rating 4", "up to 3 can be improvised"),
        ("craft x --by musing --impact 1 --rating 4 --batch", "Only Alchemy"),
        ("craft x --by musing --possibility small-bonus --rating 4", "to one skill"),
        ("craft x --by musing --impact 1 --skill stealth --rating 4", "None of those factors"),
        ("craft x --by musing --possibility labor --impact 1 --rating 4", "impact of 2, not 1"),
        ("price unicorn", "is not known"),
        ("price 9", "no impact 9"),
    ],
)
def test_what_cannot_be_made_or_priced_is_refused_with_the_rule(solo, line, rule):
    assert rule in solo.refusal(*line.split())


@pytest.mark.parametrize(("craft", "minutes"), [("alchemy", 5), ("machinery", 60), ("musing", 10)])
def test_a_recipe_needs_no_roll_but_time_for_each_impact_and_half_the_price(run, hero, craft, minutes):
    result = run("craft charm", hero(coins=10, recipes=[{"name": "charm", "craft": craft, "impact": 2}]))
    assert (result["check"], result["minutes"], result["after"]) == (None, 2 * minutes, {"coins": 0, "“charm”": 1})
    assert run(f"craft trifle --by {craft} --impact 0 --rating 1 --recipe")["minutes"] == minutes


def test_a_recipe_is_for_one_craft(run, hero):
    ada = hero(coins=10, recipes=[{"name": "charm", "craft": "alchemy", "impact": 2}])
    assert run("craft charm --by musing --impact 2", ada)["check"]["modifiers"] == {"no recipe": -2}


@pytest.mark.parametrize(
    ("options", "difficulty", "dice"),
    [("--impact 1", "easy", 2), ("--impact 2 --prototype", "medium", 3), ("--impact 3 --spend set-up", "tough", 4)],
)
def test_improvising_is_harder_with_impact_and_easier_with_a_prototype(run, options, difficulty, dice):
    check = run(f"craft gadget --by machinery --rating 4 {options}")["check"]
    assert (check["difficulty"], len(check["pool"])) == (difficulty, dice)


def test_improvising_gives_the_item_and_its_recipe_or_spoils_the_materials(run, hero):
    made, spoiled = (run(f"craft tonic --by alchemy --impact 1 --dice {face}", hero(coins=5)) for face in (3, 4))
    assert (made["after"], made["mishap"]) == ({"coins": 0, "“tonic”": 1, "recipe for tonic": 1}, None)
    assert spoiled["after"] == {"coins": 0} and spoiled["mishap"]


def test_a_designed_bonus_is_used_by_later_checks(run, hero):
    ada = hero(coins=40)
    run("craft slippers --by musing --possibility big-bonus --skill stealth --recipe --save", ada)
    assert run("check stealth", ada)["modifiers"] == {"slippers": 2}


def test_half_an_hour_of_alchemy_splits_into_six_doses_that_nobody_buys(run, solo, hero):
    ada = hero(coins=10)
    result = run("craft tonic --by alchemy --impact 2 --recipe --batch --save", ada)
    assert result["after"] == {"coins": 0, "“tonic (5 minutes)”": 6}
    assert "nobody buys them" in solo.refusal("sell", "tonic", ada)


def test_repairing_ones_own_machine_costs_a_quarter_of_its_price(run):
    assert run("craft trap --repair --impact 3 --rating 3")["materials"] == 80 // 4


def test_gold_is_forty_silver_at_every_impact(run):
    assert [run(f"price {impact}")["gold"] for impact in range(9)] == [1 / 20, 1 / 4, 1 / 2, 2, 4, 10, 30, 80, 200]


@pytest.mark.parametrize(
    ("thing", "impact"),
    [("Gambeson", 3), ("hauberk", 5), ("cart", 3), ("cart --quality fine", 4), ("cart --quality poor", 2)],
)
def test_a_thing_has_its_impact_and_quality_moves_it(run, thing, impact):
    assert run(f"price {thing}")["impact"] == impact


@pytest.mark.parametrize(("theirs", "buy", "sell"), [(1, 360, 220), (3, 400, 200), (4, 420, 190)])
def test_haggling_moves_a_price_by_5_percent_a_point(run, theirs, buy, sell):
    result = run(f"price 5 --rating 3 --haggle {theirs}")
    assert (result["buy"], result["sell"]) == (buy, sell)


def test_the_wealth_check_depends_on_how_far_the_impact_is_above_wealth(run, hero):
    ada = hero()
    assert [run(f"price {n}", ada)["wealth_check"] for n in range(2, 7)] == ["free", "easy", "medium", "tough", "coins"]
    assert run("price 0", hero(now={"wealth": 0}))["wealth_check"] == "coins"


@pytest.mark.parametrize(
    ("line", "coins", "after"),
    [
        ("rope", 80, {"“rope”": 1}),
        ("tent", 80, {"coins": 0, "“tent”": 1}),
        ("tent --haggle 1", 80, {"coins": 4, "“tent”": 1}),
        ("tent --dice 3,5,5", 79, {"wealth": 2, "“tent”": 1}),
        ("tent --pay wealth --dice 4,5,5", 80, {}),
        ("shield", 160, {"coins": 0, "shield": "yes"}),
    ],
)
def test_buying_takes_coins_or_a_wealth_check(run, hero, line, coins, after):
    assert run(f"buy {line}", hero(coins=coins))["after"] == after


def test_what_is_beyond_both_coins_and_wealth_is_refused(solo, hero):
    assert "1,200 silver" in solo.refusal("buy", "warhorse", hero(coins=40))
    assert "beyond a wealth of 3" in solo.refusal("buy", "warhorse", "--pay", "wealth", hero())


def test_new_armor_is_worn_and_the_old_suit_is_packed(run, hero):
    after = run("buy hauberk", hero(coins=400, armor=["gambeson"]))["after"]
    assert after == {"coins": 0, "heroism": 3, "armor": "hauberk", "“gambeson”": 1}


def test_selling_brings_half_the_price(run, solo, hero):
    ada = hero(armor=["leather"], inventory=["brass lantern", {"name": "brass bell", "impact": 1}])
    assert run("sell leather", ada)["after"] == {"coins": 80, "heroism": 6, "armor": "none"}
    assert run("sell lantern --haggle 1", ada)["silver"] == 84
    assert "several things" in solo.refusal("sell", "brass", ada)


def test_a_part_of_a_name_will_do_for_things_of_one_name(run, hero):
    ada = hero(inventory=[{"name": "old ring", "impact": impact} for impact in (3, 4)])
    assert run("sell ring", ada)["silver"] == 40


def test_only_treasure_restores_wealth(run, solo, hero):
    ada = hero(now={"wealth": 1, "stamina": 1, "heroism": 0})
    assert run("rest", ada)["after"] == {"stamina": 3, "heroism": 6}
    assert "takes 20 silver" in solo.refusal("replenish", ada)
    run("treasure 2 --save", ada)
    assert run("replenish", ada)["after"] == {"wealth": 2, "coins": 0}
