import json
import re

import pytest

from solo.cli.saved import load_adventure
from solo.story.adventure.guarantees import broken_guarantees

SEEDS = [f"edit-{number}" for number in range(8)]


def view(adventure):
    return json.dumps({key: value for key, value in adventure.items() if key != "source"}, ensure_ascii=False)


def person(adventure, role):
    return next(person for person in adventure["cast"] if person["role"] == role)


@pytest.fixture
def saved(solo, tmp_path):
    solo("adventure", "--seed", "kept", "--mystery", "-o", tmp_path / "kept.json")
    return tmp_path / "kept.json"


@pytest.mark.parametrize("form", ["text", "markdown", "json"])
def test_a_saved_adventure_is_shown_again_in_any_format(solo, saved, form):
    result = solo.run("adventure", "--from", saved, "--format", form)
    assert (result.stdout, result.stderr) == (solo("adventure", "--seed", "kept", "--mystery", "--format", form), "")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_new_name_follows_everywhere_and_nothing_else_changes(solo, seed):
    before = solo.one("adventure", "--seed", seed)
    given, family = person(before, "foe")["name"].split()
    after = solo.one("adventure", "--seed", seed, "--set", f"{given.lower()}.name=Zyx Qwerty")
    assert view(after) == re.sub(rf"{given}\b", "Zyx", view(before).replace(f"{given} {family}", "Zyx Qwerty"))


def test_new_pronouns_carry_their_verbs(solo, write):
    pack = write(
        "scheme-mother-dough.toml",
        '[truth]\nrows = ["{patron} knows. {patron.they:be} tired and {:hide} {patron.their} face."]',
    )

    def truth(pronouns):
        options = ("--tables", pack, "--scheme", "mother-dough", "--seed", "s", "--set", "patron=Ash")
        return solo.one("adventure", *options, "--set", f"patron.pronouns={pronouns}")["truth"]

    assert truth("she/her").startswith("Ash knows. She is tired and hides her face.")
    assert truth("They").startswith("Ash knows. They are tired and hide their face.")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rerolled_person_keeps_what_the_plot_needs(solo, tmp_path, seed):
    path = tmp_path / "edited.json"
    before = solo.one("adventure", "--seed", seed, "--mystery")
    after = solo.one("adventure", "--seed", seed, "--mystery", "--reroll", "schemer", "-o", path)
    old, new = person(before, "schemer"), person(after, "schemer")
    assert all(old[key] == new[key] for key in ("id", "role", "trade", "traits", "stats"))
    assert old["description"] != new["description"]
    assert not re.search(rf"\b{old['name'].split()[0]}\b", view(after))
    assert len({each["name"][0] for each in after["cast"]}) == len(after["cast"])
    assert not list(broken_guarantees(load_adventure(path, {})))


@pytest.mark.parametrize("seed", SEEDS)
def test_every_place_can_be_rerolled_as_another_of_its_kind(solo, seed):
    before = solo.one("adventure", "--seed", seed)
    for index, place in enumerate(before["places"][:4]):
        after = solo.one("adventure", "--seed", seed, "--reroll", place["name"])
        assert after["places"][index]["name"] != place["name"]
        assert after["places"][index]["description"] != place["description"]
        kinds = [[each["kind"] for each in side["source"]["adventure"]["places"]] for side in (before, after)]
        assert kinds[0] == kinds[1]


def test_the_title_and_pronouns_are_rerolled_to_something_else(solo, saved):
    before = solo.one("adventure", "--from", saved)
    after = solo.one("adventure", "--from", saved, "--reroll", "title", "--reroll", "patron.pronouns", "--seed", "s")
    assert after["title"] != before["title"]
    assert person(after, "patron")["pronouns"] != person(before, "patron")["pronouns"]
    assert person(after, "patron")["name"] == person(before, "patron")["name"]


def test_an_edit_can_be_saved_over_its_own_file_only_with_force(solo, saved):
    original = saved.read_bytes()
    edit = ("adventure", "--from", saved, "--set", "title={hero} & co", "-o", saved)
    assert "--force" in solo.refusal(*edit)
    assert saved.read_bytes() == original
    solo(*edit, "--force")
    assert solo.one("adventure", "--from", saved)["title"] == "{hero} & co"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--reroll", "Nobody At All"], "No person or place"),
        (["--reroll", "suspect"], "more than one"),
        (["--reroll", "patron.pronuons"], "patron.pronouns"),
        (["--set", "patron.pronouns=xe"], "all five forms"),
        (["--set", "patron.name= "], "printable"),
        (["--set", "place-1.pronouns=she"], "no pronouns"),
        (["--set", "patron=Ash Finch", "--set", "foe=Ash Brook"], "told apart"),
        (["--length", "long"], "cannot be changed"),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(solo, saved, options, said):
    assert said in solo.refusal("adventure", "--from", saved, *options)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda text: text[:500], "not whole JSON"),
        (lambda text: text * 2, "more than one adventure"),
        (lambda text: "[]", "not a saved adventure"),
        (lambda text: text.replace('"source": {"version": 1', '"source": {"version": 2'), "newer solo"),
        (lambda text: text.replace('"who": "person-1"', '"who": "ghost"'), "ghost"),
        (lambda text: text.replace('"way": "', '"way": "by '), "damaged"),
        (lambda text: text.replace('"form": "name"', '"form": "__class__"'), "damaged"),
    ],
)
def test_a_spoiled_file_is_refused_by_name(solo, saved, spoil, said):
    saved.write_text(spoil(saved.read_text()))
    message = solo.refusal("adventure", "--from", saved)
    assert said in message
    assert saved.name in message


def test_a_file_resaved_by_an_editor_opens_and_changes_by_hand_are_not_dropped_in_silence(solo, saved):
    adventure = json.loads(saved.read_text())
    saved.write_text(json.dumps({**adventure, "title": "Mine"}, indent=2, ensure_ascii=False), encoding="utf-16")
    result = solo.run("adventure", "--from", saved, "--json")
    assert json.loads(result.stdout) == adventure
    assert "changes to title" in result.stderr
