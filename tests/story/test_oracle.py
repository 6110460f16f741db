from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from solo.dice.roller import ScriptedRoller
from solo.rules.ruleset import ruleset
from solo.story.oracle import Likelihood, fate_check
from solo.story.storyteller import Storyteller
from solo.tables.library import Library

# The rulebook's chances for one, two and three dice.
ODDS = {
    "likely": ["3/4", "7/8", "59/64"],
    "balanced": ["1/2", "2/3", "3/4"],
    "unlikely": ["1/4", "3/8", "29/64"],
}
ADVANTAGES = [(False, False), (True, False), (False, True), (True, True)]


@pytest.mark.parametrize("likelihood", ODDS)
@pytest.mark.parametrize(("set_up", "leverage"), ADVANTAGES)
def test_every_face_of_a_fate_check_adds_up_to_the_rulebooks_odds(solo, likelihood, set_up, leverage):
    library, count, answers = Library(), 1 + set_up + leverage, []
    for faces in product(*(range(1, sides + 1) for sides in (4, 6, 8)[:count])):
        teller = Storyteller(library, ruleset("nine-powers", library), ScriptedRoller(faces, str(faces)))
        answer = fate_check(teller, Likelihood(likelihood), set_up=set_up, leverage=leverage, twist=False).ask(teller)
        teller.dice.finish()
        assert answer.dice == faces
        answers.append(answer.answer)
    expected = ODDS[likelihood][count - 1]
    assert Fraction(answers.count("yes"), len(answers)) == Fraction(expected)
    flags = [f"--{likelihood}"] * (likelihood != "balanced") + ["--set-up"] * set_up + ["--leverage"] * leverage
    assert solo.one("ask", "--odds", *flags)["odds"]["yes"] == expected


def test_low_is_yes_and_only_the_lowest_die_counts(solo):
    assert solo.one("ask", "q", "--unlikely", "--set-up", "--dice", "4,1")["answer"] == "yes"
    assert solo.one("ask", "q", "--likely", "--set-up", "--dice", "4,6")["answer"] == "no"
    assert "d4, d6" in solo.refusal("ask", "q", "--leverage", "--dice", "2")


def test_a_batch_asks_independently_with_every_degree_of_each_answer(solo):
    answers = solo.json("ask", "q", "-n", 3000, "--seed", "s")
    counts = Counter((answer["answer"], answer["degree"]) for answer in answers)
    for answer, (degree, share) in product(("yes", "no"), (("but", 1 / 12), ("plain", 1 / 3), ("and", 1 / 12))):
        assert counts[answer, degree] / 3000 == pytest.approx(share, abs=0.03)
    assert all(answer["text"].lower().startswith(answer["answer"]) for answer in answers)


def test_a_twist_is_concrete_and_never_changes_the_answer(solo):
    plain, twisted = (solo.json("ask", "q", "-n", 30, "--seed", "s", *flag) for flag in ((), ("--twist",)))
    assert [answer["answer"] for answer in plain] == [answer["answer"] for answer in twisted]
    assert len({answer["text"] for answer in twisted}) == 30
    assert all(answer["text"].split()[1] == answer["degree"] for answer in twisted)


@pytest.mark.parametrize(
    ("chance", "face", "answer"), [("30", 30, "yes"), ("30%", 31, "no"), (0, 1, "no"), (100, 100, "yes")]
)
def test_any_percentage(solo, chance, face, answer):
    assert solo.one("ask", "q", "--chance", chance, "--dice", face)["answer"] == answer


def test_how_many_and_how_far_are_recognised_without_quotes_or_flags(solo):
    assert solo.one("ask", "How", "many", "guards?", "--about", 10, "--dice", "2,2")["answer"] == 5
    assert solo.one("ask", "how", "many", "--dice", "3,4")["answer"] == 4
    assert solo.one("ask", "how", "far", "--dice", "1,1")["text"] == "Close enough to touch."
    assert solo.one("ask", "--how-far", "--in", "wilds", "--dice", "1,1")["text"] == "Within earshot."


def test_a_pick_is_among_the_users_own_words(solo):
    assert solo.one("ask", "--pick", "a {b}, [c]", "--dice", 1)["answer"] == "a {b}"
    assert solo.one("ask", "--pick", "a, b", "--pick", "c", "--pick", "c", "--odds") == {
        "odds": {"a, b": "1/3", "c": "2/3"}
    }


@pytest.mark.parametrize(
    "options",
    [
        "--likely --unlikely",
        "--likely --chance 5",
        "--pick a",
        "--chance 101",
        "--how-many --twist",
        "--in town",
        "--dice 1 -n 2",
    ],
)
def test_a_muddled_question_is_wrong_usage(solo, options):
    assert "Error" in solo.refusal("ask", "q", *options.split(), status=2)
