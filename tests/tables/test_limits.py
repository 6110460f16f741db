import json

import pytest

from solo import files

TENFOLD = {name: f"#{after}#" * 10 for name, after in zip(["origin", *"abcde"], "abcdef", strict=True)}
TOO_MUCH = {
    "lines": ("t.txt", "a\n" * 100_001, "over 100,000 lines"),
    "a long line": ("t.md", "- a\n- " + "b" * 20_000, "line 2: This line has over 20,000"),
    "rows": ("t.json", json.dumps({"origin": ["a"] * 100_001}), "over 100,000 rows"),
    "tables": ("t.toml", "".join(f"[t{n}]\n" for n in range(20_001)), "over 20,000 tables"),
    "columns": ("t.csv", "a," * 501 + "\nb,c\nd,e\n", "over 500 columns"),
    "columns of Markdown": ("t.md", "|a" * 502 + "|\n|-|\n", "over 500 columns"),
    "faces": ("t.txt", "1-5 a\n6-9999999 b\n", "20,000 faces"),
    "faces in all": ("t.txt", "1-5 a\n6-19999 b\n\n" * 51, "1,000,000 faces in all"),
    "nested JSON": ("t.json", "[" * 100_000, "nested too deeply"),
    "nested actions": ("t.json", json.dumps({"origin": "[a:" * 30 + "]" * 30}), "over 20 deep"),
    "open brackets": ("t.json", json.dumps({"origin": "[" * 200}), "never closes"),
    "a cycle": ("t.json", json.dumps({"origin": "#origin#"}), "without end"),
    "rolls": ("t.json", json.dumps({**TENFOLD, "f": "x"}), "without end"),
    "doubling": ("t.json", json.dumps({"origin": "[a:xx]" + "[a:#a##a#]" * 60 + "#a#"}), "without end"),
    "copies": ("t.json", json.dumps({"origin": f"[a:{'x' * 9000}]" + "#a#" * 9000}), "without end"),
    "replacing": ("t.json", json.dumps({"origin": "#a" + ".replace(x,xxxx)" * 30 + "#", "a": "x"}), "Replace less"),
    "dice": ("t.toml", '[a]\nrows = ["{9999d6}"]', "too many dice"),
    "overlaps": (
        "t.json",
        json.dumps({"name": "x", "results": [{"text": "a", "range": [n, 4000]} for n in range(1, 4000)]}),
        "overlap too much",
    ),
}


@pytest.mark.parametrize("what", TOO_MUCH)
def test_too_much_is_refused_with_the_limit(solo, write, what):
    name, source, said = TOO_MUCH[what]
    assert said in solo.refusal("roll", write(name, source))


def test_a_file_over_the_size_limit_is_refused(solo, tmp_path):
    with (tmp_path / "t.txt").open("wb") as file:
        file.truncate(files.LARGEST_FILE + 1)
    assert "over 50 MB" in solo.refusal("roll", tmp_path / "t.txt")


def test_a_d10000_is_well_within_the_limits(solo, write):
    path = write("t.txt", "".join(f"{n:04} surge {n}\n" for n in range(1, 10_000)) + "0000 the last\n")
    assert solo.one("roll", path, "--dice", 10_000)["text"] == "the last"


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("t.xlsx", b"PK\x03\x04", "Save the sheet as CSV"),
        ("t.pdf", b"%PDF", "Paste the table"),
        ("t.db", b"SQLite format 3" + bytes(range(256)) * 9, "not text"),
        ("t.csv", b"1,a\n2,b\0\n", "line 2: It holds a NUL"),
        ("t.json", b'{"origin":\n["a" "b"]}', "line 2: This is not valid JSON"),
    ],
)
def test_what_is_no_file_of_tables_is_refused_with_the_way_out(solo, write, name, data, said):
    assert said in solo.refusal("roll", write(name, data))


def test_a_foundry_pack_in_a_database_must_be_exported(solo, write):
    assert "Export its tables" in solo.refusal("tables", "list", "--tables", write("pack/CURRENT", "x").parent)
