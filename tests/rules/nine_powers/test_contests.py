"""A `|` among the dice only marks where one throw ends."""

import pytest

from solo.rules.game import Ability, Opponent
from solo.rules.nine_powers.contest.model import FOES, HEROES
from solo.rules.nine_powers.contest.tactics import Tactician
from solo.rules.vocabulary import Build, Effect, Skill


def test_fast_talking_a_gate_guard(bout):
    talk = bout("guard, Bargain 2", kind="social", first=HEROES)
    talk.round("bargain easy", guard="bargain medium", dice="4 3 | 2 5")
    assert (talk["guard"].meters["resilience"], talk["Ada"].meters["resilience"]) == (3, 2)
    talk.round("bargain tough", guard="bargain medium", dice="1 4 | 4 6")
    assert (talk["guard"].meters["resilience"], talk["guard"].meters["composure"]) == (0, 3)
    assert talk.round(guard="yield").struggle.outcome == "won"
    assert (talk.sheet_after().now, talk["guard"].refill["resilience"]) == ({}, 4)


def test_sword_and_shield_against_an_armored_zombie(bout):
    fight = bout("zombie, Melee 3, armor 2", first=HEROES, skills={"Melee": 4}, shield=True, armor=["leather"])
    fight.round("melee medium", zombie="melee medium", dice="2 5 7 9 | 2 4 | 3 5 8")
    assert [(note.who, note.text, note.success) for note in fight.noted("armor")] == [("zombie", "medium", True)]
    assert (fight.left("zombie"), fight.noted("damage")) == (7, [])
    fight.round("melee medium", dice="1 1 2 5")
    assert (fight["zombie"].meters["fortitude"], fight.noted("armor")) == (2, [])


def test_a_longsword_against_a_giant_lizard(bout):
    skills = {"Perception": 4, "Melee": 3}
    fight = bout(
        "lizard, Melee 2, Wrestle 2, armor 2, two handed", skills=skills, armor=["haubergeon"], two_handed=True
    )
    assert (fight["Ada"].armor, fight["Ada"].meters["stamina"]) == (2, 3)
    fight.round("study medium", dice="2 5 6 9")
    fight.round("melee medium", lizard="melee medium", dice="1 4 6 | 2 5 | 2 3 | 1 4")
    assert [(note.text, note.success) for note in fight.noted("armor")] == [("tough", False), ("tough", True)]
    assert (fight["lizard"].meters["fortitude"], fight.left("Ada")) == (2, 7)
    fight.round("melee medium", lizard="melee medium", dice="2 2 5 | 4 6")
    assert (fight["lizard"].meters["fortitude"], fight.noted("armor")) == (0, [])
    fight.round("melee medium", lizard="wrestle slow easy", dice="2 5 5 | 3 4 | 3 5")
    assert [note.amount for note in fight.noted("armor")] == [0]
    assert (fight["lizard"].meters["stamina"], fight.left("Ada"), fight.states("Ada")) == (1, 7, ["slowed"])


@pytest.mark.parametrize(("difficulty", "damage"), [("easy", 1), ("medium", 2), ("tough", 3)])
def test_damage_follows_the_chosen_difficulty_however_many_1s_come(bout, difficulty, damage):
    fight = bout("thug, armor 2", skills={"Melee": 3}).round(f"melee {difficulty}", dice="1 1 1")
    assert fight.left("thug") == 7 - damage


@pytest.mark.parametrize("stamina", range(1, 7))
def test_total_defence_is_4_more_than_the_meter(bout, stamina):
    fight = bout(f"thug, stamina {stamina}")
    while not fight.struggle.outcome:
        fight.round("melee easy", dice="3 3")
    assert fight.struggle.round == 4 + stamina


@pytest.mark.parametrize(
    ("kind", "skill", "buffer", "meter"),
    [
        ("physical", "melee", "fortitude", "stamina"),
        ("social", "etiquette", "resilience", "composure"),
        ("crafting", "hearthwork", "craftiness", "wealth"),
    ],
)
def test_afterwards_the_buffer_comes_back_and_the_meter_does_not(bout, kind, skill, buffer, meter):
    contest = bout("rival", kind=kind).round(rival=f"{skill} tough", dice="1").round(rival=f"{skill} tough", dice="1")
    assert contest.sheet_after().now == {buffer: 0, meter: 1}
    sheet = contest.round("yield").sheet_after()
    assert (contest.struggle.outcome, sheet.now, sheet.wounds) == ("yielded", {meter: 1}, ())


