"""Telling a file's format, by its ending and by what is in it."""

import json
import re
from pathlib import Path
from typing import Any

from solo.errors import SoloError, Where
from solo.tables.formats.datasworn import read_datasworn
from solo.tables.formats.delimited import read_delimited
from solo.tables.formats.found import Found, FoundRow
from solo.tables.formats.foundry import is_roll_table, read_foundry
from solo.tables.formats.markdown import read_markdown
from solo.tables.formats.plain import read_plain
from solo.tables.formats.tracery import is_grammar, read_tracery

LONGEST_LINE = 20_000
MARKDOWN_TABLE = re.compile(r"(?m)^[ \t]*\|?[ \t]*:?-{2,}:?[ \t]*\|")


def found_in(source: str, path: Path) -> list[Found]:
    ending = path.suffix.lower()
    try:
        if ending in (".json", ".db") or (not ending and re.match(r"\s*(\{\s*\"|\[\s*[{\"])", source)):
            return _from_json(source, path.stem)
        if long := next(
            (number for number, line in enumerate(source.split("\n"), 1) if len(line) > LONGEST_LINE), None
        ):
            raise SoloError(
                f"This line has over {LONGEST_LINE:,} characters.",
                "Put each row on a line of its own.",
                Where(line=long),
            )
        if ending in (".csv", ".tsv"):
            return read_delimited(source, path.stem)
        if ending in (".md", ".markdown") or MARKDOWN_TABLE.search(source):
            return read_markdown(source, path.stem)
        return read_plain(source, path.stem)
    except RecursionError:
        raise SoloError(
            "It is nested too deeply to read.", "Check that it is a file of tables.", Where(str(path))
        ) from None
    except SoloError as error:
        raise SoloError(error.what, error.mend, Where(str(path), error.where.line if error.where else None)) from None


def _documents(source: str) -> list[Any]:
    """One value or, as in a Foundry pack, one on each line. Tabs and line ends inside text are let through."""
    decoder, documents, position = json.JSONDecoder(strict=False), [], 0
    space = re.compile(r"\s*")
    try:
        while (position := space.match(source, position).end()) < len(source):  # type: ignore[union-attr]
            document, position = decoder.raw_decode(source, position)
            documents.append(document)
    except json.JSONDecodeError as error:
        mend = "Look there for a missing quote, bracket or comma, or for a comma too many."
        raise SoloError(
            f"This is not valid JSON: {error.msg.removesuffix(' at')}.", mend, Where(line=error.lineno)
        ) from None
    except ValueError:
        raise SoloError("It holds a number too long to read.", "Check that it is a file of tables.") from None
    return documents


def _from_json(source: str, stem: str) -> list[Found]:
    documents = _documents(source)
    whole = documents[0] if len(documents) == 1 else documents
    if isinstance(whole, dict) and (
        "datasworn_version" in whole or "oracle_type" in whole or isinstance(whole.get("oracles"), dict)
    ):
        return read_datasworn(whole)
    inside = [whole, *(whole.values() if isinstance(whole, dict) and not is_roll_table(whole) else ())]
    for listed in inside:
        entries = listed if isinstance(listed, list) else [listed]
        if any(
            is_roll_table(each) and not all(isinstance(result, str) for result in each["results"] or [0])
            for each in entries
        ):
            return read_foundry([each for each in entries if isinstance(each, dict)])
    if isinstance(whole, dict) and is_grammar(whole):
        return read_tracery(whole)
    if isinstance(whole, list) and whole and all(isinstance(each, str) for each in whole):
        return [Found(stem, [FoundRow([each]) for each in whole])]
    return []
