"""Foundry VTT's roll tables, from the oldest exports to the newest."""

import re
from typing import Any

from solo.tables.formats.found import Found, FoundRow, Link, Part, Span, dice_or_text, joined
from solo.tables.formats.words import without_html

ENRICHED = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\](?:\{([^{}]*)\})?|[@&](\w+)\[([^\[\]]*)\](?:\{([^{}]*)\})?")
ROLL_COMMANDS = ("r", "roll", "gmr", "gmroll", "br", "broll", "blindroll", "sr", "selfroll", "pr", "publicroll")


def is_roll_table(data: Any) -> bool:
    return isinstance(data, dict) and isinstance(data.get("results"), list)


def read_foundry(documents: list[dict[str, Any]]) -> list[Found]:
    """In a pack, a later line for the same table replaces an earlier one, or deletes it."""
    latest = {str(data.get("_id") or index): data for index, data in enumerate(documents)}
    return [table for data in latest.values() if is_roll_table(data) and (table := _table(data)).rows]


def _table(data: dict[str, Any]) -> Found:
    """Results on the very same range all come up together, as they do in Foundry."""
    name = ENRICHED.sub(lambda found: found[2] or found[5] or found[1] or "", str(data.get("name") or "table"))
    flags = data.get("flags") if isinstance(data.get("flags"), dict) else {}
    source = re.findall(r"RollTable\.(\w+)", str(flags) + str(data.get("_stats")))
    table = Found(
        without_html(name),
        [],
        str(data.get("formula") or ""),
        [str(data.get("_id") or data.get("id") or ""), *source, f"name {name.casefold()}"],
    )
    results = [each for each in data["results"] if isinstance(each, dict)]
    together: dict[Span, list[list[Part]]] = {}
    for result in results:
        ends = result.get("range")
        if isinstance(ends, list) and len(ends) == 2 and all(re.fullmatch(r"-?\d{1,9}", str(end)) for end in ends):
            together.setdefault((int(ends[0]), int(ends[1])), []).append(_parts(result))
    if len(results) > 1 and len(together) <= 1 and not (together and table.die.removeprefix("1") in ("d1", "")):
        # A table that was never normalised has only its weights.
        weights: list[Any] = [each.get("weight") for each in results]
        table.rows = [
            FoundRow(_parts(each), weight=w if type(w) in (int, float) and 0 < w < 10**9 else 1)
            for each, w in zip(results, weights, strict=True)
        ]
        return table
    if left_out := len(results) - sum(map(len, together.values())):
        table.notes.append(f"{left_out} of its results have no range, and are left out")
    for span in sorted(together, key=lambda span: span[0] or 0):
        parts = joined(together[span], "; ")
        shown = "".join(
            part.label if isinstance(part, Link) else part if isinstance(part, str) else getattr(part, "expression", "")
            for part in parts
        )
        table.rows.append(FoundRow(parts, span, shown=shown * any(isinstance(part, Link) for part in parts)))
    return table


def _parts(result: dict[str, Any]) -> list[Part]:
    texts = list(
        dict.fromkeys(
            without_html(result[key]) for key in ("name", "text", "description") if isinstance(result.get(key), str)
        )
    )
    uuid = str(result.get("documentUuid") or "")
    collection = str(result.get("documentCollection") or result.get("collection") or "")
    target = uuid.rpartition(".")[2] or str(result.get("documentId") or result.get("resultId") or "")
    is_table = collection == "RollTable" or "RollTable." in uuid
    if target and result.get("type") not in (0, "text") and (is_table or not uuid):
        return [Link(target, next(filter(None, texts), target), optional=not is_table)]
    return joined([_enriched(text) for text in texts], ": ") if texts else []


def _enriched(text: str) -> list[Part]:
    parts: list[Part] = []
    position = 0
    for found in ENRICHED.finditer(text):
        inline, label, kind, target, name = found.groups()
        parts += [
            text[position : found.start()],
            *(_inline(inline, label) if inline is not None else [_reference(kind, target, name)]),
        ]
        position = found.end()
    return [*parts, text[position:]]


def _reference(kind: str, target: str, label: str | None) -> Part:
    words = label or (
        target.rpartition(".")[2]
        if kind != "Reference"
        else target.split()[0].rpartition("=")[2]
        if target.strip()
        else ""
    )
    return (
        Link(target.rpartition(".")[2], words, optional=True)
        if kind == "RollTable" or "RollTable." in target
        else words
    )


def _inline(inline: str, label: str | None) -> list[Part]:
    """A roll is rolled. A game system's own command is given as its words."""
    command, body = re.fullmatch(r"\s*(?:/(\w+))?\s*(.*)", inline, re.DOTALL).groups("")  # type: ignore[union-attr]
    body = re.sub(r"\[[^\[\]]*\]|#.*", "", body).strip()
    if not command or command in ROLL_COMMANDS:
        return [label if label and command and not re.search(r"\dd\d", label) else dice_or_text(body)]
    if label:
        return [label]
    words = [
        word.replace("dc=", "DC ").rpartition("=")[2]
        for word in body.split()
        if not word.startswith(("average", "format", "extended"))
    ]
    return [" ".join([*words, *[command] * (command in ("save", "check"))])]