@pytest.mark.parametrize(
    ("move", "hands", "foe", "difficulty"),
    [
        ("melee", {}, "", "medium"),
        ("melee", {"two_handed": True}, "", "tough"),
        ("melee", {}, "shield", "easy"),
        ("melee", {"two_handed": True}, "shield", "medium"),
        ("shoot", {}, "", "tough"),
        ("throw", {"two_handed": True}, "", "medium"),
    ],
)
def test_the_armor_check_depends_on_the_weapon_and_the_shield(bout, move, hands, foe, difficulty):
    [check] = bout(f"thug, armor 1, {foe}", **hands).round(move, dice="2 5 | 4").noted("armor")
    assert check.text == difficulty


@pytest.mark.parametrize(("armor", "damage"), [(2, 1), (3, 3)])
def test_armor_that_holds_lets_through_only_the_1s(bout, armor, damage):
    assert bout("thug, armor 1").round("melee tough", dice=f"1 2 | {armor}").left("thug") == 7 - damage


def test_only_social_armor_counts_in_an_argument_and_none_in_crafting(bout):
    rival = "rival, armor 3, social armor 1"
    assert bout(rival, kind="social").round("bargain", dice="2 5 | 2").left("rival") == 7
    assert bout(rival, kind="crafting").round("alchemy", dice="2 5").left("rival") == 5


def test_quicker_skills_act_first_unless_a_side_began_it(bout):
    fight = bout("archer", first=HEROES)
    assert fight.round("melee", archer="shoot", dice="4 4 | 4").order == ["Ada", "archer"]
    assert fight.round("melee", archer="shoot", dice="4 | 4 4").order == ["archer", "Ada"]


def test_an_item_of_speed_acts_before_everyone(bout):
    fight = bout("archer", first=FOES, inventory=[{"name": "quick boots", "speed": True}])
    assert fight.round("melee", archer="shoot", dice="4 4 | 4").order == ["Ada", "archer"]


def test_whoever_falls_to_a_quicker_skill_loses_the_turn(bout):
    fight = bout("thug, fortitude 0, stamina 1").round("shoot", thug="melee", dice="2 5")
    assert (fight.order, fight.struggle.outcome) == (["Ada"], "won")


def test_the_same_skill_acts_at_once_so_both_can_fall(bout):
    fight = bout("thug, fortitude 0, stamina 1", now={"fortitude": 0, "stamina": 1})
    assert fight.round("melee", thug="melee", dice="2 5 | 2").struggle.outcome == "draw"


def test_a_blow_at_someone_felled_in_the_same_instant_does_nothing(bout):
    fight = bout("2 thugs, fortitude 0, stamina 1", allies=["pal"]).round("melee", pal="melee", dice="2 5 | 2")
    assert ([note.kind for note in fight.notes], fight.left("thug 2")) == (["damage", "beaten", "too-late"], 1)


def test_a_beaten_hero_is_wounded_even_if_an_ally_wins(bout):
    fight = bout("thug, fortitude 0, stamina 1", allies=["pal"], now={"fortitude": 0, "stamina": 1})
    fight.round(pal="melee", thug="shoot at Ada", dice="2 | 2")
    assert (fight.struggle.outcome, [wound.group for wound in fight.sheet_after().wounds]) == ("won", ["brawn"])


def test_a_contest_in_which_nothing_happens_is_a_draw_at_the_round_limit(bout):
    fight = bout("thug")
    while not fight.struggle.outcome:
        fight.round()
    assert (fight.struggle.outcome, fight.struggle.round) == ("draw", 30)


def test_special_dice_lie_outside_the_pool_and_each_that_hits_adds_damage(bout):
    blade = {"name": "bright blade", "skill": "Melee", "bonus": 2, "special_dice": 2}
    fight = bout("thug", skills={"Melee": 4}, inventory=[blade]).round("melee", dice="4 4 4 4 4 4 | 2 2")
    assert (fight.pools["Ada"], fight.left("thug")) == ((4, 6, 8, 10, 12, 20, 12, 20), 7 - 2 - 2)


