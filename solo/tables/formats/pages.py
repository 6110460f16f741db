"""Undoing a printed page's layout, so that each row begins a line."""

import re
from itertools import groupby

from solo.tables.formats.dice import DIE
from solo.tables.formats.found import Span
from solo.tables.formats.ranges import SPAN, follows, span_of, unbroken_share

MARK = r"(?P<mark>[.:)\]]+(?!\d)|\s*[-–—|=](?=\s)|,(?=\s)|(?=\s|$))"
ROW_START = re.compile(rf"\s*[(\[#]?{SPAN}{MARK}\s*", re.IGNORECASE)
LATER_ROW = re.compile(rf"(?<=\s){SPAN}{MARK}\s*(?=\S)", re.IGNORECASE)
MOSTLY = 0.8
MOST_FOLDS = 10
TALLEST_CELL = 12
SENTENCE_ENDS = (".", "!", "?", "”")


def one_to_a_line(lines: list[str]) -> list[str]:
    blocks = [list(block) for _, block in groupby(lines, key=lambda line: bool(line.strip()))]
    return [line for block in blocks for line in _raised(_parted(_unfolded(block, MOST_FOLDS)))]


def _unfolded(block: list[str], folds: int) -> list[str]:
    """A book sets a long table in two or three columns, which become one."""
    starts = {index: found for index, line in enumerate(block) if (found := ROW_START.match(line))}
    rights = (_going_on(block, starts) or _set_apart(block, starts)) if folds and len(starts) > 1 else {}
    if not rights:
        return block
    edge, top = min(rights.values()), min(rights)
    cuts = [
        rights.get(index, edge if index > top and line[max(0, edge - 2) : edge].isspace() else len(line))
        for index, line in enumerate(block)
    ]
    left = [line[:cut].rstrip() for line, cut in zip(block, cuts, strict=True) if line[:cut].strip()]
    right = [line[cut:] for line, cut in zip(block, cuts, strict=True) if line[cut:].strip()]
    if not _going_on(block, starts) and top and len(titles := re.split(r"\s{3,}", block[top - 1].strip())) == 2:
        left[top - 1], right = titles[0], ["", titles[1], *right]
    return left + _unfolded(right, folds - 1)


def _going_on(block: list[str], starts: dict[int, re.Match[str]]) -> dict[int, int]:
    """Where on each line a second column begins, whose first roll follows the first column's last."""
    last, rights = span_of(starts[max(starts)]), {}
    for index, start in starts.items():
        later = LATER_ROW.finditer(block[index], start.end() + 1)
        if found := next((each for each in later if follows(last, span_of(each))), None):
            last, rights[index] = span_of(found), found.start()
    return rights if len(rights) >= max(2, MOSTLY * len(starts) - 1) and min(starts) in rights else {}


def _set_apart(block: list[str], starts: dict[int, re.Match[str]]) -> dict[int, int]:
    """The same, for a table of its own that a wide gap sets apart."""
    rights = {}
    for index, start in starts.items():
        later = LATER_ROW.finditer(block[index], start.end() + 1)
        if found := next((each for each in later if block[index].endswith("  ", 0, each.start())), None):
            rights[index] = found
    spans = [span_of(found) for found in rights.values()]
    is_marked = all(found["mark"] == starts[index]["mark"] for index, found in rights.items())
    is_table = len(spans) >= len(starts) / 2 and is_marked and unbroken_share(spans) >= MOSTLY
    return {index: found.start() for index, found in rights.items()} if is_table else {}


def _raised(block: list[str]) -> list[str]:
    """A roll that is printed beside the middle of its row goes up to where that row's sentence begins."""
    lines = list(block)
    for index, line in enumerate(block):
        start, below = ROW_START.match(line), "".join(block[index + 1 : index + 2]).lstrip()
        if not start or not (line[start.end() :] or below)[:1].islower():
            continue
        roll = line[: start.end()].rstrip()
        for above in range(index - 1, max(-1, index - TALLEST_CELL), -1):
            text = lines[above].lstrip()
            if not lines[above].startswith(" " * (len(roll) + 1)) or text.endswith(SENTENCE_ENDS):
                break
            before = lines[above - 1].rstrip() if above else ""
            if text[:1].isupper() and (before.endswith(SENTENCE_ENDS) or not before or DIE.match(before.lstrip())):
                lines[above], lines[index] = roll + lines[above][len(roll) :], " " * len(roll) + line[len(roll) :]
                break
    return [line for line, old in zip(lines, block, strict=True) if line.strip() or not old.strip()]


def _parted(block: list[str]) -> list[str]:
    """Rows that run on along a line: `1. Ash 2. Elm 3. Fir`."""
    lines: list[str] = []
    following: Span | None = None
    # From the end, since the next line's roll tells a row from a number in the text.
    for line in reversed(block):
        cuts = [0]
        if start := ROW_START.match(line):
            last = span_of(start)
            for found in LATER_ROW.finditer(line, start.end() + 1):
                if follows(last, span_of(found)) and found["mark"] == start["mark"]:
                    last = span_of(found)
                    cuts.append(found.start())
            is_set_apart = all(line.endswith("  ", 0, cut) for cut in cuts[1:])
            is_run = follows(last, following) if following else len(cuts) > 2 or start["mark"] or is_set_apart
            cuts, following = cuts if is_run else [0], span_of(start)
        pieces = [line[cut:end] for cut, end in zip(cuts, [*cuts[1:], None], strict=True)]
        lines += reversed([piece.rstrip(" ,;") for piece in pieces[:-1]] + pieces[-1:])
    return lines[::-1]
