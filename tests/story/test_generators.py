import json
import re

import pytest

from solo.tables.library import Library

LIBRARY = Library()
PRICES = [2, 10, 20, 80, 160, 400, 1200, 3200, 8000]
GENERATORS = "npc name place item loot job muse journey complication nudge scene prompts".split()
PRONOUNS = {
    "she/her": r"\b(he|him|his|himself|themself)\b",
    "he/him": r"\b(she|her|hers|herself|themself)\b",
    "they/them": r"\b(s?he|her|hers|him|his|herself|himself)\b|\bthey (is|has|was|does)\b",
}
GROWN_UP = (
    r"\b(veteran|war record|married|spouse|widow\w*|grandchild\w*|beard|moustache|wrinkl\w+|going grey|retired)\b"
)
A_CROWD = r"\b(crowds?|queue|customers?|shoppers|onlookers|everyone|everybody|people)\b"


def rows(id):
    return LIBRARY.table(id).rows


def own_words(npc):
    return " ".join(npc[key] for key in ("look", "mark", "manner", "want", "secret", "pointer"))


@pytest.fixture(scope="module")
def npcs(solo):
    """Separate seeds as well as long batches, since a batch steers clear of what it has used."""
    return [npc for seed in range(40) for npc in solo.json("npc", "--seed", seed, "-n", 100)]


@pytest.mark.parametrize("command", GENERATORS)
def test_a_generator_repeats_by_its_seed_and_leads_with_its_text(solo, command):
    result = solo.one(command)
    assert solo.one(command, "--seed", result["seed"]) == result
    assert solo(command, "--seed", result["seed"]).split()[:2] == result["text"].split()[:2]
    if command != "prompts":
        assert solo(command, "--seed", result["seed"]).startswith(result["text"])


@pytest.mark.parametrize("command", [*GENERATORS, "npc --creature", "loot --creature", "journey --in wilds"])
def test_a_thousand_results_are_whole_sentences(solo, command):
    for result in solo.json(*command.split(), "--seed", "whole", "-n", 60 if command == "prompts" else 1000):
        assert not re.search(
            r"\{\w|mention-| a [aeio][a-z](?<!on)(?<!ew)|\b[Tt]he the\b|\w\.\.[^.]",
            json.dumps(result).replace('{"', ""),
        )
        assert command in ("muse",) or not result["text"][0].islower()


@pytest.mark.parametrize(
    ("command", "key", "count"),
    [
        ("npc", "trade", len(rows("trades.all"))),
        ("npc --creature", "name", len(rows("creatures.all"))),
        ("name", "name", len(rows("names.given"))),
        ("place inn", "name", sum(row.fields["key"] == "inn" for row in rows("places.kinds"))),
        ("item --magic", "name", len(rows("things.magic"))),
        ("loot", "oddity", len(rows("loot.oddities"))),
        ("job", "catch", len(rows("jobs.offers"))),
        ("journey", "text", sum(row.fits({"town"}) for row in rows("journeys.events"))),
        ("complication", "text", sum(row.fits({"town"}) for row in rows("complications.fun"))),
        ("nudge --name Ash", "text", len(rows("nudges.now") + rows("nudges.flashback"))),
        ("muse", "text", len(rows("muse.themes"))),
        ("scene", "truth", 40),
    ],
)
def test_a_batch_repeats_nothing_until_its_table_runs_out(solo, command, key, count):
    results = solo.json(*command.split(), "--seed", "s", "-n", count + 5)
    assert len({result[key] for result in results[:count]}) == count


def test_no_child_has_a_grown_ups_life(npcs):
    children = [npc for npc in npcs if npc["age"] == "child"]
    assert len(children) > 100
    for child in children:
        assert child["competence"] in ("novice", "capable")
        assert not re.search(GROWN_UP, f"{child['trade']} {child['look']} {child['mark']} {child['secret']}"), child


