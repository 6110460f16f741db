"""Bare lists in plain text: a row on each line, with no rolls."""

import re
from collections.abc import Iterator
from itertools import pairwise

from solo.tables.formats.dice import die_in, totals_of, without_die
from solo.tables.formats.found import Found, FoundRow, joined
from solo.tables.formats.pages import ROW_START
from solo.tables.formats.ranges import has_ranges, read_span, span_of, start_of, unbroken_share

BULLET = re.compile(r"^\s*[-*+•◦▪·‣]\s+")
COMMENT = re.compile(r"\s*(?:#(?!\d)|//|;)")
RULE = re.compile(r"[-=_*]{3,}")
# `d6 Things in a well` is a title, and `d6 goblins` is a row.
DIE_TITLE = re.compile(
    r"[*_(\[%]{0,3}[0-9]?[dD](?:[0-9]+|%)[*_)\]]{0,3}(?:\s*$|\s*[-:–]?\s+(?=[A-Z.…“\"])|\s.*(?:\.\.\.|…|:)[*_]*$)"
    r"|.*[(\[]\s*(?:[Rr]oll )?[0-9]?[dD](?:[0-9]+|%)\s*[)\]]:?[*_]*$"
)
WRAPPED_TITLE = re.compile(r"\[[^\[\]]+\]|<++[^<>]+>+|\*\*[^*]+\*\*|[-=]{2,}+.+[-=]{2}")
NAMES_ITSELF = re.compile(r"(?i)^(?:random|list of|table)\b|\b(?:table|list|names)$")
ROLL_AT_END = re.compile(r"(?<=\s)\(?\d+(?:[-–]\d+)?\)?$")
WEIGHED = re.compile(r"([1-9][0-9]{0,5})(?:[x×:%]\s+|\s{2,})(\S.*)")


def title_of(line: str) -> str:
    return without_die(line.strip(" #*_=<>").removeprefix("//")).strip("[] -")


def is_list_title(text: str, stem: str, *, is_first: bool) -> bool:
    is_own_name = re.sub(r"[\W_]|s$", "", text.casefold()) == re.sub(r"[\W_]|s$", "", stem.casefold())
    return (
        bool(DIE_TITLE.match(text))
        or text.endswith(":")
        or (is_first and len(text) < 60 and (is_own_name or bool(NAMES_ITSELF.search(text))))
    )


def read_lists(lines: list[str], stem: str) -> Iterator[Found]:
    """A title begins a new one. A blank line alone does not."""
    texts = [line.strip() for line in lines]
    if len(said := list(filter(None, texts))) == 1 and said[0].count(",") > 1 and not said[0].endswith("."):
        texts = [text.strip() for text in said[0].split(",")]
    groups, after_blank = [("", list[str]())], True
    for text, below in pairwise([*texts, ""]):
        title, rows = groups[-1]
        is_full = bool(DIE_TITLE.match(text)) and die_in(title) == f"d{len(rows)}"
        is_first = not (title or rows)
        if text and (is_full or RULE.fullmatch(below) or (after_blank and _is_title(text, below, stem, is_first))):
            if not RULE.fullmatch(text):
                groups.append((text if rows or title_of(text) else f"{text} {title_of(title)}", []))
        elif text and not COMMENT.match(text) and not RULE.fullmatch(text):
            rows.append(BULLET.sub("", text))
        after_blank = not text or (after_blank and bool(COMMENT.match(text)))
    for title, rows in groups:
        if not title and rows[6:] and rows[0].startswith(f"{len(rows) - 1} ") and not rows[1][:1].isdigit():
            # `20 Things in a Well` is a title if twenty follow, and `3 blind mice` is a row.
            title, *rows = rows
        elif DIE_TITLE.match(title) and len(totals_of(die_in(title))) != len(rows) and any(map(DIE_TITLE.match, rows)):
            # `1d6 Goblins` is a row, among others like it.
            title, rows = "", [title, *rows]
        if rows:
            yield _table(Found(title_of(title) or stem, [], die_in(title)), rows)


def _is_title(text: str, below: str, stem: str, is_first: bool) -> bool:
    if COMMENT.match(text):
        return bool(re.match(r"#{1,2} ", text)) and not COMMENT.match(below)
    is_shouted = text.isupper() and len(text) > 3 and bool(below) and not below.isupper()
    is_wrapped = bool(WRAPPED_TITLE.fullmatch(text)) and not WRAPPED_TITLE.fullmatch(below)
    is_like_the_next = bool(DIE_TITLE.match(text) and DIE_TITLE.match(below))
    return is_shouted or is_wrapped or (is_list_title(text, stem, is_first=is_first) and not is_like_the_next)


def _rolls_first(texts: list[str]) -> list[FoundRow]:
    """Rolls that count down, or that are shuffled and have a mark after them."""
    starts = [found for found in map(ROW_START.match, texts) if found]
    spans = [span_of(found) for found in reversed(starts)]
    in_order = sorted(spans, key=start_of) if all(found["mark"] for found in starts) or has_ranges(spans) else spans
    is_run = len(starts) == len(texts) > 2 and unbroken_share(in_order) == 1
    return [FoundRow([found.string[found.end() :]], span_of(found)) for found in starts if is_run]


def _rolls_last(texts: list[str]) -> list[FoundRow]:
    ends = [
        (text[: found.start()], read_span(found[0]))
        for text in texts
        if (found := ROLL_AT_END.search(text, len(text) - 20))
    ]
    spans = [span for _, span in ends if span]
    is_run = len(spans) == len(texts) > 1 and unbroken_share(spans) == 1 and has_ranges(spans) and spans[0][0] == 1
    return [FoundRow([" ".join(text.split())], span) for text, span in ends if is_run]


def _table(table: Found, texts: list[str]) -> Found:
    """A number in front of every row is its weight only if it is set apart."""
    if rolled := _rolls_first(texts) or _rolls_last(texts):
        table.rows = rolled
        return table
    weighed = [found for found in map(WEIGHED.fullmatch, texts) if found]
    is_weighed = len(weighed) == len(texts) > 1
    for text, weight in [(found[2], int(found[1])) for found in weighed] if is_weighed else [(t, 1) for t in texts]:
        cells = re.split(r"\s{3,}", text.replace(" ### ", ": "))
        table.rows.append(FoundRow(joined([[cell] for cell in cells]), weight=weight))
    if is_weighed:
        table.notes.append("its numbers are not in order, so they are taken for weights")
    return table
