import os
import re
import shlex
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len

HOSTILE = '[/x] *a* <b>|"q"# `c` {{7*7}} 名前'


def in_terminal(*args, columns, **env):
    pty = pytest.importorskip("pty")
    reader, writer = pty.openpty()
    plain = {key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "FORCE_COLOR")}
    env = {**plain, "TERM": "xterm-256color", "COLUMNS": str(columns), **env}
    with subprocess.Popen([sys.executable, "-m", "solo", *args], stdout=writer, env=env):
        os.close(writer)
        chunks = []
        try:
            while chunk := os.read(reader, 65536):
                chunks.append(chunk)
        except OSError:
            pass  # Linux reports the end of a pseudo-terminal as an error.
    os.close(reader)
    return b"".join(chunks).decode().replace("\r\n", "\n")


def all_texts(adventure):
    texts = [adventure[key] for key in ("title", "hook", "truth", "choice", "confession")]
    texts += [*adventure["omens"], *adventure["endings"].values()]
    texts += [each["description"] for key in ("cast", "items", "places") for each in adventure[key]]
    texts += [each["text"] for key in ("links", "secrets", "evidence") for each in adventure[key]]
    for scene in adventure["scenes"]:
        texts += [scene["text"], *(lead["text"] for lead in scene["leads"])]
        texts += [approach[key] for approach in scene["approaches"] for key in ("text", "success", "failure")]
    return [" ".join(text.split()) for text in texts]


def markdown_text(markdown):
    inline = [child for token in MarkdownIt().parse(markdown) for child in token.children or ()]
    return " ".join(" ".join(child.content for child in inline).split())


@pytest.mark.parametrize("seed", ["v1", "v2", "v3"])
def test_text_and_markdown_hold_all_that_the_json_does(solo, seed):
    options = ("adventure", "--seed", seed, "--length", "long")
    shown = (" ".join(solo(*options).split()), markdown_text(solo(*options, "--format", "markdown")))
    for text in all_texts(solo.one(*options)):
        assert text in shown[0]
        assert text in shown[1]


def test_the_situation_is_on_the_first_screen_then_cast_then_scenes(solo, batch):
    for adventure in batch(count=20):
        text = solo("adventure", "--seed", adventure["seed"])
        assert adventure["truth"] in " ".join(" ".join(text.splitlines()[:24]).split())
        assert text.index("\nCast ─") < text.index(f"\n1. {adventure['scenes'][0]['title']} ─")


@pytest.mark.parametrize(("columns", "widest"), [(60, 60), (160, 100)])
def test_a_terminal_gets_colour_and_lines_that_fit(solo, columns, widest):
    shown = in_terminal("adventure", "--seed", "v1", columns=columns)
    bare = re.sub(r"\x1b\[[\d;]*m", "", shown)
    assert bare != shown
    assert max(map(cell_len, bare.splitlines())) == widest
    assert bare == solo("adventure", "--seed", "v1", env={"COLUMNS": str(columns)})


def test_a_pipe_and_no_color_get_no_escapes(solo):
    assert "\x1b" not in solo("adventure", "--seed", "v1", env={"FORCE_COLOR": "1"})
    assert "\x1b" not in in_terminal("adventure", "--seed", "v1", columns=80, NO_COLOR="1")


def test_the_chart_has_a_node_for_each_person_and_item_and_a_line_for_each_link(solo):
    adventure = solo.one("adventure", "--seed", "v1")
    tokens = MarkdownIt().parse(solo("adventure", "--seed", "v1", "--format", "markdown"))
    [chart] = [token.content for token in tokens if token.info == "mermaid"]
    assert len(re.findall(r'(?m)^  \w+\(?\["', chart)) == len(adventure["cast"] + adventure["items"])
    assert len(re.findall(r'(?m)^  \w+ ---\|"[^"]+"\| \w+$', chart)) == len(adventure["links"])


@pytest.mark.parametrize("part", ["title", "patron", "place-1"])
def test_a_users_text_stays_text(solo, part):
    options = ("adventure", "--seed", "v1", "--set", f"{part}={HOSTILE}")
    assert HOSTILE in " ".join(solo(*options).split())
    markdown = solo(*options, "--format", "markdown")
    plain = solo("adventure", "--seed", "v1", "--format", "markdown")
    assert HOSTILE in markdown_text(markdown)
    tags = [re.findall(r"<\w+", MarkdownIt().render(each)) for each in (markdown, plain)]
    assert tags[0] == tags[1]
    assert not re.search(r'<b>|"q"', markdown.split("```")[1])


def test_the_command_at_the_foot_makes_it_again(solo):
    markdown = solo("adventure", "--shape", "race", "--no-mystery", "--seed", "it's mine", "--format", "markdown")
    command = shlex.split(markdown.splitlines()[-1].split("`")[1])
    assert solo(*command[1:], "--format", "markdown") == markdown


def test_a_files_ending_names_its_format(solo, tmp_path):
    for name, form in (("a.md", "markdown"), ("a.JSON", "json"), ("a.txt", "text")):
        solo("adventure", "--seed", "v1", "-o", tmp_path / name)
        assert (tmp_path / name).read_text(encoding="utf-8") == solo("adventure", "--seed", "v1", "--format", form)
    assert ".md" in solo.refusal("adventure", "-o", tmp_path / "a.pdf", status=2)
    assert "folder exists" in solo.refusal("adventure", "-o", tmp_path / "nowhere" / "a.md")
