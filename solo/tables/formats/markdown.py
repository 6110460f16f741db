"""Markdown as kept in Obsidian and on GitHub: which of its tables and lists are for rolling on, and their names."""

import re
from collections import Counter
from dataclasses import dataclass, field

from solo.tables.formats.blocks import Block, Listed, Piped, read_note
from solo.tables.formats.calls import FIRST, ONLY, anchor_of, parts_of
from solo.tables.formats.columns import (
    COUNTING_WORD,
    RESULT_HEADING,
    are_rolls,
    is_heading_row,
    is_roll_heading,
    roll_columns,
    spans_in,
)
from solo.tables.formats.dice import DIE, USUAL_SIDES, die_in, totals_of, without_die
from solo.tables.formats.found import Found, FoundRow, Span, own_words
from solo.tables.formats.grid import goes_on, squared, tables_in
from solo.tables.formats.layouts import Grid
from solo.tables.formats.pages import ROW_START
from solo.tables.formats.plain import LONGEST_TITLE, read_plain
from solo.tables.formats.ranges import follows, has_ranges, is_rising, read_span, span_of, with_hundreds
from solo.tables.formats.words import without_markdown

# A list under one of these is part of the prose.
NOT_A_TABLE = re.compile(
    r"(?i)\b(?:contents|see also|related|links|references|sources|credits|notes|tips|to ?do|how to|steps|procedures?"
    r"|usage|rules|requirements|summary|overview|sequence|change ?log)\b"
)
NUMBERED_HEADING = re.compile(r"^#+ (?=\d+[-–.:])")
INVITES_A_ROLL = re.compile(r"(?i)\b(?:roll (?:once|on|here|or)|at random|random(?:ly)?)\b")
FENCED = re.compile(r"(?ms)^```[^`\n]*\n(.*?)^```")
SHORT_ITEM = 50
# A note with no more prose than this is just its table.
FEW_LINES = 2


@dataclass
class _Reading:
    """The tables of one block. `is_sure` if they are plainly for rolling on, and `column` heads their results."""

    block: Block
    tables: list[Found]
    is_sure: bool
    column: str = ""
    heading: list[str] = field(default_factory=list)


def read_markdown(source: str, stem: str) -> list[Found]:
    """What is not plainly for rolling on counts only in a file that has nothing which is."""
    note = read_note(source)
    readings: list[_Reading] = []
    for block in note.blocks:
        reading = _table(block) if isinstance(block, Piped) else _list(block)
        last = readings[-1] if readings else None
        if not (reading.tables and reading.tables[0].rows):
            continue
        if last and last.heading == reading.heading and _is_split(last, reading):
            last.tables[0].rows += reading.tables[0].rows
            last.block.label = last.block.label or block.label
        else:
            readings.append(reading)
    kept = [each for each in readings if each.is_sure or each.block.label] or readings
    if not kept:
        lines = [re.sub(r"^#+", "#", without_markdown(NUMBERED_HEADING.sub("", line))) for line in note.lines]
        return (
            _with_ids(read_plain("\n".join(lines), stem), is_bare=True)
            if _is_a_bare_list(note.lines)
            else _fenced(source, stem)
        )
    _name(kept, note.name, stem)
    if len(kept) == 1:
        kept[0].tables[0].die = kept[0].tables[0].die or note.die
    return _with_ids([table for each in kept for table in each.tables], is_bare=note.prose <= FEW_LINES)


def _fenced(source: str, stem: str) -> list[Found]:
    """Numbered tables that were pasted as code, to keep their columns."""
    tables = read_plain("\n\n".join(FENCED.findall(source)), stem)
    return _with_ids([table for table in tables if table.rows[0].span], is_bare=False)


def _is_split(before: _Reading, after: _Reading) -> bool:
    """One table, with a page break or a remark in the middle."""
    first, second = before.tables[0], after.tables[0]
    ends = (first.rows[-1].span, second.rows[0].span)
    return len(after.tables) == 1 and goes_on(first, second) and bool(ends[0] and ends[1] and follows(ends[0], ends[1]))


def _is_a_bare_list(lines: list[str]) -> bool:
    said = [line for line in lines if line.strip() and not line.startswith("#")]
    is_numbered = sum(bool(ROW_START.match(line.replace("**", ""))) for line in said) * 2 > len(said)
    is_unbroken = len(said) > 3 and "\n".join(said) in "\n".join(lines) and max(map(len, said)) < 2 * LONGEST_TITLE
    is_wrapped = any(line[0].islower() for line in said)
    has_sentences = any(line.rstrip().endswith(".") for line in said)
    if sum(bool(NUMBERED_HEADING.match(line)) for line in lines) > 2 and any(map(DIE.search, lines[:10])):
        return True
    return len(said) > 1 and (is_numbered or not has_sentences or (is_unbroken and not is_wrapped))


def _with_ids(tables: list[Found], *, is_bare: bool) -> list[Found]:
    outer = [table for table in tables if not table.inner]
    for table in outer[:1]:
        table.ids += [FIRST, *[ONLY] * (is_bare and len(outer) == 1)]
    return tables


