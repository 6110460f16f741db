"""Markdown tables and lists, among prose, as kept in Obsidian and on GitHub."""

import re
from collections import Counter
from dataclasses import dataclass

from solo.tables.formats.found import Found, FoundRow, Link, Part, dice_or_text, joined
from solo.tables.formats.grid import Cells, is_heading_row, plain, roll_columns, tables_in
from solo.tables.formats.plain import ROW_START, read_plain
from solo.tables.formats.ranges import DIE, die_in, read_span
from solo.tables.formats.words import without_markdown

FRONT_MATTER = re.compile(r"\A\s*---\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
RULE_UNDER_HEADING = re.compile(r"\s*\|?\s*:?-+:?\s*(?:\|\s*:?-*:?\s*)*")
ITEM = re.compile(r"(?P<indent>\s*)(?:[-*+]|(?P<number>\d{1,9})[.)])\s+(?:\[[ xX]\]\s+)?(?P<text>.*)")
BLOCK_ID = re.compile(r"(?:^|\s)\^([\w-]+)\s*$")
CALL = re.compile(r"`dice(?:-mod|[-+])?:\s*([^`]*)`|!?\[\[([^\[\]]*)\]\]|(?<!!)\[([^\[\]]*)\]\(([^()\s]*)\)")
NOTE = re.compile(r"(\d*)(?:d1?)?\s*\[\[([^\[\]#|]*)(?:#\^?([^\[\]|]*))?[^\[\]]*\]\].*")
MOST_CALLS = 20
LONGEST_TITLE = 80


@dataclass
class _Block:
    """A table or a list, with what stands above it. `is_sure` if it is plainly for rolling on."""

    tables: list[Found]
    heading: str
    caption: str
    column: str
    is_sure: bool


def read_markdown(source: str, stem: str) -> list[Found]:
    """What is not plainly for rolling on counts only in a file that has nothing which is."""
    front = FRONT_MATTER.match(source)
    own_name = re.search(r"(?m)^(?:name|title):\s*[\"']?(.*?)[\"']?\s*$", front[1]) if front else None
    body = re.sub(
        r"(?ms)^\s*(```|~~~).*?^\s*\1[`~]*[ \t]*$|<!--.*?-->|%%.*?%%", "", source[front.end() if front else 0 :]
    )
    lines = [
        re.sub(r"^(?:\s*>\s?)+(?:\[![\w-]+\][-+]?\s*)?", "", line) for line in body.replace("\xa0", " ").split("\n")
    ]
    blocks, headings, caption, index = list[_Block](), list[str](), "", 0
    while index < len(lines):
        line, below = lines[index], lines[index + 1] if lines[index + 1 :] else ""
        if "|" in line and "|" in below and RULE_UNDER_HEADING.fullmatch(below):
            block, index = _table(lines, index, caption)
        elif ITEM.match(line) and not re.fullmatch(r"[-* ]+", line):
            block, index = _list(lines, index, caption, headings[-1] if headings else "")
        else:
            index += 1
            if found := re.match(r"\s*#{1,6}\s+(.*)", line) or (
                line.strip() and re.fullmatch(r"={3,}|-{3,}", below.strip()) and re.match("(.*)", line)
            ):
                headings, caption = [*headings, without_markdown(found[1].strip("# "))], ""
            elif line.strip(" -=*_"):
                caption = line.strip()
            continue
        after = next(
            (number for number in (index, index + 1) if lines[number : number + 1] and lines[number].strip()), index
        )
        if label := re.fullmatch(r"\s*\^([\w-]+)\s*", "".join(lines[after : after + 1])):
            index, block.is_sure = after + 1, True
            for table in block.tables[:1]:
                table.ids.append(label[1])
        block.heading = headings[-1] if headings else ""
        blocks, caption = blocks + [block] * bool(block.tables), ""
    kept = [block for block in blocks if block.is_sure] or blocks
    if not kept:
        return read_plain("\n".join(map(without_markdown, lines)), stem) if _is_a_bare_list(lines) else []
    return _named(kept, own_name[1] if own_name else headings[0] if headings else stem, stem)


def _is_a_bare_list(lines: list[str]) -> bool:
    said = [line for line in lines if line.strip() and not line.startswith("#")]
    return len(said) > 1 and (
        sum(bool(ROW_START.match(line)) for line in said) * 2 > len(said)
        or not any(line.rstrip().endswith(".") for line in said)
    )


def _named(blocks: list[_Block], whole: str, stem: str) -> list[Found]:
    """By a caption, by a heading that is its own, or by its result column."""
    headings, columns = Counter(block.heading for block in blocks), Counter(block.column for block in blocks)
    for block in blocks:
        is_caption = re.fullmatch(r"(\*\*|__).*\1:?|Table\b.*", block.caption) and len(block.caption) <= LONGEST_TITLE
        caption = re.sub(r"^Table\s*[-:–]\s*", "", without_markdown(block.caption)).rstrip(":") if is_caption else ""
        by_column = block.column if columns[block.column] == 1 and headings[block.heading] > 1 else ""
        name = caption or (whole if len(blocks) == 1 else by_column or block.heading or block.column or stem)
        for table in block.tables:
            table.name = f"{name} {table.name}".strip()
            table.die = table.die or die_in(block.heading)
            table.ids += [block.heading.casefold(), *([""] if block is blocks[0] else [])]
    return [table for block in blocks for table in block.tables]


def _cells(line: str) -> Cells:
    """A bar inside a wiki link or after a backslash parts no cells."""
    inside = re.sub(
        r"\[\[[^\[\]]*\]\]",
        lambda link: link[0].replace("\\|", "|").replace("|", "\0"),
        line.strip().replace("\\|", "\0"),
    )
    return [cell.strip().replace("\0", "|") for cell in inside.removeprefix("|").removesuffix("|").split("|")]


def _table(lines: list[str], start: int, caption: str) -> tuple[_Block, int]:
    end = next((index for index in range(start + 2, len(lines)) if "|" not in lines[index]), len(lines))
    heading, *body = (_cells(line) for line in (lines[start], *lines[start + 2 : end]))
    if (
        not any(heading)
        and body
        and (is_heading_row(body[0]) or all(cell.startswith("**") for cell in body[0] if cell))
        and not read_span(body[0][0])
    ):
        heading, *body = body
    elif (
        heading
        and body
        and (first := read_span(heading[0]))
        and first[0] == 1
        and (read_span(body[0][0]) or first) > first
    ):
        heading, body = [], [heading, *body]
    width = max(map(len, (heading, *body)))
    heading, *body = ([*row, *[""] * (width - len(row))] for row in (list(map(without_markdown, heading)), *body))
    rolls, tables = roll_columns(heading, body), tables_in(heading, body, "", parts_of)
    for table in tables:
        table.die = table.die or die_in(caption)
    column = next((plain(cell) for index, cell in enumerate(heading) if index not in rolls), "")
    is_sure = (
        bool(rolls)
        or any(DIE.fullmatch(plain(cell)) for cell in heading)
        or any(row.weight != 1 for table in tables for row in table.rows)
    )
    return _Block([table for table in tables if table.rows], "", caption, column, is_sure), end


def _list(lines: list[str], start: int, caption: str, heading: str) -> tuple[_Block, int]:
    """What is nested in an item, or wraps from it, is part of it."""
    first = ITEM.match(lines[start])
    assert first
    items: list[str] = []
    end = start
    while end < len(lines) and not re.fullmatch(r"\s*\^[\w-]+\s*|\s*#.*|\s*\|.*", line := lines[end]):
        item = ITEM.match(line)
        if item and len(item["indent"]) <= len(first["indent"]) + 1:
            if bool(item["number"]) != bool(first["number"]) or (
                item["number"] == first["number"] and items and not lines[end - 1].strip() and items[1:]
            ):
                break
            items.append(item["text"])
        elif line.strip() and (line[0].isspace() or lines[end - 1].strip()):
            items[-1] += f"; {item['text']}" if item else f" {line.strip()}"
        elif line.strip():
            break
        end += 1
    label = BLOCK_ID.search(items[-1])
    items = [BLOCK_ID.sub("", item) for item in items]
    starts = [ROW_START.match(item.replace("**", "")) for item in items]
    spans = [read_span(found[0].strip(" :.)-–—|=")) for found in starts if found]
    is_ranged = (
        not first["number"]
        and len(spans) == len(items)
        and bool(roll_columns([""], [[f[0].strip(" :.)-–—|=")] for f in starts if f]))
    )
    rows = [
        FoundRow(parts_of(found.string[found.end() :]), span)
        for found, span in zip(starts, spans, strict=False)
        if found and is_ranged
    ] or [FoundRow(parts_of(item)) for item in items]
    die = die_in(caption) or die_in(heading)
    is_counted = (
        bool(first["number"])
        and not caption
        and len(items) >= 4
        and max(map(len, items)) <= 2 * LONGEST_TITLE
        and len(items) in (4, 6, 8, 10, 12, 20, 30, 36, 50, 100)
    )
    is_sure = bool(label) or is_ranged or die == f"d{len(items)}" or is_counted
    table = Found("", rows, die * is_ranged, [label[1]] if label else [])
    return _Block([table] * (len(items) > 1), "", caption, "", is_sure), max(end, start + 1)


def parts_of(cell: str) -> list[Part]:
    """Its words, with Dice Roller's calls and links to other tables as rolls."""
    calls: list[list[Part]] = []

    def held(found: re.Match[str]) -> str:
        calls.append(_call(found))
        return "\ufdd0"

    words = without_markdown(CALL.sub(held, cell.replace("\ufdd0", ""))).split("\ufdd0")
    return [part for text, call in zip(words, [*calls, []], strict=False) for part in (text, *call)]


def _call(found: re.Match[str]) -> list[Part]:
    dice, wiki, label, target = found.groups()
    if dice is not None:
        if not (note := NOTE.fullmatch(dice.strip())):
            return [dice_or_text(dice.partition("|")[0].strip())]
        link = Link((note[3] or "").casefold(), note[3] or note[2], note[2])
        return joined([[link]] * min(int(note[1][:3] or 1), MOST_CALLS), ", ")
    if wiki is not None:
        name, _, shown = wiki.partition("|")
        file, _, block = name.partition("#^")
        return [
            Link(block.casefold(), shown or block, file)
            if block
            else shown or name.rpartition("/")[2].replace("#", ": ")
        ]
    words = without_markdown(label)
    if oracle := re.fullmatch(r"(?:datasworn:)?(?:id:|(?=[\w.]*oracle_rollable:))(.*)", target):
        return [Link(oracle[1], words)]
    file, _, anchor = target.replace("%20", " ").partition("#")
    return [
        words
        if ":" in target
        else Link(anchor.replace("-", " ").casefold(), words, file.removesuffix(".md"), optional=True)
    ]
