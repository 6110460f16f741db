import html
import json
import re
import subprocess
from itertools import combinations
from zipfile import ZipFile

import pytest

from solo.render.charts import living_world, scene_map

# What is put beside a page to look at it: its size, colours and charts, in a window as narrow as a phone's.
PROBE = """<body><iframe src="page.html" width="375" height="600" onload="
  const page = this.contentDocument, style = this.contentWindow.getComputedStyle(page.body);
  const boxes = chart =>
    [...chart.querySelectorAll('text')].map(text => text.getBBox()).map(b => [b.x, b.y, b.width, b.height]);
  document.body.textContent = JSON.stringify({
    title: page.title, text: page.body.innerText, paper: style.backgroundColor, ink: style.color,
    spills: page.documentElement.scrollWidth > page.documentElement.clientWidth,
    outside: page.querySelectorAll('script, [src], link, a:not([href^=\\'#\\'])').length,
    charts: [...page.querySelectorAll('svg')].map(boxes),
  });"></iframe>"""


@pytest.fixture
def look(chromium, tmp_path):
    def look(*flags):
        (tmp_path / "probe.html").write_text(PROBE)
        command = [chromium, "--headless", "--no-sandbox", "--disable-gpu", "--allow-file-access-from-files", *flags]
        command += [f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", (tmp_path / "probe.html").as_uri()]
        dom = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout
        return json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))

    return look


def brightness(colour):
    return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3


def overlap(one, other):
    return all(
        a < b + b_size and b < a + a_size
        for a, a_size, b, b_size in zip(one[:2], one[2:], other[:2], other[2:], strict=True)
    )


def test_a_page_stands_alone_runs_nothing_and_fits_a_phone_in_light_and_dark(awkward, look, tmp_path):
    awkward(["note", "W" * 300], ["export", "-o", tmp_path / "page.html"])
    light, dark = look(), look("--blink-settings=preferredColorScheme=0")
    assert (light["outside"], light["spills"], light["title"]) == (0, False, f"The Story of Ada {awkward.text}")
    assert f"Kept. {awkward.text}" in light["text"]
    assert brightness(light["paper"]) > 200 > 60 > brightness(light["ink"])
    assert brightness(dark["paper"]) < 60 < 200 < brightness(dark["ink"])


def test_an_adventures_page_has_two_charts_whose_words_do_not_touch(solo, look, tmp_path):
    names = ("--set", "patron.name=WWWWWWWWWWWWWWWW <b>字字字字字字字字字字字字字字</b>")
    solo(
        "adventure",
        "--seed",
        "page",
        "--length",
        "long",
        "--shape",
        "exploration",
        *names,
        "-o",
        tmp_path / "page.html",
    )
    page = look()
    assert (page["outside"], page["spills"], len(page["charts"])) == (0, False, 2)
    for boxes in page["charts"]:
        # Lines of one label are set closer than a font's full height.
        shrunk = [[x, y + height / 4, width, height / 2] for x, y, width, height in boxes]
        assert len(boxes) > 10 and not any(overlap(*pair) for pair in combinations(shrunk, 2))


@pytest.mark.parametrize("layout", [living_world, scene_map])
def test_no_label_lies_on_another_or_off_the_chart(batch, layout):
    for adventure in batch("--length", "long", count=60):
        chart = layout(adventure)
        boxes = [[box["left"], box["top"], box["width"], box["height"]] for box in chart["boxes"]]
        assert not any(overlap(*pair) for pair in combinations(boxes, 2)), adventure["seed"]
        assert all(chart["left"] <= x and x + width <= chart["left"] + chart["width"] for x, _, width, _ in boxes)


@pytest.mark.parametrize("form", ["text", "markdown", "html", "json"])
def test_a_handout_has_the_hook_and_no_secret(solo, form):
    adventure = solo.one("adventure", "--seed", "handout")
    letters = re.compile(r"\\u....|&#?\w+;|\W")
    handout = letters.sub("", solo("adventure", "--seed", "handout", "--handout", "--format", form))
    assert letters.sub("", adventure["hook"]) in handout
    hidden = [
        adventure["truth"],
        *adventure["omens"],
        *(each["text"] for each in adventure["secrets"] + adventure["evidence"]),
    ]
    assert not any(letters.sub("", text) in handout for text in hidden)


@pytest.mark.parametrize("ending", ["docx", "epub"])
def test_pandoc_reads_back_what_it_wrote_and_writes_the_same_bytes_again(awkward, pandoc, tmp_path, ending):
    first, second = (tmp_path / f"{name}.{ending}" for name in "ab")
    awkward(*(["export", "--style", "story", "-o", path] for path in (first, second)))
    read = [pandoc, first, "--wrap=none", "--standalone", "--to"]
    assert (
        f"Kept. {awkward.text}"
        in subprocess.run([*read, "plain"], capture_output=True, encoding="utf-8", check=True).stdout
    )
    assert "<em>Kept.</em>" in subprocess.run([*read, "html"], capture_output=True, encoding="utf-8", check=True).stdout
    assert first.read_bytes() == second.read_bytes()
    assert {part.date_time[0] for part in ZipFile(first).infolist()} == {1980}


def test_without_pandoc_the_message_says_how_to_get_it(game, solo, tmp_path):
    result = solo.run("export", "-o", tmp_path / "a.docx", "--campaign", game.folder, env={"PATH": str(tmp_path)})
    assert (result.exit_code, "pandoc.org" in result.stderr, (tmp_path / "a.docx").exists()) == (1, True, False)


def test_a_file_is_not_replaced_without_force_and_its_ending_must_name_a_format(game, solo, write):
    path = write("draft.md", "mine")
    assert "--force" in solo.refusal("export", "-o", path, "--campaign", game.folder)
    assert ".epub" in solo.refusal("export", "-o", path.with_suffix(".pdf"), "--campaign", game.folder, status=2)
    game(["export", "-o", path, "--force"])
    assert path.read_text("utf-8") == game("export")