def test_everyone_is_of_an_age_for_their_trade_and_best_at_its_skill(npcs):
    trades = {row.text: row.fields for row in rows("trades.all")}
    for npc in npcs:
        trade, skills = trades[npc["trade"]], npc["stats"]["skills"]
        assert npc["age"] in trade["ages"]
        assert next(rating for name, rating in skills.items() if trade["skills"][0] in name) == max(skills.values())


def test_nobodys_pronouns_change(npcs):
    for npc in npcs:
        assert not re.search(PRONOUNS[npc["pronouns"]], own_words(npc), re.IGNORECASE), own_words(npc)


def test_a_deserted_place_has_no_crowd_and_no_keeper(solo):
    places = [
        place
        for kind in ("town", "wilds", "house", "underground")
        for place in solo.json("place", kind, "--seed", "s", "-n", 800)
    ]
    deserted = [place for place in places if place["crowd"] == "deserted"]
    assert len(deserted) > 300
    for place in deserted:
        assert place["keeper"] is None
        assert not re.search(A_CROWD, f"{place['happening']} {place['feature']}", re.IGNORECASE), place
    assert all(place["keeper"] for place in places if place["kind"] in ("shop", "inn"))


@pytest.mark.parametrize("kind", sorted({row.fields["key"] for row in rows("places.kinds")}))
def test_every_kind_of_place_has_sights_scenes_and_people_who_point_to_it(solo, kind):
    assert {
        each["kind"] for command in ("place", "scene") for each in solo.json(command, kind, "--seed", "s", "-n", 25)
    } == {kind}
    names = {row.fields["name"] for row in rows("places.kinds") if row.fields["key"] == kind}
    assert solo.one("npc", "--place", kind, "--age", "child", "--seed", "s")["place"] in names


def test_fixed_fields_are_kept_and_the_rest_fits(solo):
    for npc in solo.json(
        "npc", "--trade", "Blacksmith", "--pronouns", "they", "--competence", "master", "--seed", "s", "-n", 20
    ):
        assert (npc["trade"], npc["pronouns"], npc["competence"]) == ("Blacksmith", "they/them", "master")
        assert npc["age"] in ("adult", "old")
        assert npc["stats"]["skills"]["Machinery"] == 4
    words = {key: f"{{my}} [{key}]" for key in ("name", "look", "manner", "says", "want", "secret", "place")}
    npc = solo.one("npc", *(word for key, text in words.items() for word in (f"--{key}", text)))
    assert {key: npc[key] for key in words} == words


def test_a_known_name_brings_its_pronouns(solo):
    name = next(row.text for row in rows("names.given") if "she" in row.tags)
    assert {npc["pronouns"] for npc in solo.json("npc", "--name", name, "-n", 10)} == {"she/her"}


def test_a_trade_of_the_users_own_is_used_and_a_near_miss_pointed_out(solo):
    result = solo.run("npc", "--trade", "smiht", "--json")
    assert json.loads(result.stdout)["trade"] == "smiht"
    assert "'smith'" in result.stderr


def test_a_creature_does_something_on_each_small_die(solo):
    for creature in solo.json("npc", "--creature", "--in", "wilds", "--competence", "master", "--seed", "s", "-n", 5):
        assert list(creature["on_a_one"]) == ["d4", "d6", "d8"]
        assert max(creature["stats"]["skills"].values()) == 4
    assert "--trade" in solo.refusal("npc", "--creature", "--trade", "smith", status=2)


@pytest.mark.parametrize("impact", range(9))
def test_things_and_loot_are_priced_by_impact(solo, impact):
    price = {"impact": impact, "worth": f"{PRICES[impact]:,} silver"}
    assert solo.one("item", "--mundane", "--impact", impact)["price"] == price
    magic = solo.one("item", "--magic", "--impact", impact)
    assert (magic["price"], sum(magic["factors"].values())) == (price, impact)
    for loot in solo.json("loot", "--impact", impact, "--seed", "s", "-n", 10):
        assert loot["coins"] + (PRICES[loot["item"]["price"]["impact"]] if loot["item"] else 0) == PRICES[impact]