def monster(*effects, build=Build.SLIGHT):
    abilities = tuple(Ability(effect, "It does its worst.") for effect in effects)
    details = ("Melee 3", "stamina 3")
    return Opponent(
        name="beast", kind="beast", skills=(Skill.MELEE,), build=build, abilities=abilities, details=details
    )


@pytest.mark.parametrize(("dice", "die", "extra"), [("1 5 5", 4, 1), ("4 1 5", 6, 1), ("4 5 1", 8, 2)])
def test_a_monsters_1_sets_off_that_dies_ability_and_still_bypasses_armor(bout, dice, die, extra):
    fight = bout(monster(*[Effect.HARM] * 3), armor=["leather"], now={"heroism": 0})
    fight.round(beast="melee easy", dice=dice)
    assert ([note.amount for note in fight.noted("ability")], fight.left("Ada")) == ([die], 7 - 1 - extra)


def test_heroism_avoids_an_ability_but_not_the_blow_until_it_runs_out(bout):
    fight = bout(monster(*[Effect.HARM] * 3), now={"heroism": 1}).round(beast="melee easy", dice="1 5 1")
    assert (fight["Ada"].meters["heroism"], fight.left("Ada")) == (0, 7 - 1 - 2)


def test_heroism_can_be_saved(bout):
    fight = bout(monster(Effect.HARM))
    fight.struggle.spends_heroism = False
    fight.round(beast="melee easy", dice="1 5 5")
    assert (fight["Ada"].meters["heroism"], fight.left("Ada")) == (6, 5)


def test_a_sweep_catches_allies_who_have_no_heroism(bout):
    fight = bout(monster(Effect.SWEEP), allies=["pal"]).round(beast="melee easy at Ada", dice="1 5 5")
    assert (fight.left("Ada"), fight.left("pal")) == (6, 6)


@pytest.mark.parametrize(("effect", "meter"), [(Effect.FRIGHTEN, "composure"), (Effect.STEAL, "wealth")])
def test_an_ability_can_wear_down_another_meter(bout, effect, meter):
    assert bout(monster(effect), now={"heroism": 0}).round(beast="melee easy", dice="1 5 5").left("Ada", meter) == 6


@pytest.mark.parametrize(
    ("effect", "who", "state"),
    [
        (Effect.HOLD, "Ada", "slowed"),
        (Effect.HOLD, "Ada", "pinned"),
        (Effect.DAZE, "Ada", "tired"),
        (Effect.DISARM, "Ada", "disarmed"),
        (Effect.EXPOSE, "Ada", "exposed"),
        (Effect.GUARD, "beast", "guarded"),
    ],
)
def test_a_d8_ability_leaves_its_condition_for_two_rounds(bout, effect, who, state):
    fight = bout(monster(*[effect] * 3), now={"heroism": 0}).round(beast="melee easy", dice="4 5 1")
    assert fight.rounds_under(who, state) == 2


def test_a_monster_can_recover_its_buffer(bout):
    fight = bout(monster(Effect.RECOVER)).round("shoot", beast="melee easy", dice="2 5 | 1 5 5")
    assert fight["beast"].meters["fortitude"] == 2 - 2 + 1


def test_a_huge_monster_is_hardier_and_hits_harder(bout):
    fight = bout(monster(build=Build.HUGE)).round(beast="melee easy", dice="3 5 5")
    assert (fight.left("beast"), fight["beast"].armor, fight.left("Ada")) == (9, 2, 5)


@pytest.mark.parametrize(("now", "difficulty"), [({}, "medium"), ({"fortitude": 0, "stamina": 1}, "easy")])
def test_an_opponent_uses_its_best_skill_and_risks_no_more_than_it_needs(bout, book, now, difficulty):
    fight = bout("thug, Shoot 3", now=now)
    move = Tactician(book).choose(fight.struggle, fight["thug"])
    assert (move.action, move.skill, move.difficulty) == ("attack", "Shoot", difficulty)


@pytest.mark.parametrize(
    ("more", "hurt_in", "action"), [("", -1, "escape"), ("", 1, "yield"), ("fearless", 1, "attack")]
)
def test_an_opponent_with_no_hope_runs_or_gives_in(bout, book, more, hurt_in, action):
    fight = bout(f"thug, fortitude 0, stamina 1, {more}").round()
    fight["thug"].hurt_in = hurt_in
    assert Tactician(book).choose(fight.struggle, fight["thug"]).action == action


