"""Foundry VTT's roll tables, from the oldest exports to the newest."""

import re
from bisect import bisect_left
from itertools import pairwise
from typing import Any

from solo.errors import SoloError
from solo.tables.formats.found import Found, FoundRow, Link, Part, dice_or_text, joined, own_words
from solo.tables.formats.words import without_html
from solo.tables.reading import HEAVIEST, MOST_ROWS

INSIDE = r"(?:[^\[\]]|\[[^\[\]]{0,99}\]){0,300}+"
ENRICHED = re.compile(
    rf"(?:\[\[(?P<inline>{INSIDE})\]\]|[@&](?P<kind>\w{{1,30}})\[(?P<target>{INSIDE})\])(?:\{{(?P<label>[^{{}}]*)\}})?"
)
ROLL_COMMANDS = ("r", "roll", "gmr", "gmroll", "br", "broll", "blindroll", "sr", "selfroll", "pr", "publicroll")
Result = tuple[int, int, list[Part]]


def _is_roll_table(data: Any) -> bool:
    """A grammar, too, may have a list called `results`."""
    results = data.get("results") if isinstance(data, dict) else None
    return isinstance(results, list) and (
        any(isinstance(each, dict) for each in results) or (isinstance(data.get("name"), str) and "origin" not in data)
    )


def roll_tables_in(document: Any) -> list[dict[str, Any]]:
    """One table, a list of them, or a list under some key, as a whole compendium is exported."""
    for held in (document, *(document.values() if isinstance(document, dict) else ())):
        entries = held if isinstance(held, list) else [held]
        if any(map(_is_roll_table, entries)):
            return [each for each in entries if isinstance(each, dict)]
    return []


def read_foundry(documents: list[dict[str, Any]]) -> list[Found]:
    """In a pack, a later line for the same table replaces an earlier one, or deletes it."""
    latest = {str(data.get("_id") or index): data for index, data in enumerate(documents)}
    return [_table(data) for data in latest.values() if _is_roll_table(data)]


def _table(data: dict[str, Any]) -> Found:
    name = str(data.get("name") or "table")
    former_ids = re.findall(r"RollTable\.(\w+)", f"{data.get('flags')} {data.get('_stats')}")
    ids = [str(data.get("_id") or data.get("id") or name), *former_ids, f"name {name.casefold()}"]
    title = without_html(ENRICHED.sub(lambda found: found["label"] or found["inline"] or "", name))
    table = Found(title, [], str(data.get("formula") or "").strip(), ids)
    results = [{"text": each} if isinstance(each, str) else each for each in data["results"][: MOST_ROWS + 1]]
    results = [each for each in results if isinstance(each, dict)]
    ranged = [(*ends, _parts(each)) for each in results if (ends := _ends(each.get("range")))]
    is_all_at_once = len(results) == 1 or table.die in ("1", "d1", "1d1")
    if not ranged or (len({each[:2] for each in ranged}) == 1 and not is_all_at_once):
        # A table that was never normalised has only its weights.
        table.die = ""
        for each in results:
            weight, parts = each.get("weight"), _parts(each)
            weight = weight if isinstance(weight, int | float) and 0 < weight < HEAVIEST else 1
            table.rows.append(FoundRow(parts, weight=weight, shown=own_words(parts)))
        return table
    if left_out := len(results) - len(ranged):
        table.notes.append(f"{left_out} of its results have no range, and are left out")
    table.rows = _rows(ranged)
    if any(before[1] >= after[0] for before, after in pairwise(sorted({each[:2] for each in ranged}))):
        table.notes.append("some of its ranges overlap, and there give all their results, as in Foundry")
    return table


def _ends(value: Any) -> tuple[int, int] | None:
    ends = [re.fullmatch(r"(-?[0-9]{1,9})(?:\.0)?", str(end).strip()) for end in value] if type(value) is list else []
    numbers = sorted(int(end[1]) for end in ends if end)
    return (numbers[0], numbers[-1]) if 0 < len(numbers) == len(ends) <= 2 else None


def _rows(results: list[Result]) -> list[FoundRow]:
    """Foundry gives every result whose range holds the roll, so a row is a stretch that gives the same ones."""
    edges = sorted({edge for low, high, _ in results for edge in (low, high + 1)})
    reaches = [range(bisect_left(edges, low), bisect_left(edges, high + 1)) for low, high, _ in results]
    if sum(len(reach) * len(str(result[2])) for reach, result in zip(reaches, results, strict=True)) > 200 * MOST_ROWS:
        raise SoloError("A table's rows overlap too much to roll on.", "Check its ranges.")
    given: list[list[list[Part]]] = [[] for _ in edges]
    for reach, (_, _, parts) in zip(reaches, results, strict=True):
        for index in reach:
            given[index].append(parts)
    stretches = [(joined(each, "; "), ends) for each, ends in zip(given, pairwise(edges), strict=False) if each]
    return [FoundRow(parts, (low, end - 1), shown=own_words(parts)) for parts, (low, end) in stretches]


def _parts(result: dict[str, Any]) -> list[Part]:
    fields = (result.get(key) for key in ("name", "text", "description"))
    texts = list(dict.fromkeys(without_html(text) for text in fields if isinstance(text, str)))
    uuid = str(result.get("documentUuid") or "")
    collection = str(result.get("documentCollection") or result.get("collection") or "")
    target = uuid.rpartition(".")[2] or str(result.get("documentId") or result.get("resultId") or "")
    is_table = collection == "RollTable" or "RollTable." in uuid
    # An old link into a compendium does not say what kind of thing it leads to.
    if target and result.get("type") not in (0, "text") and (is_table or not uuid):
        return [Link(target, next(filter(None, texts), target), optional=not is_table, travels=True)]
    return joined([_enriched(text) for text in texts], ": ")


def _enriched(text: str) -> list[Part]:
    parts: list[Part] = []
    position = 0
    for found in ENRICHED.finditer(text):
        label = found["label"] or ""
        part = _reference(found["kind"], found["target"], label) if found["kind"] else _inline(found["inline"], label)
        parts += [text[position : found.start()], part]
        position = found.end()
    return [*parts, text[position:]]


def _reference(kind: str, target: str, label: str) -> Part:
    last = target.rpartition(".")[2]
    if kind == "RollTable" or "RollTable." in target:
        return Link(last, label or last, optional=True, travels=True)
    return label or (last if kind in ("UUID", "Compendium") else _arguments(target))


def _inline(inline: str, label: str) -> Part:
    """A roll is rolled. A game system's own command is given as its words."""
    command, _, body = inline.strip()[1:].partition(" ") if inline.strip().startswith("/") else ("", "", inline)
    if command and command.lower() not in ROLL_COMMANDS:
        return label or _arguments(body)
    if label and not re.search(r"d\d", label):
        return label
    dice = re.sub(r"\[[^\[\]]*\]|#.*", "", body).strip()
    exploding = dice_or_text(re.sub(r"(?<=\d)x(?![\w<>=])", "!", dice))
    return dice if isinstance(exploding, str) else exploding


def _arguments(text: str) -> str:
    """`constitution dc=15` and `type:reflex|dc:20`, as a reader would say them."""
    pairs = [re.split("[=:]", word) for word in re.split(r"[\s|\[\]]+", text) if word]
    difficulty = [f"DC {pair[-1]}" for pair in pairs if pair[0] == "dc"]
    unsaid = ("dc", "average", "format", "extended", "traits", "options", "basic", "apply")
    return " ".join([*difficulty, *(pair[-1] for pair in pairs if pair[0] not in unsaid)])
