import pytest

from solo.tables import english
from solo.tables.prose import YOU, Mention, Referent, tell


@pytest.mark.parametrize(
    "phrase",
    "an owl, a heron, an hour, an heir, a unicorn, an unimportant job, an uninvited guest, a used cup, an usher, "
    "a ewe, a one-eyed cat, an onion, an 8-sided die, an 11-year feud, a 110-pound pike, an 18,000-word will, "
    "an X, a utensil, an utter fool, an “honest” mistake".split(", "),
)
def test_articles_go_by_sound(phrase):
    article, rest = phrase.split(" ", 1)
    assert english.article(rest) == article


@pytest.mark.parametrize(
    "pair",
    "fox/foxes, ferry/ferries, key/keys, wolf/wolves, roof/roofs, knife/knives, goose/geese, ferryman/ferrymen, "
    "talisman/talismans, sheep/sheep, Child/Children, potato/potatoes, jar of eels/jars of eels, witch/witches, "
    "man-at-arms/men-at-arms, dormouse/dormice, box/boxes, monarch/monarchs, shelf/shelves".split(", "),
)
def test_plurals(pair):
    one, many = pair.split("/")
    assert english.plural(one) == many


@pytest.mark.parametrize(
    ("verb", "forms"),
    [
        ("be", "is are am"),
        ("was", "was were was"),
        ("have", "has have have"),
        ("don't", "doesn't don't don't"),
        ("go", "goes go go"),
        ("hurry", "hurries hurry hurry"),
        ("catch", "catches catch catch"),
        ("can", "can can can"),
    ],
)
def test_verbs_agree_with_she_they_and_i(verb, forms):
    assert [english.agree(verb, subject) for subject in ("she", "they", "I")] == forms.split()


ASH = Referent("Ash Finch", "Ash", english.THEY)


@pytest.mark.parametrize(
    ("hero", "told"),
    [
        (YOU, "You slip. You curse your luck."),
        (ASH, "Ash slips. They curse their luck."),
        (Referent("I", "I", english.ME), "I slip. I curse my luck."),
        (Referent("Zo", "Zo", english.parse_pronouns("xe/xem/xyr/xyrs/xemself")), "Zo slips. Xe curses xyr luck."),
    ],
)
def test_one_text_is_told_of_any_hero(hero, told):
    prose = (
        *(Mention("hero"), " ", Mention("hero", verb="slip"), ". "),
        *(Mention("hero", "they"), " ", Mention("hero", "they", "curse"), " ", Mention("hero", "their"), " luck."),
    )
    assert tell(prose, {"hero": hero}) == told


@pytest.mark.parametrize(("verb", "told"), [("shout", "“Stop!” they shout"), ("run", "“Stop!” They run")])
def test_a_pronoun_after_speech_opens_a_sentence_unless_it_does_the_speaking(verb, told):
    assert tell(("“Stop!” ", Mention("ash", "they"), " ", Mention("ash", "they", verb)), {"ash": ASH}) == told
