"""The rolls inside a Markdown row: Dice Roller's calls, and links to other tables."""

import re
from urllib.parse import unquote

from solo.tables.formats.found import Link, Part, dice_or_text, joined
from solo.tables.formats.words import without_markdown

# What a link calls a note's first table, and its table if the note holds nothing else.
FIRST, ONLY = "", "\0only"
LINK = r"!?\[\[(?P<wiki>[^\[\]]*)\]\]|(?<!!)\[(?P<label>[^\[\]]*)\]\((?P<target>[^()\s]*)\)"
CALL = re.compile(rf"`dice(?:-mod|[-+])?:(?P<dice>[^`]*)`|{LINK}")
TABLE_CALL = re.compile(rf"(?P<count>\d{{0,3}})(?:d\d*)?\s*(?:{LINK})(?:\|(?P<column>[^|]*))?.*")
ORACLE = re.compile(r"(?:datasworn:)?(?:id:|(?=[\w.]*oracle_rollable:))(.*)")
# Dice Roller's own flags, which are no column's name.
FLAGS = ("nodice", "render", "norender", "form", "noform", "avg", "none", "noparen", "paren")
# Stands for a call while the words around it lose their Markdown.
HELD = "\ufdd0"
MOST_CALLS = 20


def parts_of(cell: str) -> list[Part]:
    """Its words and its rolls. A link amid words is rolled only if it leads to a note that is just a table."""
    cell = cell.replace(HELD, "")
    calls = list(CALL.finditer(cell))
    words = without_markdown(CALL.sub(HELD, cell)).split(HELD)
    is_alone = not re.search(r"\w", "".join(words))
    rolls = [_called(call["dice"]) if call["dice"] is not None else [_linked(call, is_alone)] for call in calls]
    return [part for text, roll in zip(words, [*rolls, []], strict=False) for part in (text, *roll)]


def _address(link: re.Match[str]) -> tuple[str, str, str]:
    """The note, the heading or ^block in it, and the link's words."""
    is_wiki = link["wiki"] is not None
    target, _, label = link["wiki"].partition("|") if is_wiki else (unquote(link["target"]), "", link["label"])
    file, _, anchor = target.partition("#")
    words = without_markdown(label) or ": ".join(filter(None, (file.rpartition("/")[2], anchor)))
    return file.removesuffix(".md"), anchor_of(anchor), words


def anchor_of(heading: str) -> str:
    """The same for a heading as written, and as GitHub spells it in a link."""
    return "^" * heading.startswith("^") + "-".join(re.findall(r"[^\W_]+", heading.casefold()))


def _called(formula: str) -> list[Part]:
    if not (call := TABLE_CALL.fullmatch(formula.strip())):
        return [dice_or_text(formula.partition("|")[0].strip())]
    file, anchor, words = _address(call)
    column = (call["column"] or "").strip().casefold()
    target = f"{anchor}|{column}" if column and column not in FLAGS else anchor
    link = Link(target, words.rpartition("^")[2], file)
    return joined([[link]] * min(int(call["count"] or 1), MOST_CALLS), ", ")


def _linked(link: re.Match[str], is_alone: bool) -> Part:
    file, anchor, words = _address(link)
    if oracle := ORACLE.fullmatch(link["target"] or ""):
        return Link(oracle[1], words, travels=True)
    if ":" in (link["target"] or "") or (anchor and not is_alone) or not (file or anchor):
        return words
    return Link(anchor or ONLY, words, file, optional=True)
