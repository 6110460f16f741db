"""Playing by a player's own rules."""

import tomllib
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples" / "rules"
PERCENTILE, POOL = EXAMPLES / "percentile.toml", EXAMPLES / "pool.toml"
SHORTEST = """\
stats = ["Iron", "Edge", "Wits"]
scores = [2, 1, 0]
[rolls.move]
dice = "2d6 + stat"
success = "7+"
"""


@pytest.fixture
def game(write):
    """The options for a game with this roll."""

    def game(roll, scores="[2, 1]", more=""):
        text = f'stats = ["Iron", "Wits"]\nscores = {scores}\n[rolls.move]\n{roll}\n{more}'
        return "--rulebook", write("game.toml", text)

    return game


@pytest.fixture
def ada(write):
    return write("ada.toml", 'rules = "custom"\nname = "Ada"\n[stats]\nmight = 2\nGrace = 1\nWits = 1\n')


def odds(solo, *options):
    return {name: Fraction(chance) for name, chance in solo.one("check", *options, "--odds")["odds"].items()}


def numbers(solo, *options):
    return solo.one("hero", "show", *options)["numbers"]


@pytest.mark.parametrize("rules", [SHORTEST, PERCENTILE, POOL], ids=["five lines", "percentile", "pool"])
def test_a_game_is_copied_into_its_campaign_and_played_to_an_ending(solo, write, tmp_path, rules):
    path, folder = write("own.toml", rules if isinstance(rules, str) else rules.read_text("utf-8")), tmp_path / "play"
    solo("new", folder, "--rulebook", path, "--seed", "own")
    path.unlink()
    chooser, status = Random("own"), solo.one("status", "--campaign", folder)
    while not status["ending"]:
        *_, status = solo.play(folder, chooser.choice(status["options"])["command"])
        assert "error" not in status
    stats = tomllib.loads((folder / "rules.toml").read_text("utf-8"))["stats"]
    assert list(solo.one("hero", "show", "--campaign", folder)["stats"]) == stats


def test_the_printed_starter_is_the_game_and_its_comments_are_the_defaults(solo, write):
    printed = solo("rulebook", "--rules", "custom", "--starter")
    head, _, tail = printed.partition("# [skills]")
    spelled_out = head.replace("# clue", "clue").replace("# set_up", "set_up") + "[skills]" + tail.replace("\n# ", "\n")
    for text in (printed, spelled_out.replace('damage = "1"', "")):
        assert solo("rulebook", "--rulebook", write("copy.toml", text)) == solo("rulebook", "--rules", "custom")


@pytest.mark.parametrize(
    ("face", "outcome", "success"),
    [
        (11, "critical", True),
        (12, "success", True),
        (55, "success", True),
        (56, "failure", False),
        (98, "fumble", False),
    ],
)
def test_rolling_under_takes_the_first_outcome_that_fits(solo, face, outcome, success):
    result = solo.one("check", "--rulebook", PERCENTILE, "--rating", 55, "--dice", face)
    assert (result["outcome"], result["success"], result["dice"]) == (outcome, success, [face])


def test_a_difficulty_moves_the_stat_that_is_rolled_under(solo):
    chances = odds(solo, "--rulebook", PERCENTILE, "--rating", 55, "--difficulty", "Hopeless", "--bonus", 5)
    assert [100 * chances[name] for name in ("critical", "success", "failure", "fumble")] == [4, 16, 77, 3]


def test_a_pool_counts_its_hits_and_its_odds_are_those_of_every_throw(solo):
    options = ("--rulebook", POOL, "--rating", 3, "--difficulty", "easy")
    assert solo.one("check", *options, "--dice", "5,6,1,4")["total"] == 2
    hits = [sum(face >= 5 for face in faces) for faces in product(range(1, 7), repeat=4)]
    ways = {"flourish": hits.count(3) + hits.count(4), "scrape through": hits.count(1) + hits.count(2)}
    assert odds(solo, *options) == {name: Fraction(n, 6**4) for name, n in (ways | {"stumble": hits.count(0)}).items()}


@pytest.mark.parametrize(
    ("roll", "scores", "options", "chance"),
    [
        ('dice = "d20 + (stat - 10) / 2"\nsuccess = "11+"', '"3d6"', "--rating 7", "2/5"),
        ('dice = "d20 + Iron*2 - -1"\nsuccess = "15 or more"', "[2, 1]", "--rating 2 --bonus 1", "3/5"),
        ('dice = "d20"\nsuccess = "<=8"', "[2, 1]", "--bonus 2", "1/2"),
        ('dice = "d20"\nsuccess = "12+"', "[2, 1]", "--bonus -2", "7/20"),
        ('dice = "4dF + stat"\nsuccess = "2+"', "[2, 1]", "--rating -1", "5/81"),
        ('dice = "d(stat)! + bonus"\nsuccess = "4+"', "[8, 4]", "--rating 4 --bonus -2", "3/16"),
        ('dice = "(stat)d6kh1"\nsuccess = "4+"', "[2, 1]", "--rating 0 --bonus -1", "1/2"),
        ('dice = "(stat)d6kh2"\nsuccess = "6+"', "[3, 2]", "--rating 1", "1/6"),
        ('dice = "2d20"\ncount = "<= stat"\nsuccess = "2+"', "[12, 8]", "--rating 10", "1/4"),
        ('dice = "(stat)d6!"\ncount = "5+"\nsuccess = "2+"', "[3, 2]", "--rating 1", "1/18"),
        ('dice = "(stat)d6!"\ncount = "5+"\nsuccess = "2+"', "[3, 2]", "--rating 2", "5/27"),
    ],
)
def test_odds_are_exact_for_each_way_of_rolling(solo, game, roll, scores, options, chance):
    assert odds(solo, *game(roll, scores), *options.split())["success"] == Fraction(chance)


