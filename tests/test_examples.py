"""What the docs show is what the program prints. `make examples` rewrites it."""

import os
import re
import shlex
import shutil
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "examples").rglob("README.md")), *sorted((ROOT / "docs").glob("*.md"))]
REWRITING = bool(os.environ.get("SOLO_REWRITE_EXAMPLES"))
PLAYED = ROOT / "examples" / "played"
EXAMPLE = "adventure --seed kettle --scheme mother-dough --shape siege --format markdown"


def assert_current(path, text):
    if REWRITING:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    assert path.read_text(encoding="utf-8") == text, "run `make examples`"


def test_the_example_adventure_is_what_its_command_makes(solo):
    assert_current(ROOT / "examples" / "adventure.md", solo(*EXAMPLE.split()))


def test_the_played_example_is_what_its_commands_make(solo, tmp_path, monkeypatch):
    def files(folder):
        paths = (path.relative_to(folder) for path in folder.rglob("[!.]*") if path.is_file())
        return {path for path in paths if path.parts[0] not in ("marsh", "README.md")}

    monkeypatch.setattr("solo.campaign.lines.datetime", SimpleNamespace(now=lambda zone: datetime(2026, 3, 14)))
    monkeypatch.chdir(tmp_path)
    for name in ("adventure.json", "commands.txt"):
        shutil.copy(PLAYED / name, tmp_path)
    for line in re.findall(r"(?m)^solo (.*)", (PLAYED / "README.md").read_text("utf-8")):
        if line.startswith("play"):
            replies = solo.play("marsh", *Path("commands.txt").read_text("utf-8").splitlines())
            assert [reply["error"] for reply in replies if "error" in reply] == []
            assert replies[-1]["ending"]
        else:
            solo(*shlex.split(line))
    for path in files(PLAYED) - files(tmp_path) if REWRITING else ():
        (PLAYED / path).unlink()
    for path in files(tmp_path):
        assert_current(PLAYED / path, path.read_text("utf-8"))
    assert files(PLAYED) == files(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text("utf-8")], ids=lambda p: p.name
)
def test_the_output_shown_in_the_docs_is_real(solo, page, tmp_path, monkeypatch):
    """A page's commands run in order, in an empty folder, so one can begin a campaign and `cd` into it.

    Those in a comment, `<!-- $ solo ... -->`, are run and not shown.
    """
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)

    def printed(line):
        if line.startswith("$ cd "):
            monkeypatch.chdir(line.removeprefix("$ cd "))
            return ""
        command, end, count = re.fullmatch(r"\$ solo (.*?)(?: \| (head|tail) -(\d+))?", line).groups()
        lines = solo(*shlex.split(command)).splitlines(keepends=True)
        return "".join(lines[: int(count)] if end == "head" else lines[-int(count) :] if end else lines)

    def rerun(block):
        shown = [
            f"{line}\n{printed(line)}"
            for line in re.findall(r"(?m)^(?:<!-- )?(\$ (?:solo|cd) .*?)(?: -->)?$", block[0])
        ]
        return block[0] if block[0].startswith("<!--") else "```console\n" + "\n".join(shown) + "```"

    text = re.sub(r"(?s)```console\n.*?```|<!-- \$ .*?-->", rerun, page.read_text(encoding="utf-8"))
    assert str(tmp_path.resolve()) not in text and str(ROOT.resolve()) + os.sep not in text
    assert_current(page, text)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_the_example_table_is_clean_and_as_the_docs_quote_it(solo):
    path = ROOT / "examples" / "river.toml"
    assert "No faults" in solo("tables", "check", path)
    assert solo.one("roll", path, "--dice", "3,3")["text"].startswith("The ferry is just leaving")
    quoted = (ROOT / "docs" / "tables.md").read_text(encoding="utf-8").split("```toml\n")[1].split("```")[0]
    assert set(quoted.splitlines()) <= set(path.read_text(encoding="utf-8").splitlines())
