from solo.rules.ruleset import ruleset
from solo.rules.vocabulary import Competence, Skill
from solo.tables.library import Library

RULES = ruleset("nine-powers", Library())


def test_impacts_have_the_rulebooks_prices():
    assert [RULES.worth(impact).coins for impact in range(9)] == [2, 10, 20, 80, 160, 400, 1200, 3200, 8000]


def test_the_best_skill_rises_with_competence_and_sets_an_enemys_treasure():
    stats = [RULES.stats(level, [Skill.THROW, Skill.LORE]) for level in Competence]
    assert [each.skills["Shoot/Throw"] for each in stats] == [2, 3, 4, 4]
    assert [RULES.treasure(each).impact for each in stats] == [2, 3, 4, 4]


def test_meters_are_a_third_of_their_group_of_skills():
    stats = RULES.stats(Competence.EXPERT, [Skill.MELEE, Skill.CLIMB, Skill.WRESTLE])
    assert stats.meters == {"stamina": (4 + 3 + 3 + 1 + 1) // 3, "composure": 1, "wealth": 1}
