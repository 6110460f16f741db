import os
import re
import subprocess
import sys
from collections import Counter
from statistics import mean

import pytest

LINEAR = ["chain", "chase", "gauntlet", "race", "onion", "siege"]
BRANCHING = ["exploration", "macguffin", "flight", "undercover", "witnesses"]
SCENES = {"short": (4, 5), "standard": (7,), "long": (11,)}
PRICES = [2, 10, 20, 80, 160, 400, 1200, 3200, 8000]


@pytest.fixture(params=SCENES)
def length(request):
    return request.param


@pytest.fixture
def adventures(batch, length):
    return batch("--length", length)


def scene_texts(scene):
    outcomes = [approach[key] for approach in scene["approaches"] for key in ("text", "success", "failure")]
    return [scene["text"], *outcomes, *(lead["text"] for lead in scene["leads"])]


def player_texts(adventure):
    """All that a player can hear before the finale."""
    scenes = [text for scene in adventure["scenes"][:-1] for text in scene_texts(scene)]
    return [adventure["hook"], *scenes, *(piece["text"] for piece in adventure["evidence"])]


def reached(start, edges):
    seen = [start]
    for node in seen:
        seen += {end for begin, end in edges if begin == node} - set(seen)
    return set(seen)


def still_suspected(adventure, evidence):
    traits = {person["id"]: person["traits"] for person in adventure["cast"]}
    cleared = {piece["clears"] for piece in evidence}
    shown = {piece["trait"] for piece in evidence} - {None}
    return [who for who in adventure["mystery"]["suspects"] if who not in cleared and shown <= set(traits[who])]


def test_a_batch_has_every_shape_both_foundations_and_a_dozen_schemes(adventures, length):
    assert {adventure["shape"] for adventure in adventures} == {*LINEAR, *BRANCHING}
    assert {adventure["foundation"] for adventure in adventures} == {"living-world", "in-media-res"}
    assert len({adventure["scheme"] for adventure in adventures}) >= 12
    assert {len(adventure["scenes"]) for adventure in adventures} == set(SCENES[length])


def test_the_living_world_joins_everyone_and_everyone_is_in_a_scene(adventures):
    for adventure in adventures:
        cast, items, places = ({each["id"] for each in adventure[key]} for key in ("cast", "items", "places"))
        edges = [(link["from"], link["to"]) for link in adventure["links"]]
        assert reached(min(cast), edges + [edge[::-1] for edge in edges]) == cast | items
        assert {each["place"] for each in adventure["links"] + adventure["scenes"]} <= places
        assert {who for scene in adventure["scenes"] for who in scene["cast"]} == cast
        assert [person["role"] for person in adventure["cast"]].count("schemer") == 1


def test_longer_adventures_have_more_omens(adventures, length):
    assert {len(adventure["omens"]) for adventure in adventures} == {3 + list(SCENES).index(length)}


def test_every_scene_lies_between_start_and_finale_and_only_branching_shapes_fork(adventures):
    for adventure in adventures:
        ids = {scene["id"] for scene in adventure["scenes"]}
        edges = [(scene["id"], lead["to"]) for scene in adventure["scenes"] for lead in scene["leads"]]
        assert reached(adventure["start"], edges) == ids == reached(adventure["finale"], [e[::-1] for e in edges])
        assert any(len(scene["leads"]) > 1 for scene in adventure["scenes"]) == (adventure["shape"] in BRANCHING)


def test_only_in_media_res_opens_inside_a_contest(adventures):
    for adventure in adventures:
        assert bool(adventure["scenes"][0]["contest"]) == (adventure["foundation"] == "in-media-res")


def test_a_siege_keeps_coming_back_to_one_place(batch):
    for adventure in batch("--shape", "siege", count=20):
        inside = {scene["place"] for scene in adventure["scenes"] if scene["kind"] != "Sortie"}
        assert len(inside) == 1


def test_every_secret_has_evidence_in_enough_scenes_and_every_scene_has_some(adventures, length):
    for adventure in adventures:
        for secret in adventure["secrets"]:
            scenes = {piece["scene"] for piece in adventure["evidence"] if piece["secret"] == secret["id"]}
            assert len(scenes - {adventure["finale"]}) >= (2 if length == "short" else 3)
        assert {piece["scene"] for piece in adventure["evidence"]} == {s["id"] for s in adventure["scenes"][:-1]}


def test_every_piece_of_evidence_is_yielded_by_an_approach(adventures):
    for adventure in adventures:
        scenes = adventure["source"]["adventure"]["scenes"]
        yielded = {id for scene in scenes for approach in scene["approaches"] for id in approach["yields"]}
        assert yielded == {piece["id"] for piece in adventure["evidence"]}