def _name(readings: list[_Reading], own_name: str, stem: str) -> None:
    """By a caption, by a heading that is its own, or by its result column."""
    headings = Counter(each.block.heading for each in readings)
    columns = Counter(each.column for each in readings)
    for reading in readings:
        block = reading.block
        by_column = reading.column * (columns[reading.column] == 1 and headings[block.heading] > 1)
        by_label = block.label * (headings[block.heading] > 1 and not re.search(r"\d", block.label))
        names = (own_name * (len(readings) == 1), block.caption, by_column, by_label, block.heading, block.label, stem)
        name = next(filter(None, map(without_die, names)), stem)
        for table in reading.tables:
            table.name = table.name or name
            if not table.inner:
                table.die = table.die or die_in(block.caption) or die_in(block.heading) * (headings[block.heading] == 1)
                table.prose = f"{block.prose} {block.heading}"
                table.ids += filter(None, [anchor_of(block.heading), block.label and anchor_of(f"^{block.label}")])


def _grid(block: Piped) -> Grid:
    """With its real heading, which may be in the first row or be missing."""
    heading, *body = ([_reduced(cell) for cell in row] for row in block.rows)
    is_bold = bool(body) and all(cell.startswith("**") for cell in block.rows[1] if cell)
    if body and not any(heading) and (is_heading_row(body[0]) or is_bold) and not read_span(body[0][0]):
        heading, *body = body
    elif body and (first := read_span(heading[0])) and (second := read_span(body[0][0])) and follows(first, second):
        heading, body = [], [heading, *body]
    return squared([without_markdown(cell) for cell in heading], body)


def _reduced(cell: str) -> str:
    """A roll loses its Markdown at once. Other cells keep theirs until their links have been read."""
    return bare if len(cell) < SHORT_ITEM and "`" not in cell and read_span(bare := without_markdown(cell)) else cell


def _table(block: Piped) -> _Reading:
    heading, rows = grid = _grid(block)
    rolls, tables = roll_columns(heading, rows), tables_in(grid, parts_of)
    names = [cell for index, cell in enumerate(heading) if index not in rolls and "dice:" not in cell]
    is_rolled = any(
        is_roll_heading(heading[index])
        or has_ranges(spans_in([row[index] for row in rows]))
        or not heading[index]
        or COUNTING_WORD.fullmatch(heading[index])
        or DIE.search(f"{block.prose} {block.heading}")
        for index in rolls
    )
    is_weighed = any(row.weight != 1 for table in tables for row in table.rows)
    is_sure = (
        is_rolled or is_weighed or any(_fills_a_die(f"{' '.join(heading)} {block.title}", each) for each in tables)
    )
    column = next((name for name in names[:1] if not RESULT_HEADING.fullmatch(name) or " " in name), "")
    return _Reading(block, tables + _columns(block, grid, rolls), is_sure, column, heading)


def _fills_a_die(title: str, table: Found) -> bool:
    return len(totals_of(die_in(title))) == len(table.rows)


def _columns(block: Piped, grid: Grid, rolls: list[int]) -> list[Found]:
    """What Dice Roller can pick from a table with a ^block id: each column by its heading, and with `xy` any cell."""
    heading, rows = grid
    if not block.label:
        return []
    label, picked = anchor_of(f"^{block.label}"), []
    for index, name in enumerate(heading):
        if name and index not in rolls:
            kept = [*rolls[:1], index]
            only = squared([heading[each] for each in kept], [[row[each] for each in kept] for row in rows])
            picked += [(name, table) for table in tables_in(only, parts_of)[:1]]
    picked.append(("xy", Found("", [FoundRow(parts_of(cell)) for row in rows for cell in row[1:] if cell])))
    for name, table in picked:
        table.name, table.ids, table.inner = f"{block.label} {name}", [f"{label}|{name.casefold()}"], True
    return [table for _, table in picked if table.rows]


def _list(block: Listed) -> _Reading:
    spans, texts = _rolls(block)
    rows = [FoundRow(parts := parts_of(text), shown=own_words(parts)) for text in texts]
    for row, span in zip(rows, spans, strict=False):
        row.span = span
    table = Found("", rows)
    is_short = all(len(without_markdown(text)) <= SHORT_ITEM and not re.search(r":|[.?]$|\]", text) for text in texts)
    is_die_sized = bool(spans) and len(texts) in (*USUAL_SIDES, 36, 50) and max(map(len, texts)) <= 2 * LONGEST_TITLE
    stands_alone = len(texts) >= 4 and not block.prose and not NOT_A_TABLE.search(block.heading)
    is_sure = (
        (has_ranges(spans) and not block.is_nested)
        or _fills_a_die(block.title, table)
        or _fills_a_die(block.prose, table)
        or (is_die_sized and bool(INVITES_A_ROLL.search(block.prose)) and not NOT_A_TABLE.search(block.heading))
        or (stands_alone and (is_short or is_die_sized or (bool(spans) and len(texts) > 10)))
    )
    return _Reading(block, [table] * (len(texts) > 1 or bool(block.label)), is_sure)


def _rolls(block: Listed) -> tuple[list[Span], list[str]]:
    """Each item's roll, if they have any, and its text. Markdown itself counts on from a number that is repeated."""
    starts = [found for _, text in block.items if (found := ROW_START.match(re.sub(r"^\*\*(.*?)\*\*", r"\1", text)))]
    rolls = [found[0].strip(" :.)-–—|=") for found in starts]
    is_bulleted = not any(mark for mark, _ in block.items)
    if len(starts) == len(block.items) and are_rolls("", rolls) and (is_bulleted or has_ranges(spans_in(rolls))):
        return [span_of(found) for found in starts], [found.string[found.end() :] for found in starts]
    spans = with_hundreds([span for mark, _ in block.items if (span := read_span(mark))])
    if spans and (len(spans) < len(block.items) or not (is_rising(spans) or has_ranges(spans))):
        spans = [(number, number) for number in range(1, len(block.items) + 1)]
    return spans, [text for _, text in block.items]
