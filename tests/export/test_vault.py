import re

import pytest
import yaml


@pytest.fixture
def vault(tmp_path):
    return tmp_path / "vault"


def notes(vault):
    return {path.relative_to(vault).as_posix(): path.read_text("utf-8") for path in vault.rglob("*.md")}


def export(game, vault):
    game(["export", "--style", "vault", "-o", vault])
    return notes(vault)


def test_there_is_a_note_for_each_session_person_place_and_thing_and_every_link_leads_to_one(game, vault):
    game("scene market", "keep", "item", "keep", "session", "nudge")
    written = export(game, vault)
    assert {name.partition("/")[0] for name in written} >= {
        "Campaign.md",
        "Sessions",
        "People",
        "Places",
        "Things",
        "Heroes",
    }
    assert {"Sessions/Session 1.md", "Sessions/Session 2.md"} <= written.keys()
    links = {link for text in written.values() for link in re.findall(r"\[\[(.*?)\|", text)}
    assert {f"{link}.md" for link in links} == written.keys() - {"Campaign.md"}
    assert all(yaml.safe_load(text.split("---\n")[1])["type"] for text in written.values())
    assert re.search(r"```mermaid\nflowchart LR\n.* --- ", written["Campaign.md"], re.DOTALL)


def test_exporting_again_never_overwrites_what_the_user_has_written(game, vault):
    game("world add person Odile", "world add person Bram", "world add place Mill", "world add place Weir")
    export(game, vault)
    mine = {
        "People/Odile.md": "My own words.",
        "Places/Mill.md": "Mine too.",
        "Ideas.md": "And these.",
        "People/Wren.md": "Here first.",
    }
    for name, text in mine.items():
        (vault / name).write_text(text, encoding="utf-8")
    game(
        "world note odile Makes rope.",
        "world note bram Snores.",
        "world add person Wren",
        "world rename mill Barn",
        "world rename weir Lock",
    )
    for _ in range(2):
        written = export(game, vault)
        assert mine.items() <= written.items()
        assert "Makes rope." in written["People/Odile (newer).md"]
        assert "Snores." in written["People/Bram.md"]
        assert "Places/Lock.md" in written and "Places/Weir.md" not in written


def test_without_its_record_a_vault_is_taken_to_be_all_the_users(game, vault):
    before = export(game, vault)
    (vault / ".solo-export.json").unlink()
    game("note More.")
    assert before.items() <= export(game, vault).items()


def test_awkward_names_break_no_file_name_front_matter_link_or_chart(awkward, vault, parse):
    awkward("world add person con", "world add person 'a:b'", "world add person 'A/B'")
    written = export(awkward, vault)
    assert {"People/_con.md", "People/a b.md", "People/A B 2.md"} <= written.keys()
    assert not any(re.search(r'[<>:"|?*#^\[\]\\\x00-\x1f]|/\.', name) for name in written)
    assert {path.name for path in vault.parent.iterdir()} == {"vault", "game"}
    assert [awkward.text] in [yaml.safe_load(text.split("---\n")[1]).get("aliases") for text in written.values()]
    for text in written.values():
        tokens = parse(text.split("---\n", 2)[2])
        assert not any("html" in child.type for token in tokens for child in (token, *(token.children or ())))
        assert all(f"{link}.md" in written for link in re.findall(r"(?<!\\)\[\[(.*?)\|", text))
    [chart] = [token.content for token in parse(written["Campaign.md"]) if token.info == "mermaid"]
    assert all(
        re.fullmatch(r'  n\d+(\W{1,2}"[^"<>|\[\]{}`]*"\W{1,2}| --- n\d+)', line) for line in chart.splitlines()[1:]
    )


def test_a_vault_needs_a_folder(game, solo):
    assert "-o" in solo.refusal("export", "--style", "vault", "--campaign", game.folder, status=2)
