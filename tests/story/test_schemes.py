import re
import tomllib
from pathlib import Path

import pytest

from solo.files import bundled

ROOT = Path(__file__).parents[2]
MODEL = (bundled("tables") / "schemes" / "scheme-mother-dough.toml").read_text(encoding="utf-8")
SMALL = (ROOT / "examples" / "packs" / "scheme" / "scheme-fog-bell.toml").read_text(encoding="utf-8")


def test_a_pack_can_add_a_scheme_whose_saved_adventures_open_without_it(solo, write, tmp_path):
    pack, saved = write("scheme-mine.toml", MODEL), tmp_path / "saved.json"
    solo("adventure", "--tables", pack, "--scheme", "mine", "-o", saved)
    assert solo.one("adventure", "--from", saved)["scheme"] == "mine"
    assert "--tables" in solo.refusal("adventure", "--from", saved, "--reroll", "title")


def test_a_condition_keeps_a_row_to_its_shape(solo, write):
    pack = write(
        "scheme-mother-dough.toml",
        '[titles]\nrows = [{ text = "In", when = "siege" }, { text = "Out", unless = "siege" }]',
    )
    made = solo.json("adventure", "--tables", pack, "--scheme", "mother-dough", "--seed", "s", "-n", 12)
    assert {(adventure["shape"] == "siege", adventure["title"]) for adventure in made} == {(True, "In"), (False, "Out")}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (r'skill = "Machinery"', 'skill = "Machinry"', "Did you mean 'Machinery'?"),
        (r"\nleads =", "\nlaeds =", "Did you mean 'leads'?"),
        (r'\nplace = "smithy"', '\nplace = "smithey"', "Did you mean 'smithy'?"),
        (r'\nsuccess = "', '\nsuccess = "{schemer} nods. ', "{schemer} cannot be mentioned here"),
        (r'\nsuccess = "', '\nsuccess = "{taster} nods. ', "{taster} cannot be mentioned here"),
        (r'\nsuccess = "', '\nsuccess = "She nods. ', "The pronoun 'She'"),
        (r'\nsuccess = "', '\nsuccess = "{smith.they} nods. ', "no verb that agrees"),
        (r'\nsuccess = "', '\nsuccess = "{smith.they:nod} and is glad. ', "second verb"),
        (r'key = "cellar"', 'key = "cook"', "has the key 'cook' too"),
        (r"\[endings\]", "[ends]", "no table 'endings'"),
        (r"(?s)\nproofs = \[.*?\n\]", "\nproofs = []", "not enough evidence"),
    ],
)
def test_a_faulty_scheme_is_told_how_to_mend(solo, write, old, new, said):
    source, changes = re.subn(old, new, MODEL, count=0 if "proofs" in old else 1)
    assert changes
    assert said in solo.refusal("tables", "check", write("scheme-mine.toml", source))


def test_omens_that_share_a_key_are_variants_of_one_step(solo, write):
    rows = '[{ key = "a", text = "Rain." }, "Flood.", { key = "a", text = "Thaw." }, "Ruin."]'
    pack = write("scheme-mother-dough.toml", f"[omens]\nrows = {rows}")
    made = solo.json("adventure", "--tables", pack, "--scheme", "mother-dough", "--seed", "s", "-n", 12)
    assert {" ".join(adventure["omens"]) for adventure in made} == {"Rain. Flood. Ruin.", "Thaw. Flood. Ruin."}


def test_speech_inside_speech_has_single_quotes(solo, write):
    pack = write("scheme-mine.toml", MODEL.replace("Mind the draught.", "It says “boo”."))
    cast = solo.one("adventure", "--tables", pack, "--scheme", "mine")["cast"]
    assert next(person for person in cast if person["role"] == "patron")["says"].startswith("It says ‘boo’.")


def test_no_shared_row_has_a_word_that_the_scheme_avoids_even_in_play(solo, write, tmp_path):
    rows = '[fun]\nrows = [{ text = "Zebras pass.", weight = 1000 }, "Rain falls.", "Hail falls."]'
    pack = write("play/tables/complications.toml", rows).parent
    write("play/tables/scheme-plain.toml", MODEL)
    write("play/tables/scheme-mine.toml", re.sub(r"(?ms)^avoid = \[.*?\]", 'avoid = ["zebra"]', MODEL))
    plain, mine = (solo("adventure", "--tables", pack, "--scheme", name, "--seed", "s") for name in ("plain", "mine"))
    assert "Zebras" in plain and "Zebras" not in mine
    solo("adventure", "--tables", pack, "--scheme", "mine", "-o", tmp_path / "mine.json")
    solo("new", pack.parent, "--adventure", tmp_path / "mine.json", "--seed", "s")
    told = " ".join(reply["text"] for reply in solo.play(pack.parent, *["complication"] * 12))
    assert "falls." in told and "Zebras" not in told


