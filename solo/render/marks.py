"""The marks that terminal templates lay text out with.

They are control characters, which are taken out of every value, so no user's text can ever be read as one.
"""

import re

RULE = "\x01"
TAB = "\x02"
STYLED = re.compile("\x03(\\w+)\x04(.*?)\x05")
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


class Marked(str):
    """Text that is already safe, and may hold marks."""


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return CONTROL.sub(lambda found: " " if found[0].isspace() else "", text)


def styled(value: object, style: str) -> Marked:
    return Marked(f"\x03{style}\x04{printable(str(value))}\x05")


def unmarked(text: str) -> str:
    return STYLED.sub(r"\2", text).replace(RULE, "").replace(TAB, "")
