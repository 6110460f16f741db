"""Setting marked lines for a terminal.

Each line is a paragraph. What comes before its tab mark, or else its indent, is a margin that the wrapped text hangs
from. A line that begins with the rule mark is a heading, ruled out to the edge.

Widths are rich's. Its console, styles and wrapping would take longer than all the rest of a short command.
"""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from itertools import groupby

from rich.cells import cell_len, chop_cells

from solo.render.marks import RULE, STYLED, TAB

# Longer lines than this are hard to read, however wide the window.
WIDEST = 100
NARROWEST = 24
PIPE_SIZE = (80, 24)
BOLD, DIM, ITALIC, RED, GREEN, YELLOW, MAGENTA, CYAN = "1 2 3 31 32 33 35 36".split()
THEME = {
    "title": f"{BOLD};{MAGENTA}", "heading": f"{BOLD};{CYAN}", "label": BOLD, "name": f"{BOLD};{YELLOW}", "key": CYAN,
    "quiet": DIM, "speech": ITALIC, "good": GREEN, "bad": RED, "bar": CYAN,
}  # fmt: skip

# Pieces of text, each with the name of its style or with none.
Line = list[tuple[str, str]]


def screen_size() -> tuple[int, int]:
    """Columns and lines. A pipe has a fixed size, unless COLUMNS says otherwise."""
    if sys.stdout.isatty():
        size = shutil.get_terminal_size()
        return size.columns, size.lines
    columns = os.environ.get("COLUMNS", "")
    return int(columns) if columns.isdecimal() else PIPE_SIZE[0], PIPE_SIZE[1]


def show(marked: str) -> None:
    """Print with colour on a terminal, and plainly on a pipe or under NO_COLOR."""
    width = screen_size()[0]
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        sys.stdout.write(plain(marked, width))
    elif sys.platform == "win32":
        # Only the console knows how to colour the older Windows terminals.
        from rich.console import Console
        from rich.text import Text

        Console().print(Text.from_ansi(_coloured(marked, width).removesuffix("\n")), soft_wrap=True)
    else:
        sys.stdout.write(_coloured(marked, width))


def plain(marked: str, width: int = PIPE_SIZE[0]) -> str:
    return "".join(f"{_words(line)}\n" for line in _set(marked, width))


def _coloured(marked: str, width: int) -> str:
    def paint(line: Line) -> Iterator[str]:
        for name, pieces in groupby(line, key=lambda piece: piece[1]):
            words = _words(list(pieces))
            yield f"\x1b[{THEME[name]}m{words}\x1b[0m" if words and name in THEME else words

    return "".join(f"{''.join(paint(line))}\n" for line in _set(marked, width))


def _set(marked: str, width: int) -> Iterator[Line]:
    width = max(NARROWEST, min(width, WIDEST))
    for paragraph in marked.removesuffix("\n").split("\n"):
        is_heading = paragraph.startswith(RULE)
        paragraph = paragraph.removeprefix(RULE)
        before, tab, body = paragraph.partition(TAB)
        if not tab:
            body = paragraph.lstrip(" ")
            before = paragraph[: len(paragraph) - len(body)]
        margin = _pieces(before)
        if (indent := cell_len(_words(margin))) > width // 2:
            margin, indent, body = [], 0, before + body
        for number, wrapped in enumerate(_wrapped(_pieces(body), width - indent)):
            line = [*([(" " * indent, "")] if number else margin), *wrapped] if wrapped or tab else []
            spare = width - cell_len(_words(line)) - 1 if is_heading else 0
            yield [*line, (" " + "─" * spare, "quiet")] if spare > 1 else line


def _wrapped(pieces: Line, width: int) -> Iterator[Line]:
    """Lines break at spaces, and inside a word only when it is wider than a whole line."""
    line: Line = []
    gap: Line = []
    used = 0
    tokens = [(token, style) for text, style in pieces for token in re.findall(r" +|[^ ]+", text)]
    for is_gap, group in groupby(tokens, key=lambda token: token[0][0] == " "):
        if is_gap:
            gap = list(group)
            continue
        word = list(group)
        too_wide = cell_len(_words(word)) > width
        for part in [[(bit, word[0][1])] for bit in chop_cells(_words(word), width)] if too_wide else [word]:
            size, space = cell_len(_words(part)), len(_words(gap))
            if line and used + space + size > width:
                yield line
                line, gap, used, space = [], [], 0, 0
            line += gap + part
            gap, used = [], used + space + size
    yield line


def _pieces(marked: str) -> Line:
    first, *rest = STYLED.split(marked)
    pieces = [(first, "")]
    for style, styled, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        pieces += [(styled, style), (after, "")]
    return pieces


def _words(line: Line) -> str:
    return "".join([text for text, _ in line])
