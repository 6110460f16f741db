"""What docs/nine-powers.md shows besides console output is also real."""

import re
from pathlib import Path

from solo.rules.nine_powers.book import HouseRule

PAGE = (Path(__file__).parents[3] / "docs" / "nine-powers.md").read_text(encoding="utf-8")
SHEET, PACK = re.findall(r"(?s)```toml\n(.*?)```", PAGE)


def test_the_sheet_shown_is_legal_and_the_pack_shown_overrides_the_house_rules(solo, write):
    sheet, pack = write("ada.toml", SHEET), write("nine-powers.toml", PACK)
    shown = [solo.one("hero", "show", sheet, *options) for options in ((), ("--tables", pack))]
    assert [each["numbers"]["stamina"] for each in shown] == [11 // 3, 11 // 2]
    assert solo.one("hero", "new", "--tables", pack)["coins"] == 100


def test_every_house_rule_is_listed_with_its_number(book):
    listed = dict(re.findall(r"(?m)^\| `([\w-]+)` \| (\d+) \|", PAGE))
    assert listed == {rule.key: str(rule.value) for rule in book.rows(HouseRule, "house rule")}
