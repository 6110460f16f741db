"""Fitting the sheet of prompts to a screen."""

from solo.render.marks import unmarked
from solo.render.results import View
from solo.render.templates import render
from solo.render.terminal import plain

LISTS = ("loot", "complications", "rumours", "people")
# The seed and the shell's next prompt take a line each.
SPARE_LINES = 2


def whole_sheet(sheet: View) -> str:
    return unmarked(render("prompts.txt.j2", result=sheet)).rstrip()


def one_screen(sheet: View, width: int, height: int) -> str:
    """Marked lines. The longest list gives up its last entry until the sheet fits, or each is down to one."""
    while True:
        marked = render("prompts.txt.j2", result=sheet)
        longest = max(LISTS, key=lambda key: len(sheet[key]))
        if plain(marked, width).count("\n") <= height - SPARE_LINES or len(sheet[longest]) == 1:
            return marked
        sheet = {**sheet, longest: sheet[longest][:-1]}