def test_an_abler_foe_has_richer_loot_and_a_job_pays_what_is_asked(solo):
    assert [solo.one("loot", "--competence", level)["total"]["impact"] for level in ("novice", "expert")] == [2, 4]
    assert solo.one("job", "--impact", 3)["pay"]["worth"] == "80 silver"
    assert "Use one of" in solo.refusal("job", "--impact", 8)


def test_each_leg_of_a_journey_has_a_point_a_check_and_a_step_of_the_countdown(solo):
    legs = solo.one("journey", "--in", "wilds", "--legs", 20, "--markers", 2, "--seed", "s")["legs"]
    assert {leg["change"] for leg in legs} == {"lose", "regain"}
    assert all(len(leg["skills"]) == 2 and leg["point"].startswith("1 ") for leg in legs)
    before = [2, *(leg["countdown"]["markers"] for leg in legs[:-1])]
    assert [leg["countdown"]["against"] for leg in legs] == [markers + 1 for markers in before]


@pytest.mark.parametrize("face", range(1, 7))
def test_the_countdown_adds_its_marker_before_it_rolls(solo, face):
    step = solo.one("countdown", "--markers", 2, "--dice", face)
    assert (bool(step["complication"]), step["markers"]) == ((True, 0) if face <= 3 else (False, 3))


def test_the_d12_gives_twelve_clue_benefits(solo):
    assert len({solo.one("scene", "--dice", face)["clue"]["text"] for face in range(1, 13)}) == 12


def test_users_can_override_the_clue_benefits_and_the_countdown(solo, write):
    write("pack/clues.toml", '[benefits]\nrows = ["A free pie."]')
    pack = write("pack/countdown.toml", '[rule]\nrows = [{ text = "Faster.", add = 3, dice = "d20" }]').parent
    assert solo.one("scene", "--tables", pack)["clue"]["text"] == "A free pie."
    assert solo.one("countdown", "--tables", pack, "--dice", 17)["markers"] == 3


def test_a_nudge_is_about_whom_and_when_the_user_says(solo):
    for nudge in solo.json("nudge", "--name", "Old Tom", "--flashback", "--seed", "s", "-n", 20):
        assert nudge["flashback"]
        assert "Old Tom" in nudge["text"]


@pytest.mark.parametrize("seed", range(10))
def test_prompts_fit_one_screen_and_the_page_has_them_all(solo, seed):
    screen, sheet = solo("prompts", "--seed", seed).splitlines(), solo.one("prompts", "--seed", seed)
    assert len(screen) <= 22
    assert max(map(len, screen)) <= 80
    assert {"Names", "People", "Rumours", "Trouble", "Loot"} <= {line.split()[0] for line in screen}
    page = solo("prompts", "--seed", seed, "--format", "markdown")
    assert all(
        each["text"] in page for key in ("names", "people", "rumours", "complications", "loot") for each in sheet[key]
    )


@pytest.mark.parametrize(
    ("command", "meant", "status"),
    [
        ("place in", "inn", 1),
        ("muse plaec", "place", 1),
        ("name --tradition hil", "hill", 1),
        ("npc --age odl", "old", 2),
    ],
)
def test_a_mistyped_value_gets_the_nearest_match(solo, command, meant, status):
    assert f"Did you mean '{meant}'?" in solo.refusal(*command.split(), status=status)


def test_a_thousand_people_have_a_thousand_names(solo):
    assert len({person["name"] for person in solo.json("name", "-n", 1000, "--seed", "s")}) == 1000


@pytest.mark.parametrize(
    ("command", "key"), [("npc", "want"), ("npc", "trade"), ("complication", "text"), ("journey", "text")]
)
def test_a_hundred_results_are_all_different(solo, command, key):
    assert len({result[key] for result in solo.json(command, "-n", 100, "--seed", "s")}) == 100