def test_a_roll_that_names_the_difficulty_takes_it_as_a_target(solo, game):
    roll, levels = 'dice = "d20 + stat"\nsuccess = ">= difficulty"', "[difficulties]\neasy=8\nmedium=12\ntough=16"
    options = (*game(roll, more=levels), "--rating", 2)
    chances = [odds(solo, *options, "--difficulty", level)["success"] * 20 for level in ("easy", "tough", 19)]
    assert chances == [15, 7, 4]
    assert "[9] + 2 = 11, needing 12 or more: failure" in solo("check", *options, "--dice", 9)


@pytest.mark.parametrize(
    ("roll", "scores", "step"),
    [
        ('dice = "2d6 + stat"\nsuccess = "8+"', "[2, 1]", 1),
        ('dice = "d20"\nsuccess = "<= stat"', '"3d6"', 2),
        ('dice = "d100"\nsuccess = "<= stat"', "[60, 40]", 10),
    ],
)
def test_difficulties_suit_the_size_of_the_dice(solo, game, roll, scores, step):
    assert solo.one("rulebook", *game(roll, scores))["difficulties"] == {"easy": step, "medium": 0, "tough": -step}


def test_a_roll_with_no_success_only_gives_its_outcome_or_total(solo, game):
    result = solo.one("check", "--rulebook", POOL, "--roll", "fortune", "--dice", "2,6")
    assert (result["outcome"], result["success"]) == ("fat", None)
    assert "--roll 'fortune'" in solo.refusal("check", "fortune", "--rulebook", POOL)
    options = game('dice = "2d6 + stat"\nsuccess = "7+"', more='[rolls.damage]\ndice = "d4 + 1"')
    assert list(odds(solo, *options, "--roll", "damage")) == ["2", "3", "4", "5"]


@pytest.mark.parametrize(
    ("stats", "expected"),
    [
        ('"STR", "DEX", "CON", "INT", "WIS", "CHA"', "STR DEX INT WIS CHA"),
        ('"Edge", "Heart", "Iron", "Shadow", "Wits"', "Iron Shadow Wits Wits Heart"),
        ('"ST", "DX", "IQ", "HT"', "ST DX IQ IQ IQ"),
        ('"Body", "Mind"', "Body Body Mind Mind Mind"),
        ('"Sun", "Moon", "Star", "Rain"', "Sun Moon Star Star Rain"),
        ('"Might", "Wits", "Stealth", "Bargain"', "Might Stealth Wits Wits Bargain"),
    ],
)
def test_story_skills_go_to_the_stats_whose_names_suit_them(solo, write, stats, expected):
    rules = write("own.toml", SHORTEST.replace('"Iron", "Edge", "Wits"', stats).replace("2, 1, 0", "2, 1"))
    uses = {
        skill: stat for stat, skills in solo.one("rulebook", "--rulebook", rules)["stats"].items() for skill in skills
    }
    assert [uses[skill] for skill in ("melee", "stealth", "lore", "perception", "bargain")] == expected.split()


def test_a_failure_earns_a_clue_and_the_best_outcome_sets_a_hero_up_for_a_big_bonus(solo, ada):
    for faces in ("1,1", "6,6"):
        solo("check", "might", "--hero", ada, "--dice", faces, "--save")
    assert (numbers(solo, ada)["clues"], numbers(solo, ada)["set up"]) == (1, "yes")
    solo("spend", "set-up", "--hero", ada, "--save")
    solo("check", "--roll", "reaction", "--hero", ada, "--save")
    totals = [solo.one("check", "climb", "--hero", ada, "--dice", "3,3", "--save")["total"] for _ in range(2)]
    assert totals == [10, 8]


def test_a_tool_helps_only_its_skill(solo, write):
    sheet = write("bo.toml", 'rules = "custom"\nname = "Bo"\ninventory = [{ name = "rope", skill = "Climb" }]')
    assert [solo.one("check", each, "--hero", sheet, "--dice", "3,3")["total"] for each in ("climb", "melee")] == [7, 6]


