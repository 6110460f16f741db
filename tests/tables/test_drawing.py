import re
from collections import Counter

import pytest


@pytest.fixture
def texts(solo, write):
    def texts(source, *options, count=1):
        rolled = solo.json("roll", "t.top", "--tables", write("t.toml", source), "--seed", "s", "-n", count, *options)
        return [result["text"] for result in rolled]

    return texts


def test_rows_are_drawn_by_weight(texts):
    counts = Counter(texts('[top]\nrows = ["a", { text = "b", weight = 3 }]', count=4000))
    assert counts["b"] / 4000 == pytest.approx(0.75, abs=0.03)


@pytest.mark.parametrize(("faces", "text"), [("1,1", "low"), ("2,3", "middle"), ("5,5", "middle"), ("6,5", "high")])
def test_dice_choose_the_row_by_range(texts, faces, text):
    source = """[top]
    dice = "2d6"
    rows = [{ roll = "<=4", text = "low" }, { roll = "5–10", text = "middle" }, { roll = "11+", text = "high" }]"""
    assert texts(source, "--dice", faces) == [text]


def test_references_nest_with_dice_and_inflections(texts):
    source = '[top]\nrows = ["{bird|a|capitalize} and {1d1+2} {bird|plural} {{sic}}"]\n[bird]\nrows = ["{age} goose"]\n'
    assert texts(source + '[age]\nrows = ["old"]') == ["An old goose and 3 old geese {sic}"]


def test_a_counted_noun_agrees_with_the_dice_before_it(texts):
    assert set(texts('[top]\nrows = ["{d2} {b|counted}"]\n[b]\nrows = ["ox"]', count=30)) == {"1 ox", "2 oxen"}


def test_a_row_overrides_its_article_and_plural(texts):
    source = '[top]\nrows = ["{b|a}, {b|plural}"]\n[b]\nrows = [{ text = "herb", article = "an", plural = "herbage" }]'
    assert texts(source) == ["an herb, herbage"]


def test_unique_draws_repeat_nothing_until_the_table_runs_out(texts):
    drawn = texts('[top]\nrows = ["a", "b", "c", { text = "d", weight = 50 }]', "--unique", count=8)
    assert sorted(drawn[:4]) == sorted(drawn[4:]) == ["a", "b", "c", "d"]


def test_slots_are_independent_unless_marked_unique(texts):
    coin = '\n[c]\nrows = ["H", "T"]'
    assert set(texts('[top]\nrows = ["{c}{c}"]' + coin, count=60)) == {"HH", "HT", "TH", "TT"}
    assert set(texts('[top]\nrows = ["{c}{c|unique}"]' + coin, count=60)) == {"HT", "TH"}


def test_tags_narrow_a_draw(texts):
    rows = 'rows = ["fog", { text = "gale", tags = ["coast"] }]'
    assert set(texts(f"[top]\n{rows}", "--tag", "coast", count=20)) == {"gale"}
    assert set(texts(f'[top]\nrows = ["{{w#coast}}"]\n[w]\n{rows}', count=20)) == {"gale"}


def test_conditions_see_what_has_been_drawn_and_what_the_user_says(texts):
    source = """[top]
    rows = ["{place}: {cover}"]
    [place]
    rows = [{ text = "inn", tags = ["indoors"] }, "field"]
    [cover]
    rows = [
      { text = "bar", when = "indoors" },
      { text = "hedge", unless = ["indoors", "night|fog"] },
      { text = "dark", when = "night|fog", unless = "indoors" },
    ]"""
    assert set(texts(source, count=40)) == {"inn: bar", "field: hedge"}
    assert set(texts(source, "--when", "fog", count=40)) == {"inn: bar", "field: dark"}


def test_an_unbound_mention_gets_a_stand_in_whose_verbs_agree(texts):
    source = '[top]\nrows = ["{patron.name} waits. {patron.they:be} cold and {:want} {hero.them}."]'
    assert texts(source) == ["The patron waits. They are cold and want you."]


def test_a_table_may_name_itself_if_it_can_end(texts):
    assert all(re.fullmatch("(very )*old", text) for text in texts('[top]\nrows = ["very {top}", "old"]', count=30))


@pytest.mark.parametrize("row", ["{top}", "{top}{top}{top}"])
def test_rolling_an_endless_table_is_refused(solo, write, row):
    assert "without end" in solo.refusal("roll", write("t.toml", f'[top]\nrows = ["{row}"]'))


def test_row_text_is_never_markup_or_code(solo, write):
    path = write("t.toml", '[top]\nrows = ["[/npc] [fire] {{{{ 7*7 }}}} \\u001b[31m"]')
    assert solo("roll", path) == "[/npc] [fire] {{ 7*7 }} [31m\n"


def test_a_later_pack_replaces_or_extends(solo, write):
    base = write("one/t.toml", '[top]\nrows = ["a"]')
    more, other = (
        write("two/t.toml", '[top]\nextend = true\nrows = ["b"]'),
        write("three/t.toml", '[top]\nrows = ["c"]'),
    )

    def rows(*packs):
        options = [word for pack in packs for word in ("--tables", pack.parent)]
        return [row["text"] for row in solo.one("tables", "show", "t.top", *options)["rows"]]

    assert rows(base, more) == ["a", "b"]
    assert rows(base, more, other) == ["c"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_are_read_as_people_save_them(texts, encoding):
    assert texts('[top]\r\nrows = ["café’s"]\r\n'.encode(encoding)) == ["café’s"]


def test_table_odds_are_exact(solo, write):
    path = write("t.toml", '[top]\ndice = "2d6"\nrows = [{ roll = "2-4", text = "a" }, { roll = "5-12", text = "b" }]')
    assert solo.one("roll", path, "--odds") == {"odds": {"a": "1/6", "b": "5/6"}}
