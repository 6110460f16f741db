"""What holds under every rulebook."""

import json
import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest

from solo.dice.roller import Roller
from solo.files import bundled
from solo.rules.game import Boon, Moment, Opponent
from solo.rules.ruleset import HOMES, RULESETS, ruleset
from solo.rules.vocabulary import HIGHEST_IMPACT, Competence, Contest, Cost, Difficulty, Skill
from solo.story.heroes import imagine_hero
from solo.story.npcs import Fixed
from solo.story.storyteller import Storyteller
from solo.tables.library import Library
from solo.tables.records import encode

LIBRARY = Library()


@pytest.fixture(params=RULESETS)
def name(request):
    return request.param


@pytest.fixture
def game(name):
    return ruleset(name, LIBRARY).game()


def heroes(game, count=20):
    teller = Storyteller(LIBRARY, ruleset(game.name, LIBRARY), Roller("heroes"))
    for _ in range(count):
        teller.begin()
        yield game.random_hero(*imagine_hero(teller, Fixed()), teller.roller, {})


def test_random_heroes_are_legal_and_survive_a_file_and_a_journal(game):
    for hero in heroes(game):
        assert game.read_hero(json.loads(json.dumps(game.sheet_data(hero)))) == hero
        assert game.stored_hero(json.loads(json.dumps(encode(hero)))) == hero
        assert game.sheet(hero) and game.status(hero) and not game.is_beaten(hero)


def test_an_interview_that_takes_every_suggestion_makes_a_sheet_that_opens(solo, name, tmp_path):
    solo("hero", "new", "--rules", name, "--interview", "--name", "Ada", "--seed", "s", "-o", tmp_path / "ada.toml")
    assert solo.one("hero", "show", tmp_path / "ada.toml")["rules"] == name
    assert solo("hero", "show", tmp_path / "ada.toml", "--format", "markdown").startswith("# Ada\n")


def test_every_skill_is_a_check_that_gets_no_likelier_as_it_gets_harder(game):
    for hero in heroes(game, 4):
        for skill in Skill:
            chances = [game.chance(hero, skill, difficulty) for difficulty in Difficulty]
            assert 1 >= chances[0] >= chances[1] >= chances[2] >= 0


def test_harm_can_beat_a_hero_and_rest_restores_them(game):
    [hero] = heroes(game, 1)
    for cost in Cost:
        assert (game.harmed(hero, cost, 1) == hero) == (cost is Cost.TIME)
    assert game.is_beaten(beaten := game.harmed(hero, Cost.BODY, 99))
    assert not game.is_beaten(game.rested(beaten))


def test_boons_are_granted(game):
    [hero] = heroes(game, 1)
    momentum = game.momentum(game.granted(hero, Boon(clues=2, set_up=True, leverage=True)))
    assert (momentum.clues, momentum.set_up, momentum.leverage) == (2, True, True)
    for boon in (Boon(coins=5), Boon(advancement=1), Boon(item="spyglass", skill=Skill.PERCEPTION)):
        assert game.numbers(game.granted(hero, boon)) != game.numbers(hero)
    sure = game.granted(hero, Boon(sure=Skill.PERCEPTION))
    for seed in "abcdef":
        moment = Moment(dice=Roller(seed), roller=Roller(seed), heroes=(sure,), party=(sure,))
        assert game.attempt(moment, Skill.PERCEPTION, Difficulty.TOUGH).success


@pytest.mark.parametrize("kind", Contest)
def test_a_storys_contest_waits_for_a_move(game, kind):
    [hero] = heroes(game, 1)
    moment = Moment(dice=Roller("d"), roller=Roller("r"), heroes=(hero,), party=(hero,), can_wait=True)
    report = game.contest(moment, kind, [Opponent(name="bandit", kind="bandit")], [Skill.CLIMB], 2)
    assert report.pending.options and report.success is None


def test_a_check_has_the_promised_keys_and_odds_that_add_up(solo, name):
    assert {"success", "outcome", "dice"} <= solo.one("check", "--rules", name, "--rating", 3).keys()
    assert sum(map(Fraction, solo.one("check", "--rules", name, "--rating", 3, "--odds")["odds"].values())) == 1


def test_a_bare_rating_does_not_go_with_a_hero(solo, name, tmp_path):
    solo("hero", "new", "--rules", name, "-o", tmp_path / "ada.toml")
    assert "Leave out" in solo.refusal("check", "--rating", 2, "--hero", tmp_path / "ada.toml", status=2)


def test_fights_end_and_abler_foes_win_more_of_them(solo, name):
    def wins(level):
        sides = ("--ally", "guard, capable", "--foe", f"bandit, {level}")
        return solo.one("contest", "--rules", name, *sides, "--odds", "--trials", 150, "--seed", "s")["chances"]["won"]

    assert wins(Competence.NOVICE) > wins(Competence.MASTER)


def test_prices_rise_with_impact(name):
    prices = [ruleset(name, LIBRARY).worth(impact).coins for impact in range(HIGHEST_IMPACT + 1)]
    assert prices == sorted(set(prices))


def test_the_rules_change_the_numbers_and_never_the_story(solo, name, tmp_path):
    solo("adventure", "--seed", "same", "-o", tmp_path / "usual.json")
    usual, ruled = solo.one("adventure", "--seed", "same"), solo.one("adventure", "--seed", "same", "--rules", name)
    assert [scene["text"] for scene in ruled["scenes"]] == [scene["text"] for scene in usual["scenes"]]
    assert solo.one("adventure", "--from", tmp_path / "usual.json", "--rules", name) == ruled
    for command in ("npc", "npc --creature", "loot", "item", "job", "scene", "journey", "prompts"):
        assert solo(*command.split(), "--rules", name)
    assert "No faults" in solo("tables", "check", bundled("tables") / "rules", "--rules", name)


def test_an_adventure_can_be_played_to_an_ending_and_exported(solo, name, tmp_path):
    solo("new", tmp_path, "--rules", name, "--seed", "played")
    chooser, status = Random(name), solo.one("status", "--campaign", tmp_path)
    while not status["ending"]:
        line = chooser.choice(status["options"])["command"]
        *_, status = solo.play(tmp_path, line)
        assert "error" not in status, line
    title = solo.one("status", "--campaign", tmp_path)["result"]["adventure"]["title"]
    for style in ("transcript", "story", "lonelog"):
        assert title in solo("export", "--style", style, "--sheets", "--campaign", tmp_path)


def test_a_creatures_card_says_what_sets_off_its_abilities_in_this_game(solo, name):
    card = solo.one("npc", "--creature", "--rules", name, "--seed", "s")
    assert card["triggers"].keys() == card["on_a_one"].keys()
    assert ("1 on d4" in solo("npc", "--creature", "--rules", name)) == (name == "nine-powers")


def test_another_rulebooks_command_says_where_it_belongs(solo):
    assert "--rules nine-powers-diceless" in solo.refusal("elude", status=2)


def test_ones_own_rulebook_does_not_go_with_other_rules(solo, write):
    assert "Leave one out" in solo.refusal("npc", "--rules", "councilman", "--rulebook", write("mine.toml", ""))


def test_no_other_rulebook_is_imported(name):
    script = f"""
import sys
from solo.cli.main import main
main(["check", "--rules", "{name}", "--rating", "3"], standalone_mode=False)
print(*sys.modules)"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert [other for other, home in HOMES.items() if home.rpartition(".")[0] in loaded] == [name]
