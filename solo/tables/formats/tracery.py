"""Tracery grammars, with modifiers and with push and pop."""

import re
from collections import Counter
from typing import Any

from solo.errors import SoloError
from solo.tables.formats.found import Found, FoundRow, Link, Memo, Part
from solo.tables.reading import MOST_ROWS

MODIFIERS = {
    "a": "a", "s": "plural", "ed": "past", "capitalize": "capitalize", "capitalizeAll": "title",
    "firstS": "first-plural", "uppercase": "upper", "lowercase": "lower", "inQuotes": "quoted", "comma": "comma",
    "beeSpeak": "replace(s,zzz)",
}  # fmt: skip
DEEPEST_ACTION = 20
MOST_UNCLOSED = 100


def is_grammar(document: Any) -> bool:
    """It has an origin, or a rule that names a symbol, or is mostly lists of text."""
    if not isinstance(document, dict):
        return False
    rules = {symbol: _rules(value) for symbol, value in document.items()}
    if sum(map(len, rules.values())) > MOST_ROWS:
        raise SoloError(f"It holds over {MOST_ROWS:,} rows.", "Split it into smaller files.")
    tags = (tag for each in rules.values() for rule in each for tag in re.findall(r"#([^#.]+)", rule))
    lists = sum(isinstance(document[symbol], list) for symbol, each in rules.items() if each)
    return bool(rules.get("origin")) or 2 * lists >= len(document) > 0 or any(map(rules.get, tags))


def _rules(value: Any) -> list[str]:
    return [str(rule) for rule in (value if isinstance(value, list) else [value]) if type(rule) in (str, int, float)]


def read_tracery(document: dict[str, Any]) -> list[Found]:
    return _Grammar(document).tables


class _Grammar:
    def __init__(self, document: dict[str, Any]) -> None:
        self.tables: list[Found] = []
        self.pushed: dict[str, None] = {}
        rules = (rule for value in document.values() for rule in _rules(value))
        # How many rules each symbol can get: its own, and those of each push.
        self.sources = Counter([*document, *(name for rule in rules for name in re.findall(r"\[([^:#\[\]]+):", rule))])
        for symbol, value in document.items():
            self.table = table = Found(symbol, [], ids=[symbol])
            self.tables.append(table)
            table.rows = [FoundRow(self.parts(rule, 0)) for rule in _rules(value)]
            if len(table.rows) < (len(value) if isinstance(value, list) else 1):
                table.notes.append("a rule that is not text is left out")
            if not table.rows:
                table.rows, table.inner = [FoundRow([])], True
        # A symbol that exists only once it is pushed says nothing until then.
        self.tables += [
            Found(symbol, [FoundRow([])], ids=[symbol], inner=True) for symbol in self.pushed if symbol not in document
        ]

    def parts(self, rule: str, depth: int) -> list[Part]:
        if depth > DEEPEST_ACTION:
            raise SoloError(f"A rule of '{self.table.name}' has brackets over {DEEPEST_ACTION} deep.", "Simplify it.")
        parts: list[Part] = []
        position = unclosed = 0
        while position < len(rule):
            sign = rule[position]
            end = _closing(rule, position) if sign in "#[" else None
            if sign in "#[" and end is None and (unclosed := unclosed + 1) > MOST_UNCLOSED:
                what = f"A rule of '{self.table.name}' opens over {MOST_UNCLOSED} brackets that it never closes."
                raise SoloError(what, "Put a backslash before each that is only text.")
            if sign == "\\":
                parts.append(rule[position + 1 : position + 2])
                position += 2
            elif end is not None and (
                read := (self.tag if sign == "#" else self.action)(rule[position + 1 : end], depth)
            ):
                parts += read
                position = end + 1
            else:
                words = re.compile(r".[^\\#\[]*", re.DOTALL).match(rule, position)
                assert words
                parts.append(words[0])
                position = words.end()
        return parts

    def tag(self, inside: str, depth: int) -> list[Part]:
        """What its own actions push is popped when it is done, unless the symbol would be left with nothing."""
        before: list[Part] = []
        while (start := inside.find("[")) >= 0 and (end := _closing(inside, start)) is not None:
            before += self.action(inside[start + 1 : end], depth)
            inside = inside[:start] + inside[end + 1 :]
        symbol, *modifiers = re.split(r"\.(?![^()]*\))", inside)
        pushes = [part.target for part in before if isinstance(part, Memo) and part.tables]
        after = [Memo(name, ()) for name in pushes if self.sources[name] > 1]
        if not symbol:
            return before
        return [*before, Link(symbol, f"(({symbol}))", inflections="".join(map(self.inflection, modifiers))), *after]

    def inflection(self, modifier: str) -> str:
        if known := MODIFIERS.get(modifier) or (re.fullmatch(r"replace\([^,|{}]+,[^,|{}]*\)", modifier) and modifier):
            return f"|{known}"
        self.table.notes.append(f"the modifier '{modifier[:30]}' is not known, and does nothing")
        return ""

    def action(self, inside: str, depth: int) -> list[Part]:
        """Nothing, if the brackets hold neither a push nor a tag and so are only text."""
        push = re.fullmatch(r"([^:#\[\]]+):(.*)", inside, re.DOTALL)
        if not push:
            return [Memo("", (self.inner(inside, depth),))] if "#" in inside else []
        self.pushed[push[1]] = None
        return [
            Memo(push[1], () if push[2] == "POP" else tuple(self.inner(rule, depth) for rule in _alternatives(push[2])))
        ]

    def inner(self, rule: str, depth: int) -> str:
        table = Found(f"{self.table.name} part", [], ids=[f"\0{len(self.tables)}"], inner=True)
        self.tables.append(table)
        table.rows = [FoundRow(self.parts(rule, depth + 1))]
        return table.ids[0]


def _closing(rule: str, start: int) -> int | None:
    """Where the tag or the bracket that opens here ends."""
    depth = int(rule[start] == "[")
    for found in re.compile(r"\\.|[#\[\]]", re.DOTALL).finditer(rule, start + 1, start + 10_000):
        depth += (found[0] == "[") - (found[0] == "]")
        if not depth and found[0] == ("]" if rule[start] == "[" else "#"):
            return found.start()
    return None


def _alternatives(rules: str) -> list[str]:
    """Parted by the commas that are in no tag or bracket."""
    each, start, position = [], 0, 0
    while position < len(rules):
        if rules[position] == ",":
            each.append(rules[start:position])
            start = position + 1
        closing = _closing(rules, position) if rules[position] in "#[" else None
        position = (closing or position) + 1 + (rules[position] == "\\")
    return [*each, rules[start:]]
