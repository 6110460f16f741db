import re

import pytest
import yaml

STYLES = ("transcript", "story", "lonelog")
RULES_WORDS = r"\d|\[|fortitude|resilience|heroism|Countdown|\(rolled|medium|tokens"


@pytest.fixture
def played(solo, tmp_path):
    """A campaign whose adventure is played by the first move on offer, to the end or for so many moves."""

    def played(moves=300):
        folder = tmp_path / f"played-{moves}"
        solo("adventure", "--seed", "draft", "--length", "short", "-o", tmp_path / "a.json", "--force")
        solo("new", folder, "--adventure", tmp_path / "a.json", "--seed", "draft")
        for _ in range(moves // 10):
            if solo.one("status", "--campaign", folder)["ending"]:
                break
            for _ in range(10):
                if solo.play(folder, "1")[-1]["ending"]:
                    break
        return folder, solo.one("adventure", "--from", tmp_path / "a.json")

    return played


def test_the_transcript_has_sessions_scenes_prose_and_a_line_for_each_roll(game, parse):
    text = game("next The mill", "note It rains.", "roll 2d6 --dice 3,4", "session", "gain 5 silver", "export")
    tokens = parse(text)
    headings = [
        (token.tag, tokens[index + 1].content) for index, token in enumerate(tokens) if token.type == "heading_open"
    ]
    assert headings == [
        ("h1", "The Story of Ada Finch"),
        ("h2", "Session 1"),
        ("h3", "1. The mill"),
        ("h2", "Session 2"),
    ]
    assert "\n\nIt rains.\n\n" in text
    assert "\n- 2d6 = 7 \\[3 4\\]\n" in text
    assert "\n- Ada Finch: coins 40 → 45\n" in text


def test_a_story_has_no_dice_numbers_or_rules_words(solo, played):
    story = solo("export", "--style", "story", "--campaign", played()[0])
    assert not re.search(RULES_WORDS, story)
    assert story.count("\n* * *\n") >= 3
    assert re.search(r"You (try|decide|set out) to [a-z]", story)


@pytest.mark.parametrize(("voice", "says"), [("you", "you say"), ("i", "I say"), ("name", "Ada says")])
def test_the_hero_is_told_as_you_as_i_or_by_name(game, voice, says):
    story = game("note --say Good morning. Is it far?", "loot", f"export --style story --hero-as {voice}")
    assert f"“Good morning,” {says}. “Is it far?”" in story
    assert {"you": "You find ", "i": "I find ", "name": "Ada finds "}[voice] in story


def test_a_party_is_we_or_all_of_their_names(game):
    game("hero add --name 'Bo Marsh'", "loot")
    assert "We find " in game("export --style story --hero-as i")
    assert "Ada and Bo find " in game("export --style story --hero-as name")


def test_own_words_keeps_only_the_writers(game):
    story = game("npc", "note The rain *will not* stop.", "ask is it cold", "export --own-words")
    assert story == "# The Story of Ada Finch\n\nThe rain *will not* stop.\n"


def test_lonelog_has_its_front_matter_headings_and_notation(game, parse):
    game("next 'The *mill*'", "world add thread 'Who [rang] | it'", "ask is it locked --dice 1", "roll d6 --dice 5")
    text = game("note --say Hello", "countdown --dice 6", "world retire rang", "export --style lonelog")
    assert yaml.safe_load(text.split("---\n")[1])["ruleset"] == "nine-powers"
    assert re.search(r"\n## Session 1\n\*Date: \d{4}-\d\d-\d\d \| Scenes: S1\*\n", text)
    assert "\n### S1 *The ∗mill∗*\n" in text
    lines = [line for token in parse(text) if token.info == "lonelog" for line in token.content.splitlines()]
    assert {
        "[Thread:Who (rang) / it|Open]",
        "[Thread:Who (rang) / it|Closed]",
        "? is it locked?",
        'PC: "Hello"',
    } <= set(lines)
    assert {"d: d6 = 5 -> 5", "d: Countdown 6 vs 1 -> not yet [Timer:Countdown 5]"} <= set(lines)
    assert all(" -> " in line for line in lines if line.startswith(("d:", "gen:", "tbl:")))


@pytest.mark.parametrize("style", STYLES)
def test_private_undone_and_struck_words_never_appear(game, style):
    game("note Stays.", "note --private Private.", "note Undone.", "undo", "note Struck.", "strike")
    text = game(f"export --style {style}")
    assert "Stays." in text
    assert not re.search("Private|Undone|Struck", text)


def test_a_revision_is_a_further_event_that_undo_takes_back(game, solo):
    game("note The ferry is late.", "note Then this.")
    [[event]] = [line["events"] for line in solo.json("log", "ferry", "--campaign", game.folder)]
    before = (game.folder / "journal.jsonl").read_bytes()
    assert "The ferry is early.\n\nThen this." in game(f"revise {event['passage']} The ferry is early.", "export")
    assert (game.folder / "journal.jsonl").read_bytes().startswith(before)
    assert "late" not in game("log") + game("session")
    assert "The ferry is late." in game("undo", "undo", "export")
    assert "no passage 99" in solo.refusal("strike", 99, "--campaign", game.folder)


def test_secrets_appear_only_after_the_ending_or_with_spoilers(solo, played, words_of):
    (begun, adventure), (ended, _) = played(0), played()
    for style in STYLES:
        texts = [
            solo("export", "--style", style, "--campaign", *rest) for rest in ([begun], [begun, "--spoilers"], [ended])
        ]
        assert [adventure["truth"] in words_of(text) for text in texts] == [False, True, True]


def test_sessions_and_scenes_can_be_chosen(game, solo):
    game("next A", "note One.", "next B", "note Two.", "session", "next C", "note Three.")
    chosen = [game(f"export --own-words {option}") for option in ("--scenes 2-", "--sessions 2", "--scenes 1,3")]
    assert [[word for word in ("One.", "Two.", "Three.") if word in text] for text in chosen] == [
        ["Two.", "Three."],
        ["Three."],
        ["One.", "Three."],
    ]
    assert "2 sessions and 3 scenes" in solo.refusal("export", "--scenes", 9, "--campaign", game.folder)
    assert "like 2, 4-6" in solo.refusal("export", "--scenes", "3-1", "--campaign", game.folder, status=2)


def test_front_matter_a_cast_and_sheets_can_be_added(game):
    text = game(
        "world add person Odile --note 'Makes rope.'", "export --front-matter --cast --sheets --title 'Rope: a tale'"
    )
    assert yaml.safe_load(text.split("---\n")[1])["title"] == "Rope: a tale"
    assert "- **Odile**. Makes rope." in text
    assert re.search(r"## Ada Finch\n.*\*\*Skills:\*\* Shoot/Throw \d", text, re.DOTALL)


def test_chapters_are_titled_and_can_be_split_into_files(game, solo, tmp_path):
    game("chapter Setting Out", "note One.", "note Two.", "chapter Home: at last?", "note Three.")
    [[event]] = [line["events"] for line in solo.json("log", "Two.", "--campaign", game.folder)]
    game(f"chapter The Middle --before {event['passage']}")
    assert re.findall("(?m)^## (.*)", game("export --style story")) == ["Setting Out", "The Middle", "Home: at last?"]
    game(["export", "--own-words", "--split", "-o", tmp_path / "book.md"])
    assert {path.name: path.read_text("utf-8") for path in tmp_path.glob("book*")} == {
        "book-01 Setting Out.md": "# Setting Out\n\nOne.\n",
        "book-02 The Middle.md": "# The Middle\n\nTwo.\n",
        "book-03 Home at last.md": "# Home: at last?\n\nThree.\n",
    }


def test_if_one_chapters_file_is_in_the_way_none_is_written(game, solo, write):
    game("chapter A", "note One.", "chapter B", "note Two.")
    mine = write("out/book-02 B.md", "mine")
    assert "--force" in solo.refusal("export", "--split", "-o", mine.with_name("book.md"), "--campaign", game.folder)
    assert (list(mine.parent.iterdir()), mine.read_text()) == ([mine], "mine")


def test_a_new_name_reaches_back_through_the_story(game):
    game("npc --name 'Odile Brannock'", "keep odile", "world rename odile Wren Tallow")
    assert game("export --style story").count("Wren Tallow, ") == 1


@pytest.mark.parametrize("style", STYLES)
def test_the_same_journal_gives_the_same_bytes_whatever_the_tables_say(game, style):
    before = game("npc", "scene", "journey", f"export --style {style} --cast --sheets")
    (game.folder / "tables").mkdir()
    for stem in ("play", "tales", "people", "nine-powers", "nine-powers-gear", "nine-powers-heroes"):
        (game.folder / "tables" / f"{stem}.toml").write_text("not even [ TOML")
    assert game(f"export --style {style} --cast --sheets") == before


@pytest.mark.parametrize("style", STYLES)
def test_users_text_stays_text(awkward, style, parse, words_of):
    text = awkward(f"export --style {style} --front-matter --cast --sheets")
    _, front, body = text.split("---\n", 2)
    assert yaml.safe_load(front)["pcs"] == f"Ada {awkward.text}"
    tokens = parse(body)
    inline = {child.type for token in tokens for child in token.children or ()}
    assert inline <= {"text", "softbreak", "em_open", "em_close", "strong_open", "strong_close"}
    assert not {"html_block", "code_block", "table_open"} & {token.type for token in tokens}
    assert all(token.info == "lonelog" for token in tokens if token.type == "fence")
    assert "\x1b" not in text and "*Kept.*" in text
    assert f"Kept. {awkward.text}" in words_of(body)
    assert "# No heading\n```\n- no list\nno code\n---\n> no quote" in words_of(body)


def test_the_log_is_searched_and_limited(game):
    game("note The heron waits.", "note --by Odile No herons here.", "note Nothing.", "session", "note Later.")
    assert [word in game("log HERON") for word in ("waits", "Odile", "Nothing")] == [True, True, False]
    assert game("log --last 1").split() == ["¶5", "Later."]
    assert "heron" not in game("log --session 2")


def test_a_story_leaves_the_digits_in_a_name_alone(solo, tmp_path):
    solo("new", tmp_path, "--freeform", "--seed", "digits", "--name", "Agent 47")
    story = solo("export", "--style", "story", "--hero-as", "name", "--campaign", tmp_path)
    assert "> Agent 47 is" in story and "forty-seven" not in story