@pytest.fixture
def small(solo, write):
    """Adventures of the small example scheme, with more written into each of its visits."""

    def small(more, *options):
        pack = write("scheme-fog-bell.toml", SMALL.replace('slot = "visit"', f'slot = "visit"\n{more}'))
        return solo.json("adventure", "--tables", pack, "--scheme", "fog-bell", "--seed", "s", "-n", 8, *options)

    return small


def test_a_visits_own_twist_takes_the_place_of_its_shapes(small):
    for adventure in small('twists = [{ shape = "gauntlet", text = "A gull." }]'):
        twisted = [scene for scene in adventure["scenes"] if scene["text"].endswith("\n\nA gull.")]
        assert twisted and all(len(scene["approaches"]) == 2 for scene in twisted)


def test_a_scenes_own_proof_is_used_first_and_only_of_the_guilty(solo, write):
    source = re.sub(r'(\{ suspect = "(\w+)", via = "search", text = )".*"', r'\1"Initials: {\2.name}."', SMALL)
    pack = write("scheme-mine.toml", source)
    for adventure in solo.json(
        "adventure", "--tables", pack, "--scheme", "mine", "--seed", "s", "-n", 8, "--no-mystery"
    ):
        [schemer] = [person["name"] for person in adventure["cast"] if person["role"] == "schemer"]
        assert {each["text"] for each in adventure["evidence"] if "Initials" in each["text"]} == {
            f"Initials: {schemer}."
        }


def test_a_clue_shows_a_tell_of_the_culprits_in_the_scene_that_it_was_written_for(small):
    scheme = tomllib.loads(SMALL)
    tells = {tell["text"]: tell["key"] for tell in scheme["tells"]["rows"]}
    written = {scene["title"]: scene.get("clues", []) for scene in scheme["scenes"]["rows"]}
    for adventure in small("", "--mystery"):
        titles = {scene["id"]: scene["title"] for scene in adventure["scenes"]}
        shown = [piece for piece in adventure["evidence"] if piece["trait"]]
        assert shown
        for piece in shown:
            [clue] = [clue for clue in written[titles[piece["scene"]]] if clue["tell"] == tells[piece["trait"]]]
            assert piece["text"].lower() == clue["text"].replace("{culprit}", "the bell thief").lower()


def test_only_the_suspects_of_a_mystery_have_tells(small):
    for adventure in small("", "--mystery") + small("", "--no-mystery"):
        suspects = adventure["mystery"]["suspects"] if adventure["mystery"] else []
        assert {person["id"] for person in adventure["cast"] if person["traits"]} == set(suspects)


def test_a_suspect_with_no_visit_gets_the_first_scenes_own_cameo(small):
    for foundation, own, other in (
        ("living-world", "sign for", "no bridge"),
        ("in-media-res", "no bridge", "sign for"),
    ):
        made = small("", "--mystery", "--foundation", foundation)
        unvisited = [each for each in made if all(scene["title"] != "The Long Way Round" for scene in each["scenes"])]
        assert unvisited
        for adventure in made:
            first = adventure["scenes"][0]["text"]
            assert (own in first) == (adventure in unvisited) and other not in first


def test_someone_penniless_has_no_treasure(solo, write):
    pack = write("scheme-mine.toml", SMALL.replace('key = "foe"', 'key = "foe"\npenniless = true'))
    cast = solo.one("adventure", "--tables", pack, "--scheme", "mine")["cast"]
    assert [person["role"] for person in cast if person["treasure"]] == ["schemer"]


def test_two_set_pieces_come_in_the_order_written(solo, write):
    ledge = re.search(r'(?s)\[\[scenes.rows\]\]\nslot = "late".*?\n\n', SMALL)[0].replace('"late"', '"early"')
    pack = write("scheme-mine.toml", "\n".join([SMALL, *(ledge.replace("The Ledge", name) for name in ("One", "Two"))]))
    for adventure in solo.json("adventure", "--tables", pack, "--scheme", "mine", "--seed", "s", "-n", 8):
        assert [scene["title"] for scene in adventure["scenes"][2:4]] == ["One", "Two"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('except = "rower"', 'except = "keeper"', "Write one tell for each suspect"),
        ('except = "rower"', 'except = "rowr"', "Did you mean 'rower'?"),
        ('tell = "pipe"', 'tell = "pipes"', "Did you mean 'pipe'?"),
        ("smokes a pipe", "smokes {patron}'s pipe", "Use plain words"),
        (r'  \{ suspect = "rower", text = .*\n', "", "no cameo for 'rower'"),
        (r'  \{ tell = "tar".*\n', "", "not enough evidence"),
    ],
)
def test_a_scheme_whose_mystery_could_not_be_fair_is_refused(solo, write, old, new, said):
    assert said in solo.refusal("tables", "check", write("scheme-mine.toml", re.sub(old, new, SMALL)))


