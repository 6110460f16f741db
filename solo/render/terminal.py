"""Setting marked lines for a terminal.

Each line is a paragraph. What comes before its tab mark, or else its indent, is a margin that the wrapped text hangs
from. A line that begins with the rule mark is a heading, ruled out to the edge.
"""

import os
import sys
from collections.abc import Iterator

from rich.console import Console
from rich.text import Text
from rich.theme import Theme

from solo.render.marks import RULE, STYLED, TAB

# Longer lines than this are hard to read, however wide the window.
WIDEST = 100
NARROWEST = 24
PIPE_WIDTH = 80
PIPE_HEIGHT = 24
THEME = Theme(
    {
        "title": "bold magenta", "heading": "bold cyan", "label": "bold", "name": "bold yellow", "quiet": "dim",
        "speech": "italic", "good": "green", "bad": "red", "bar": "cyan", "key": "cyan",
    }
)  # fmt: skip


def show(marked: str) -> None:
    """Print with colour on a terminal, and plainly on a pipe or under NO_COLOR."""
    on_terminal = sys.stdout.isatty()
    if not on_terminal:
        sys.stdout.write(plain(marked, pipe_width()))
        return
    console = Console(theme=THEME, highlight=False, color_system=None if os.environ.get("NO_COLOR") else "auto")
    console.print(Text("\n").join(_set(marked, console, console.width)), soft_wrap=True)


def pipe_width() -> int:
    columns = os.environ.get("COLUMNS", "")
    return int(columns) if columns.isdecimal() else PIPE_WIDTH


def plain(marked: str, width: int = PIPE_WIDTH) -> str:
    return "".join(f"{line.plain}\n" for line in _set(marked, Console(), width))


def _set(marked: str, console: Console, width: int) -> Iterator[Text]:
    width = max(NARROWEST, min(width, WIDEST))
    for line in marked.removesuffix("\n").split("\n"):
        is_heading = line.startswith(RULE)
        line = line.removeprefix(RULE)
        before, tab, after = line.partition(TAB)
        body = after if tab else line.lstrip(" ")
        margin = _text(before if tab else line[: len(line) - len(body)])
        if margin.cell_len > width // 2:
            margin, body = Text(), before + after
        for number, piece in enumerate(_text(body).wrap(console, width - margin.cell_len, overflow="fold")):
            set_line = (Text(" " * margin.cell_len) if number else margin) + piece
            set_line.rstrip()
            if is_heading and set_line.cell_len < width - 2:
                set_line.append(" " + "─" * (width - set_line.cell_len - 1), "quiet")
            yield set_line


def _text(marked: str) -> Text:
    text, position = Text(), 0
    for span in STYLED.finditer(marked):
        text.append(marked[position : span.start()])
        text.append(span[2], span[1])
        position = span.end()
    return text.append(marked[position:])