def test_advancing_takes_xp_and_a_meter_grows_with_its_stat(solo, ada):
    assert "takes 8 XP, and Ada has 0" in solo.refusal("advance", "might", "--hero", ada)
    solo("gain", "30 xp", "--hero", ada, "--save")
    for _ in range(2):
        solo("advance", "might", "--hero", ada, "--save")
    assert [numbers(solo, ada)[key] for key in ("Might", "health", "xp")] == [4, 8, 14]
    assert "no higher than 4" in solo.refusal("advance", "might", "--hero", ada)


def test_an_interview_gives_the_best_scores_to_the_stats_that_are_chosen(solo, tmp_path):
    options = ("--rulebook", POOL, "--name", "Ada", "--pronouns", "she", "-o", tmp_path / "ada.toml")
    assert solo.run("hero", "new", "--interview", *options, input="\nhearth\nowl\n").exit_code == 0
    shown = solo.one("hero", "show", tmp_path / "ada.toml", "--rulebook", POOL)
    assert shown["stats"] == {"Stone": 2, "River": 2, "Owl": 3, "Hearth": 4}


@pytest.mark.parametrize(
    ("stats", "rules", "said"),
    [
        ("Brawn = 95", PERCENTILE, "no stat goes above 90"),
        ("Brawn = 50\nCharn = 40", PERCENTILE, "Did you mean 'Charm'?"),
        ("Brawn = 50", POOL, "Handful has no stat 'Brawn'"),
        ("Might = 2\nLuck = 1", None, "--rulebook FILE"),
        ("Might = 2\n[meters]\nhealth = -1", None, "cannot be below 0"),
    ],
)
def test_an_illegal_sheet_is_refused(solo, write, stats, rules, said):
    sheet = write("bo.toml", f'rules = "custom"\nname = "Bo"\n[stats]\n{stats}')
    assert said in solo.refusal("hero", "show", sheet, *(("--rulebook", rules) if rules else ()))


def test_changing_the_rules_in_mid_contest_loses_nothing_of_a_hero(solo, write, tmp_path):
    folder, first = tmp_path / "play", SHORTEST + "[meters]\nhealth = 6\n"
    solo("new", folder, "--rulebook", write("own.toml", first), "--freeform", "--seed", "s")
    solo.play(folder, "hero set iron 3", "hero set health 4", "contest --foe 'bandit, health 40'")
    before = numbers(solo, "--campaign", folder)
    changed = first.replace('"Iron"', '"Luck", "Brawn"').replace("health = 6", 'blood = "7 + Luck"\nmana = 2')
    write("play/rules.toml", changed)
    assert [numbers(solo, "--campaign", folder)[key] for key in ("Luck", "Wits", "blood")] == [0, before["Wits"], 7]
    replies = solo.play(folder, "act attack", "act yield", "hero set luck 1", "hero set mana -1", "rest")
    assert not any("error" in reply for reply in replies)
    assert numbers(solo, "--campaign", folder)["mana"] == 1
    write("play/rules.toml", first)
    assert numbers(solo, "--campaign", folder) == before


def test_a_sheet_in_a_file_outlives_a_change_of_rules(solo, write, ada):
    rules = ("--rulebook", write("own.toml", SHORTEST))
    solo("check", "wits", "--hero", ada, *rules, "--dice", "1,1", "--save")
    shown = solo.one("hero", "show", ada, *rules)
    assert shown["stats"] == {"Iron": 0, "Edge": 0, "Wits": 1, "might": 2, "Grace": 1}
    assert shown["clues"] == 1


@pytest.mark.parametrize(("faces", "left"), [("1,1", 9), ("3,3", 8), ("5,5", 7)])
def test_a_success_in_a_contest_is_a_hit_and_the_best_outcome_two(solo, ada, faces, left):
    result = solo.one("contest", "--hero", ada, "--foe", "ox, health 9", "--move", "attack", "--dice", faces)
    assert f"ox: health {left}/9" in result["standing"]


def test_guarding_hinders_the_foe_and_helps_the_next_roll(solo, ada):
    moves = ("--move", "guard", "--move", "attack", "--dice", "3,3", "--seed", "s")
    first, second = solo.one("contest", "--hero", ada, "--foe", "ox, might 3, health 9", *moves)["rounds"]
    assert "] + 3 - 2 =" in first["lines"][1]
    assert "[3 3] + 2 + 2 = 10" in second["lines"][0]


def test_an_argument_wears_down_the_mind_and_a_hero_can_flee_it(solo, ada):
    sides = ("contest", "social", "--hero", ada, "--foe", "clerk")
    assert all("nerve" in line for line in solo.one(*sides)["standing"])
    assert solo.one(*sides, "--move", "flee", "--dice", "4,4")["outcome"] == "escaped"
    assert "Did you mean 'attack'?" in solo.refusal(*sides, "--move", "atack")


def test_a_creature_uses_its_abilities(solo):
    sides = ("--ally", "post, might -9, grace -9, health 50", "--foe", "button snipe, might 20")
    first, second, *_ = solo.one("contest", "--rules", "custom", *sides)["rounds"]
    assert (len(first["lines"]), len(second["lines"])) == (2, 3)
