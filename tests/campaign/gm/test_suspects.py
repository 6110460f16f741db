"""Talking, putting evidence, accusing, and the endings that follow."""

import pytest

MYSTERY = "--mystery --foundation living-world"


def questioned(begin, role):
    """A game in which all is found, and this suspect has been talked to. Gives the offer to put evidence to them."""
    game = begin(at=role)
    game(f"gm jump {game.first_with(role)} --spoilers", "gm found --spoilers")
    game.find_all()
    said = game(f"talk '{game.name(role)}'")
    return game, said, game.offered(f"talk '{game.name(role)}'")


def test_the_guilty_and_the_innocent_give_an_alibi_and_are_offered_alike(begin):
    for role in ("schemer", "suspect"):
        game, said, offers = questioned(begin, role)
        [entry] = [person for person in game.result("casebook")["people"] if person["name"] == game.name(role)]
        assert entry["claim"] in said and entry["suspect"] and entry["verdict"] is None
        assert len(offers) == 1 and "--about" in offers[0]


@pytest.mark.parametrize(
    ("role", "succeeds", "verdict"),
    [("schemer", True, "caught"), ("suspect", True, "believed"), ("schemer", False, "unsure")],
)
def test_only_the_guilty_are_caught_in_a_lie_and_there_is_one_roll_for_each(begin, role, succeeds, verdict):
    game, _, [offer] = questioned(begin, role)
    game.rolled(offer, succeeds=succeeds)
    verdicts = {person["name"]: person["verdict"] for person in game.result("casebook")["people"]}
    assert verdicts[game.name(role)] == verdict
    assert "Intuition" not in game(offer)


def test_the_guilty_own_up_once_they_are_caught(begin):
    game, _, [offer] = questioned(begin, "schemer")
    game.rolled(offer, succeeds=True)
    [talk] = game.offered(f"talk '{game.name('schemer')}'")
    assert game.adventure["secrets"][-1]["text"] in game(talk)
    assert game.offered("confront") and not game.offered("accuse")
    assert game.adventure["secrets"][-1]["text"] not in game(talk)


def test_a_wrong_accusation_moves_the_scheme_and_rules_out_a_triumph(begin):
    game, _, _ = questioned(begin, "suspect")
    assert game.adventure["omens"][0] in game(f"accuse '{game.name('suspect')}'")
    assert "cleared" in game.refusal(f"accuse '{game.name('suspect')}'")
    game(f"gm jump {game.first_with('schemer')} --spoilers", f"accuse '{game.name('schemer')}'")
    assert "wrongly accused" in game.finish(wins=True) and game.last["ending"] == "costly"


@pytest.mark.parametrize(
    ("knows", "names", "wins", "ending"),
    [
        (True, True, True, "triumph"),
        (True, False, True, "costly"),
        (False, True, True, "costly"),
        (True, True, False, "costly"),
        (False, True, False, "defeat"),
    ],
)
def test_the_ending_follows_from_what_was_learned_and_done(begin, knows, names, wins, ending):
    game = begin(benefit="foe-stumbles")
    adventure = game.adventure
    game("gain 1 clue", "clue")
    game(f"gm jump {game.first_with('schemer')} --spoilers")
    if knows:
        game.find_all()
    game(f"accuse '{game.name('schemer')}'" if names else f"gm jump {adventure['finale']} --spoilers")
    text = game.finish(wins=wins)
    assert game.last["ending"] == ending
    assert adventure["endings"][ending] in text and adventure["truth"] in text
    assert all((piece["text"] in text) is not knows for piece in adventure["evidence"])


def test_walking_into_the_finale_of_a_mystery_takes_saying_so(begin):
    game = begin()
    game(f"gm jump {len(game.scenes) - 1} --spoilers", "gm found --spoilers")
    assert "confront" in game.refusal(f"go {game.adventure['finale']}")
    game("confront")
    assert game.last["scene"] == game.adventure["finale"]


@pytest.mark.parametrize("is_telling", [True, False])
def test_one_piece_of_evidence_can_be_shown_in_the_finale_and_must_point_at_the_culprit(begin, is_telling):
    game = begin()
    game.find_all()
    game(f"gm jump {game.adventure['finale']} --spoilers", "status")
    who = game.adventure["secrets"][-1]["id"]
    tells = {piece["id"]: piece["secret"] == who for piece in game.adventure["evidence"]}
    found = game.last["known"]["evidence"]
    offers = {tells[found[int(offer.split()[-1]) - 1]]: offer for offer in game.offered("talk")}
    assert ("counts for you" in game(offers[is_telling])) is is_telling
    assert not game.offered("talk") and "has gone" in game.refusal(offers[True])


def test_the_casebook_shows_people_traits_evidence_leads_and_a_map(begin):
    game = begin()
    scene = game.scenes["scene-1"]
    game("gm found --spoilers")
    book, people = game.result("casebook"), {person["id"]: person for person in game.adventure["cast"]}
    assert [(p["name"], p["traits"]) for p in book["people"]] == [
        (people[id]["name"], people[id]["traits"]) for id in scene["cast"]
    ]
    assert [piece["id"] for piece in book["evidence"]] == game.evidence_in("scene-1")
    assert [lead["text"] for lead in book["leads"]] == [lead["text"] for lead in scene["leads"]]
    assert [stop["title"] for stop in book["map"]] == [scene["title"]] and not book["understood"]
