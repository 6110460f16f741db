"""Cutting a Markdown note into its tables and lists, each with what stands above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from solo.tables.formats.columns import Cells
from solo.tables.formats.dice import die_in
from solo.tables.formats.grid import check_width
from solo.tables.formats.plain import LONGEST_TITLE
from solo.tables.formats.ranges import DASH
from solo.tables.formats.words import without_markdown

FRONT_MATTER = re.compile(r"\s*---\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
HIDDEN = re.compile(r"(?ms)^[ \t>]*(```|~~~)[^`\n]*$.*?(?:^[ \t>]*\1[`~]*[ \t]*$|\Z)|<!--.*?(?:-->|\Z)|(?<!\S)%%.*?%%")
HTML_TABLE = re.compile(r"(?is)<table\b[^<>]*>(.*?)(?:</table>|\Z)")
QUOTING = re.compile(r"^(?: {0,3}>(?![=\d]) ?)+(?:\[![\w-]+\][-+]?\s*)?")
ITEM = re.compile(
    rf"(?P<indent>\s*)(?:[-*+]|(?P<roll>\d{{1,7}}(?=[.)])|\d{{1,7}} ?{DASH} ?\d{{1,7}})[.):]?)"
    r"(?:\s+|$)(?:\[[ xX]\]\s+)?(?P<text>.*)"
)
LABEL = re.compile(r"(?:^|\s)\^([\w-]+)\s*$")
CAPTION = re.compile(r"(\*\*|__)[^*]*\1:?|Table\b.*")
# So that looking ahead never runs off the end.
PADDING = ("", "", "")


@dataclass
class Block:
    """`prose` is the last line or two above it, `caption` that line if it is a title, and `label` its ^block id."""

    heading: str = ""
    caption: str = ""
    prose: str = ""
    label: str = ""

    @property
    def title(self) -> str:
        return f"{self.caption} {self.heading}"


@dataclass
class Piped(Block):
    rows: list[Cells] = field(default_factory=list)


@dataclass
class Listed(Block):
    """Each item is its number, if it has one, and its text."""

    items: list[tuple[str, str]] = field(default_factory=list)
    is_nested: bool = False


@dataclass
class Note:
    """`prose` counts the lines that are in no block and are no heading."""

    name: str
    lines: list[str]
    blocks: list[Piped | Listed] = field(default_factory=list)
    prose: int = 0
    die: str = ""


def read_note(source: str) -> Note:
    front = FRONT_MATTER.match(source)
    dice = re.search(r"(?m)^dice:(.*)", front[1]) if front else None
    named = re.search(r"(?m)^(?:name|title):(.*)", front[1]) if front else None
    body = HTML_TABLE.sub(_as_pipes, HIDDEN.sub("", source[front.end() if front else 0 :])).replace("\xa0", " ")
    note = Note(named[1].strip(" \"'") if named else "", [QUOTING.sub("", line) for line in body.split("\n")])
    note.die = die_in(dice[1]) if dice else ""
    lines, heading, above, index = [*note.lines, *PADDING], "", list[str](), 0
    while index < len(note.lines):
        line, below = lines[index].strip(), lines[index + 1].strip()
        block: Piped | Listed
        if "|" in line and "|" in below and (_is_rule(below) or line[0] == below[0] == "|"):
            block, index = _table(lines, index)
        elif (item := ITEM.match(lines[index])) and item["text"].strip("-* "):
            block, index = _list(lines, index, item)
        else:
            index += 1
            if re.match(r"#{1,6}(\s|(?<=##))", line) or (line and re.fullmatch(r"={3,}|-{3,}", below)):
                title = without_markdown(line.strip("# "))
                # `Category: Places` under a title says something of it, and is not a title itself.
                is_remark = heading and re.match(r"(?i)(?:category|source|tags?|type):", title)
                heading, above = heading if is_remark else title, []
            elif re.search(r"\w", line) and not line.startswith(("\\", "{", "<")):
                note.prose += 1
                above.append(line)
            continue
        after = index if lines[index].strip() else index + 1
        if label := LABEL.fullmatch(lines[after].strip()):
            block.label, index = label[1], after + 1
        prose = [text for text in above[-2:] if not (CAPTION.fullmatch(text) and len(text) <= LONGEST_TITLE)]
        for caption in (text for text in above[-2:] if text not in prose):
            block.caption = re.sub(r"^Table\s*[-:–]\s*", "", without_markdown(caption)).rstrip(":")
        block.heading, block.prose, above = heading, " ".join(reversed(prose)), []
        note.blocks.append(block)
    return note


def _as_pipes(table: re.Match[str]) -> str:
    rows = [re.split(r"(?i)<t[dh]\b[^<>]*>", row)[1:] for row in re.split(r"(?i)<tr\b[^<>]*>", table[1])]
    lines = ["|".join(["", *(" ".join(cell.split()).replace("|", "\\|") for cell in row), ""]) for row in rows if row]
    return "\n".join(["", *lines[:1], "|-|", *lines[1:], ""])


def _is_rule(line: str) -> bool:
    return "-" in line and not line.strip("|:-+ \t")


def _cells(line: str) -> Iterator[str]:
    """A bar inside a wiki link or a call, or after a backslash, parts no cells."""
    line = line.strip().replace("\\|", "\0")
    check_width(line.count("|") - 1)
    line = re.sub(r"\[\[[^\[\]]*\]\]|`dice:[^`]*`", lambda link: link[0].replace("|", "\0"), line)
    return (cell.strip().replace("\0", "|") for cell in line.removeprefix("|").removesuffix("|").split("|"))


def _table(lines: list[str], start: int) -> tuple[Piped, int]:
    """A blank line ends it, unless its rows plainly go on below."""
    table, end = Piped(), start
    while True:
        line, rest = lines[end], "".join(lines[end + 1 : end + 2]).lstrip()
        if "|" in line and (end < start + 2 or not _is_rule(rest) or "|" not in rest or _is_rule(line)):
            if label := LABEL.search(line):
                table.label, line = label[1], line[: label.start()]
            table.rows += [list(_cells(line))] * (end == start or not _is_rule(line))
        elif line.strip() or not rest.startswith("|") or _is_rule("".join(lines[end + 2 : end + 3])):
            return table, end
        end += 1


def _list(lines: list[str], start: int, first: re.Match[str]) -> tuple[Listed, int]:
    """What is nested in an item, or wraps from it, is part of it."""
    listed, items, end = Listed(is_nested=len(first["indent"]) > 3), list[list[str]](), start
    while end < len(lines) - len(PADDING) and not re.fullmatch(
        r"\^[\w-]+|#.*|\|.*|[-*_ ]{3,}", (line := lines[end]).strip()
    ):
        item, after_blank = ITEM.match(line), not lines[end - 1].strip()
        if item and len(item["indent"].expandtabs(4)) <= len(first["indent"].expandtabs(4)) + 1:
            restarts = items and after_blank and first["roll"] == item["roll"] != (items[-1][0] or None)
            if bool(item["roll"]) != bool(first["roll"]) or restarts:
                break
            items.append([item["roll"] or "", item["text"]])
        elif first["roll"] and (bare := re.match(r"(\d{1,7}):? +(\S.*)", line)) and items[-1][0].strip("0123456789"):
            # Among ranges, a single number often has no mark after it.
            items.append([bare[1], bare[2]])
        elif line.strip() and (line[0].isspace() or not (after_blank or CAPTION.fullmatch(line))):
            items[-1].append(f"; {item['text']}" if item and not item["roll"] else f" {line.strip()}")
        elif line.strip():
            break
        end += 1
    texts = ["".join(pieces).replace(":; ", ": ") for _, *pieces in items]
    listed.label = label[1] if texts and (label := LABEL.search(texts[-1])) else ""
    listed.items = [(item[0], LABEL.sub("", text)) for item, text in zip(items, texts, strict=True)]
    listed.items = [(roll, text) for roll, text in listed.items if roll or text.strip()]
    return listed, max(end, start + 1)