def test_mysteries_are_fair(adventures):
    cases = [adventure for adventure in adventures if adventure["mystery"]]
    assert cases
    for case in cases:
        evidence, mystery = case["evidence"], case["mystery"]
        suspects = [person for person in case["cast"] if person["id"] in mystery["suspects"]]
        assert len(suspects) >= 3
        assert all(person["motive"] and len(person["traits"]) == len(suspects) - 1 for person in suspects)
        assert set(mystery["suspects"]) <= {who for scene in case["scenes"][:-1] for who in scene["cast"]}
        for missed in case["scenes"]:
            assert still_suspected(case, [e for e in evidence if e["scene"] != missed["id"]]) == [mystery["culprit"]]
        assert all(len(still_suspected(case, [piece])) > 1 for piece in evidence)
        assert len(still_suspected(case, [e for e in evidence if e["scene"] == case["start"]])) > 1


def test_every_witnesses_adventure_and_a_third_of_the_rest_hold_a_mystery(batch):
    adventures = batch(count=400)
    assert all(adventure["mystery"] for adventure in adventures if adventure["shape"] == "witnesses")
    share = mean(bool(adventure["mystery"]) for adventure in adventures if adventure["shape"] != "witnesses")
    assert share == pytest.approx(1 / 3, abs=0.08)


@pytest.mark.parametrize("end", [0, -1])
@pytest.mark.parametrize("order", ["listed", "met", "mentioned"])
def test_no_ordering_of_the_suspects_gives_the_culprit_away(batch, order, end):
    def guess(case):
        heard = " ".join(player_texts(case))
        names = {person["id"]: person["name"].split()[0] for person in case["cast"]}
        keys = {"listed": lambda who: 0, "met": lambda who: heard.index(names[who])}
        key = keys.get(order, lambda who: len(re.findall(rf"\b{names[who]}\b", heard)))
        return sorted(case["mystery"]["suspects"], key=key)[end]

    hits = mean(guess(case) == case["mystery"]["culprit"] for case in batch("--mystery", count=400))
    assert hits == pytest.approx(1 / 3, abs=0.09)


def test_names_begin_and_end_differently(adventures):
    for adventure in adventures:
        for part in zip(*(person["name"].split() for person in adventure["cast"]), strict=True):
            assert len({name[0] for name in part}) == len({name[-3:].lower() for name in part}) == len(part)


def test_text_is_whole_and_no_sentence_is_used_twice(adventures):
    for adventure in adventures:
        texts = [text for scene in adventure["scenes"] for text in scene_texts(scene)]
        texts += [piece["text"] for piece in adventure["evidence"]]
        sentences = Counter(s for text in texts for s in re.split(r"(?<=[.!?])\s+", text) if len(s.split()) > 6)
        assert sentences.most_common(1)[0][1] == 1, sentences.most_common(1)
        for text in (
            *texts,
            adventure["hook"],
            adventure["truth"],
            *adventure["omens"],
            *adventure["endings"].values(),
        ):
            blemish = r"[{}]|  |^[a-z]|\. [a-z]|\b([Tt]he|[Aa]n?) (the|an?) |\b[Tt]hey (is|has|was|does)\b"
            assert not re.search(blemish, text), text


def test_ratings_and_rewards_follow_the_rulebook(adventures):
    for adventure in adventures:
        treasures = [person["treasure"] for person in adventure["cast"] if person["treasure"]]
        for priced in (adventure["reward"], *adventure["items"], *treasures):
            assert priced["worth"] == f"{PRICES[priced['impact']]:,} silver"
        for person in adventure["cast"]:
            assert len(person["stats"]["skills"]) == 15
            assert set(person["stats"]["skills"].values()) <= {1, 2, 3, 4}


def test_a_baker_is_best_at_hearthwork(solo):
    cast = solo.one("adventure", "--scheme", "mother-dough", "--seed", "s")["cast"]
    skills = next(person for person in cast if person["role"] == "patron")["stats"]["skills"]
    assert max(skills, key=skills.get) == "Intuition/Hearthwork"


def test_an_adventure_of_a_batch_is_made_again_by_its_own_seed_in_another_process(solo, batch):
    seed = batch(count=400)[7]["seed"]
    command = [sys.executable, "-m", "solo", "adventure", "--json", "--seed", seed]
    printed = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "PYTHONHASHSEED": "5"}).stdout
    assert printed == solo("adventure", "--json", "--seed", seed)
    assert solo.one("adventure", "--seed", seed) == batch(count=400)[7]


@pytest.mark.parametrize("shape", LINEAR + BRANCHING)
@pytest.mark.parametrize("foundation", ["living-world", "in-media-res"])
def test_every_option_is_obeyed(batch, shape, foundation):
    for adventure in batch("--shape", shape, "--foundation", foundation, "--length", "short", "--mystery", count=3):
        assert (adventure["shape"], adventure["foundation"], adventure["length"]) == (shape, foundation, "short")
        assert adventure["mystery"]


def test_an_impossible_combination_is_explained(solo):
    assert "always a mystery" in solo.refusal("adventure", "--shape", "witnesses", "--no-mystery")
    assert "Its shapes are siege" in solo.refusal("adventure", "--scheme", "mother-dough", "--shape", "chase")
    assert "'mother-dough'" in solo.refusal("adventure", "--scheme", "mother-doug")
    assert "'siege'" in solo.refusal("adventure", "--shape", "seige", status=2)