def test_a_merchant_needs_only_a_few_ratings(bout):
    ratings = "Melee 1, Wrestle 2, Perception 2, Identify 3, Bargain 3, Disguise 1, Alchemy 2, Alchemy talent 2"
    haggle = bout(f"merchant, {ratings}", kind="social").round(merchant="bargain", dice="4 4 4")
    assert (haggle.pools["merchant"], haggle["merchant"].talents) == ((4, 6, 8), {"Alchemy": 2})


@pytest.mark.parametrize("move", ["melee tough at thug 2", "TOUGH Melee against the Thug 2", "attack thug 2 tough"])
def test_a_move_is_read_as_people_say_it(run, hero, move):
    [played] = run("contest --first heroes --dice 1,5", hero(), "--foe", "2 thugs", "--move", move)["rounds"]
    assert [played["turns"][0][key] for key in ("skill", "difficulty", "whom")] == ["Melee", "tough", "thug 2"]


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        (["--move", "flail"], "is not a move"),
        (["--move", "melee at nobody"], "anyone still in the contest"),
        (["--move", "melee at Ada"], "against one foe"),
        (["--move", "attack wrestle"], "Wrestling does no damage"),
        (["--move", "protect"], "for an ally"),
        (["--move", "position"], "takes the Perception talent"),
        (["--move", "melee leverage"], "has no leverage"),
        (["--move", "melee", "--odds"], "leave out --odds"),
        (["social", "--move", "dodge"], "in a social contest"),
        (["--ambush"], "needs a side"),
        (["--foe", "ogre, armor 9"], "from 0 to 6"),
        (["--foe", "ogre, sheild"], "Did you mean 'shield'"),
    ],
)
def test_an_impossible_contest_or_move_is_refused(solo, hero, words, refusal):
    assert refusal in solo.refusal("contest", hero(), "--foe", "thug", *words)


def test_a_move_needs_a_hero(solo):
    assert "Give a --hero" in solo.refusal("contest", "--ally", "pal", "--foe", "thug", "--move", "melee")


def test_further_moves_replay_the_same_rounds_and_go_on(run, hero):
    one, two = (run("contest --foe thug --seed s" + " --move melee" * n, hero()) for n in (1, 2))
    assert (one["outcome"], len(two["rounds"]), two["rounds"][0]) == (None, 2, one["rounds"][0])
    assert "act attack melee medium at thug" in [option["command"] for option in one["options"]]


def test_an_unfinished_contest_is_not_saved(solo, hero, tmp_path):
    ada, before = hero(set_up=True), (tmp_path / "Ada.toml").read_text()
    result = solo.run("contest", ada, "--foe", "thug", "--move", "melee set-up", "--save")
    assert (result.exit_code, (tmp_path / "Ada.toml").read_text()) == (1, before)


def test_a_waiting_bonus_shows_in_the_offers_and_goes_to_the_next_move(run, hero):
    ada = hero(prepared=True)
    assert "(medium, 80%)" in run("contest --foe thug", ada)["options"][1]["label"]
    result = run("contest --foe thug --first heroes --move melee --dice 4,4,4,4", ada)
    assert result["after"]["bonus ready"] == "no"


def test_a_party_declares_one_by_one_and_then_the_round_is_played(solo, hero, tmp_path):
    solo("new", tmp_path / "c", "--freeform", hero("Ada"), hero("Bo"), "--seed", "s")
    lines = "contest --foe '2 thugs'", "act melee", "act protect", "act auto"
    _, _, first, second, rest = (each.get("result") for each in solo.play(tmp_path / "c", *lines))
    assert (first["rounds"], len(second["rounds"]), rest["options"]) == ([], 1, [])
    assert {turn["who"]: turn["action"] for turn in second["rounds"][0]["turns"]}["Bo"] == "protect"


def test_equals_win_about_equally_and_more_trials_narrow_the_margin(run):
    few, many = (run(f"contest --ally pal --foe thug --odds --seed s --trials {n}") for n in (40, 400))
    assert abs(many["chances"]["won"] - many["chances"]["lost"]) < 2 * many["margin"] < 2 * few["margin"]
    assert sum(many["chances"].values()) == pytest.approx(1)