def test_a_cameo_does_not_introduce_again_someone_whom_the_scene_has_named(solo, write):
    pack = write("scheme-mine.toml", SMALL.replace("is putting up a sign", "hands {patron} a sign"))
    wishes = ("--scheme", "mine", "--mystery", "--foundation", "living-world", "--seed", "s", "-n", 8)
    met = [each for each in solo.json("adventure", "--tables", pack, *wishes) if "a sign" in each["scenes"][0]["text"]]
    assert met
    for adventure in met:
        [patron] = [person["name"] for person in adventure["cast"] if person["role"] == "patron"]
        assert adventure["scenes"][0]["text"].count(patron) == 1


def test_no_look_could_be_taken_for_a_tell_even_after_a_reroll(solo, write):
    looks = ", ".join(['{ text = "Collects pipes.", weight = 1000 }', *(f'"Has {n} moles."' for n in range(2, 14))])
    pack = write("pack/people.toml", f"[looks]\nrows = [{looks}]").parent
    write("pack/scheme-mine.toml", SMALL)
    wishes = ("adventure", "--tables", pack, "--scheme", "mine", "--seed", "s")
    assert "Collects pipes" in solo(*wishes, "--no-mystery")
    assert "Collects pipes" not in solo(*wishes, "--mystery") + solo(*wishes, "--mystery", "--reroll", "patron")


def test_a_look_can_be_kept_for_people_who_are_in_no_plot(solo, write):
    looks = ", ".join(
        ['{ text = "Limps.", weight = 1000, unless = "plot" }', *(f'"Has {n} moles."' for n in range(2, 14))]
    )
    pack = write("people.toml", f"[looks]\nrows = [{looks}]")
    assert "limps" in solo("npc", "--tables", pack, "--seed", "s")
    assert "Limps" not in solo("adventure", "--tables", pack, "--seed", "s", "--reroll", "patron")


def test_an_alibi_says_once_what_time_it_is_for(solo, write):
    source = (
        SMALL.replace(" {time}", "").replace("first fog", "first mist").replace("I was airing", "In the mist, I aired")
    )
    text = solo("adventure", "--tables", write("scheme-mine.toml", source), "--scheme", "mine", "--mystery")
    assert "libi (on the night of the first mist): “I was bailing" in text and "libi: “In the mist" in text


def test_the_schemer_is_not_named_before_the_visit_that_treats_them_as_a_witness(solo):
    visited = 0
    for adventure in solo.json("adventure", "--scheme", "mother-dough", "--no-mystery", "--seed", "s", "-n", 40):
        [schemer] = [person["id"] for person in adventure["cast"] if person["role"] == "schemer"]
        named = {piece["scene"] for piece in adventure["evidence"] if piece["secret"] == adventure["secrets"][-1]["id"]}
        for index, scene in enumerate(adventure["scenes"][1:-1], 1):
            if schemer in scene["cast"]:
                visited += 1
                assert named.isdisjoint(before["id"] for before in adventure["scenes"][:index])
    assert visited


def test_tells_take_the_place_of_a_manner_even_after_a_reroll(solo, write):
    manners = ", ".join(f'"Nods {n} times."' for n in range(2, 14))
    pack = write("people.toml", f"[manners]\nrows = [{manners}]")
    cast = solo.one("adventure", "--tables", pack, "--seed", "s", "--mystery", "--reroll", "schemer")["cast"]
    assert all(("Nods" in person["description"]) != bool(person["traits"]) for person in cast)


def test_a_twists_lead_is_the_one_that_points_to_its_visit(small):
    for adventure in small('twists = [{ shape = "gauntlet", lead = "A gull calls." }]'):
        visits = {scene["id"]: scene for scene in adventure["scenes"] if scene["kind"] == "Halt"}
        leads = [lead for scene in adventure["scenes"] for lead in scene["leads"]]
        assert {lead["to"] for lead in leads if lead["text"] == "A gull calls."} == visits.keys() != set()
        assert all("\n" not in visit["text"] for visit in visits.values())
