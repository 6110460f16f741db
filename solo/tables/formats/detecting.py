"""Telling a file's format, by its ending and by what is in it."""

import json
import re
from pathlib import Path
from typing import Any

from solo.errors import SoloError, Where
from solo.tables.formats.datasworn import is_datasworn, read_datasworn
from solo.tables.formats.delimited import SAMPLE, read_delimited
from solo.tables.formats.found import Found, FoundRow
from solo.tables.formats.foundry import read_foundry, roll_tables_in
from solo.tables.formats.markdown import read_markdown
from solo.tables.formats.pages import ROW_START
from solo.tables.formats.plain import read_plain
from solo.tables.formats.tracery import is_grammar, read_tracery
from solo.tables.reading import MOST_ROWS

LONGEST_LINE = 20_000
MARKDOWN_TABLE = re.compile(r"(?m)^[ \t]{0,8}\|?[ \t]{0,8}:?-{2,}:?[ \t]{0,8}\|")
JSON_START = re.compile(r"\s*(?:\{\s*\"[^\"\n]*\"\s*:|\[\s*(?:\{\s*\"|\"[^\"\n]*\"\s*,))")
ROLL = r"\d{1,7}(?:\.\d+|[-–]\d{1,7})?"
# A line of CSV: a number beside a separator, as prose does not have it.
SEPARATED = re.compile(rf"^\"?{ROLL}\"?(?:[,;](?!\s|\d{{3}}\b)| ?\|)|(?:[^\d\s][,;]|\| ?){ROLL}(?:[,;|]|$)")
# What is left outside JSON's texts by someone who edits it by hand: a comment, or a comma too many.
SLIPS = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|//[^\n]*|,(?=\s*+[\]}])', re.DOTALL)


def found_in(source: str, path: Path) -> list[Found]:
    ending = path.suffix.lower()
    try:
        if ending in (".json", ".jsonl", ".db") or (ending not in (".csv", ".tsv") and JSON_START.match(source)):
            return _from_json(source, path.stem)
        # Colours that a terminal added, and marks that take no room.
        source = re.sub("\x1b\\[[0-9;]*m|[\ufeff\u200b\x1a]", "", source)
        lines = _lines(source)
        if ending in (".csv", ".tsv"):
            return read_delimited(source, path.stem)
        if ending in (".md", ".markdown") or MARKDOWN_TABLE.search(source):
            return read_markdown(source, path.stem)
        return (read_delimited if _is_delimited(lines) else read_plain)(source, path.stem)
    except RecursionError:
        what = "It is nested too deeply to read."
        raise SoloError(what, "Check that it is a file of tables.", Where(str(path))) from None
    except SoloError as error:
        raise SoloError(error.what, error.mend, Where(str(path), error.where.line if error.where else None)) from None


def _lines(source: str) -> list[str]:
    if source.count("\n") + source.count("\f") > MOST_ROWS:
        raise SoloError(f"It has over {MOST_ROWS:,} lines.", "Split it into smaller files.")
    lines = source.split("\n")
    if long := next((number for number, line in enumerate(lines, 1) if len(line) > LONGEST_LINE), None):
        what = f"This line has over {LONGEST_LINE:,} characters."
        raise SoloError(what, "Put each row on a line of its own.", Where(line=long))
    return lines


def _is_delimited(lines: list[str]) -> bool:
    """Text with a roll at the start of its lines and tabs after is read as text, where rows may wrap."""
    said = [line.strip() for line in lines[:SAMPLE] if line.strip()]
    tabbed = [line for line in said if "\t" in line and not ROW_START.match(line)]
    return len(said) > 1 and max(len(tabbed), sum(bool(SEPARATED.search(line)) for line in said)) > 0.6 * len(said)


def _documents(source: str) -> list[Any]:
    """One value or, as in a Foundry pack, one on each line. Tabs and line ends inside text are let through."""
    decoder, documents, position = json.JSONDecoder(strict=False), [], 0
    while start := re.compile(r"\S").search(source, position):
        document, position = decoder.raw_decode(source, start.start())
        documents.append(document)
    return documents


def _parsed(source: str) -> Any:
    if source.count(",") + source.count("\n") > 20 * MOST_ROWS:
        raise SoloError(f"It holds over {20 * MOST_ROWS:,} values and lines.", "Split it into smaller files.")
    try:
        try:
            documents = _documents(source)
        except json.JSONDecodeError:
            documents = _documents(SLIPS.sub(lambda found: found[1] or "", source))
    except json.JSONDecodeError as error:
        what = f"This is not valid JSON: {error.msg.removesuffix(' at').removesuffix(' starting')}."
        raise SoloError(what, "Look there for a missing quote, bracket or comma.", Where(line=error.lineno)) from None
    except ValueError:
        raise SoloError("It holds a number too long to read.", "Check that it is a file of tables.") from None
    return documents[0] if len(documents) == 1 else documents


def _from_json(source: str, stem: str) -> list[Found]:
    whole = _parsed(source)
    if is_datasworn(whole):
        return read_datasworn(whole)
    if tables := roll_tables_in(whole):
        return read_foundry(tables)
    if is_grammar(whole):
        return read_tracery(whole)
    if isinstance(whole, list) and all(isinstance(each, str) for each in whole):
        return [Found(stem, [FoundRow([each]) for each in whole[: MOST_ROWS + 1]])]
    return []
