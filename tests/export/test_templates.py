import os
import re
from pathlib import Path

import pytest
from jinja2 import Environment, meta

from solo.files import bundled


@pytest.fixture
def replace(game):
    def replace(name, text):
        path = game.folder / "templates" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return replace


def test_a_copied_template_can_be_changed_and_a_campaigns_own_comes_before_the_users(game, solo, tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    before = game("export --style story")
    users = solo.one("templates", "copy", "story")["file"]
    assert game("export --style story") == before
    with open(users, "a", encoding="utf-8") as file:  # noqa: PTH123
        file.write("\nThe user's end.\n")
    assert game("export --style story").endswith("The user's end.\n")
    assert game("templates copy export/story", "export --style story") == before
    assert str(game.folder) in game("templates list story")


def test_any_template_can_be_replaced(game, replace):
    replace("dice.txt.j2", "It is {{ roll.total }}.\n")
    assert game("roll d1") == "It is 1.\n"
    assert game("roll d1 -n 2") == "It is 1.\n" * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{% if %}", "cannot be read"),
        ("{{ titel }}", "'titel' is undefined"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ title|shout }}", "shout"),
        ("{{ title.__class__.__mro__ }}", "unsafe"),
        ("{{ cycler.__init__.__globals__.os }}", "unsafe"),
        ("{{ title * 1000000000 }}", "too large"),
        ("{{ 9 ** 99999999 }}", "too large"),
        ('{% include "../journal.jsonl" %}', "no template"),
        ('{% include "../../outside.j2" %}', "no template"),
        ('{% include "export/story.md.j2" %}', "for ever"),
    ],
)
def test_a_mistake_or_a_reach_outside_is_reported_with_file_and_line(game, solo, replace, text, cause):
    (game.folder.parent / "outside.j2").write_text("private")
    path = replace("export/story.md.j2", f"Fine.\n{text}\n")
    message = solo.refusal("export", "--style", "story", "--campaign", game.folder)
    assert f"{path}, line 2" in message
    assert cause in message


def test_a_template_cannot_read_a_file_through_a_link_or_a_path(game, solo, replace, write):
    os.symlink(write("private.txt", "private"), replace("x.j2", "").with_name("link.j2"))  # noqa: PTH211
    replace("export/story.md.j2", '{% include "link.j2" %}')
    assert "no template" in solo.refusal("export", "--style", "story", "--campaign", game.folder)
    replace("table.txt.j2", "{{ table.origin.path.read_text() }}")
    assert "unsafe" in solo.refusal("tables", "show", "clues.benefits", "--campaign", game.folder)


def test_the_manual_lists_every_variable_of_every_template():
    manual = (Path(__file__).parents[2] / "docs" / "templates.md").read_text(encoding="utf-8")
    everywhere = {"result", "rule", "tab", "title", "rules", "began", "ended", "heroes"}
    environment = Environment()
    environment.filters |= dict.fromkeys(re.findall(r"`\\\|(\w+)", manual), str)
    for path in bundled("templates").rglob("*.j2"):
        name = path.relative_to(bundled("templates")).as_posix().partition(".")[0]
        rows = [row for row in manual.splitlines() if row.startswith("|") and f"`{name}`" in row.split("|")[1]]
        used = meta.find_undeclared_variables(environment.parse(path.read_text(encoding="utf-8")))
        assert used - everywhere <= set(re.findall(r"`(\w+)`", " ".join(rows))), name
