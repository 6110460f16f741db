import shlex
import shutil

import pytest
from markdown_it import MarkdownIt

AWKWARD = "<script>alert(1)</script> {{ x }} [bold] | # `a` \"q\": 'r' \x1b[31m Ж 字 🎲"


@pytest.fixture
def game(solo, tmp_path):
    """Runs lines in a new freeform campaign of Ada's, and gives what the last one printed."""
    folder = tmp_path / "game"
    solo("new", folder, "--freeform", "--seed", "export", "--name", "Ada Finch", "--pronouns", "she")

    def game(*lines):
        for line in lines:
            words = shlex.split(line) if isinstance(line, str) else line
            printed = solo(*words, env={"SOLO_CAMPAIGN": str(folder)})
        return printed

    game.folder = folder
    return game


@pytest.fixture
def awkward(game):
    """A campaign with markup, escapes and other alphabets wherever a user can type."""
    game(
        ["hero", "set", "name", f"Ada {AWKWARD}"],
        ["chapter", AWKWARD],
        ["next", AWKWARD],
        ["world", "add", "person", AWKWARD, "--note", AWKWARD],
        ["world", "add", "place", f"../at {AWKWARD}"],
        ["world", "add", "thread", f"] why {AWKWARD}"],
        ["note", f"*Kept.* {AWKWARD}\n\n# No heading\n```\n- no list\n    no code\n---\n> no quote"],
        ["note", "--by", "字", AWKWARD],
        ["ask", AWKWARD],
        ["nudge", "--name", "字"],
    )
    game.text = AWKWARD.replace("\x1b", "")
    return game


@pytest.fixture(scope="session")
def parse():
    return MarkdownIt("commonmark").enable("table").parse


@pytest.fixture(scope="session")
def words_of(parse):
    """What a reader of some Markdown sees."""
    return lambda text: "\n".join(
        "".join(child.content or "\n" * (child.type == "softbreak") for child in token.children or ())
        for token in parse(text)
    )


@pytest.fixture(scope="session")
def pandoc():
    return shutil.which("pandoc") or pytest.skip("pandoc is not installed")


@pytest.fixture(scope="session")
def chromium():
    return shutil.which("chromium") or pytest.skip("chromium is not installed")
