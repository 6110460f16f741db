"""Reading a TOML file of tables."""

import math
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import tomli

from solo.dice.notation import parse
from solo.errors import SoloError, Where, nearest, suggest
from solo.tables.table import Origin, Row, Table

TABLE_KEYS = ("rows", "dice", "name", "extend", "fields", "uneven", "inner")
ROW_KEYS = ("text", "roll", "weight", "tags", "when", "unless")
OVERRIDES = ("article", "plural")
TEXT_KEYS = ("text", *OVERRIDES)
# The file that points the generators at other tables, with a line for each in place of rows.
SETTING = "setting"
HEAVIEST = 10**12
MOST_TABLES = 20_000
MOST_ROWS = 100_000
MOST_FACES = 1_000_000
# Each fault is looked up in the source, so a file that is wrong throughout is not read to its end.
MOST_FAULTS = 100
SHAPE = 'Write a table as [name] on one line and rows = ["one", "two"] on the next.'
TOML_MENDS = {
    "Illegal character": "Close the text with a straight quote before the line ends.",
    "Unterminated string": "Close the text with a straight quote.",
    "Unclosed array": "Put a comma after each row, and close the list with ].",
    "Unclosed inline table": "Put a comma between a row's keys, and close it with }.",
    "Invalid value": 'Put text in straight quotes, as in "2-4", and close every list with ].',
    "Cannot overwrite": "Give each key only once.",
    "Cannot declare": "Give each table its own name.",
    "Duplicate": "Give each key only once.",
    "Unescaped": "Write a backslash twice.",
}
RANGE = r"(?a)(-?\d{1,12})(?:(?:-|\.\.|to)(-?\d{1,12}))?|(<=|>=|<|>)(-?\d{1,12})|(-?\d{1,12})\+"
LINE_HEAD = re.compile(r"(?m)^[ \t\xa0]*(?:[\w-]+[ \xa0]*=[ \xa0]*)?")
PLAIN_SIGNS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012–—\u2015−", "-") | {"≤": "<=", "≥": ">="})


def read_tables(path: Path, source: str) -> tuple[list[Table], list[SoloError]]:
    """The sound tables of a file, and everything that is wrong with the rest."""
    try:
        document = parse_toml(source, path, SHAPE)
        lists = (body.get("rows") for body in document.values() if isinstance(body, dict))
        check_size(len(document), sum(len(rows) for rows in lists if isinstance(rows, list)), path)
        return _tables_in(document, path, source)
    except SoloError as error:
        return [], [error]


def _tables_in(document: dict[str, Any], path: Path, source: str) -> tuple[list[Table], list[SoloError]]:
    tables, faults, faces, is_setting = [], [], 0, path.stem.casefold() == SETTING
    for key, body in document.items():
        reader = _TableReader(Origin(path, key, source))
        if table := reader.table(_as_rows(body) if is_setting else _in_lower_case(body, TABLE_KEYS)):
            tables.append(table)
            faces = counted_faces(faces, table)
        faults += reader.faults
        if len(faults) > MOST_FAULTS:
            break
    if not document:
        faults.append(SoloError("It holds no tables.", SHAPE, Where(str(path))))
    return tables, faults


def check_size(tables: int, rows: int, path: Path) -> None:
    for count, most, things in ((tables, MOST_TABLES, "tables"), (rows, MOST_ROWS, "rows")):
        if count > most:
            raise SoloError(f"It holds over {most:,} {things}.", "Split it into smaller files.", Where(str(path)))


def counted_faces(so_far: int, table: Table) -> int:
    """The totals that a file's dice can give, with this table's."""
    faces = so_far + (len(table.odds.ways) if table.dice else 0)
    if faces > MOST_FACES:
        what = f"Its tables' dice have over {MOST_FACES:,} faces in all."
        raise SoloError(what, "Split it into smaller files.", Where(str(table.origin.path)))
    return faces


def _in_lower_case(keys: Any, known: tuple[str, ...]) -> Any:
    if not isinstance(keys, dict) or all(map(str.islower, keys)):
        return keys
    return {
        key.lower() if key.lower() in known and key.lower() not in keys else key: value for key, value in keys.items()
    }


def _as_rows(body: Any) -> Any:
    if not isinstance(body, dict) or "rows" in body:
        return body
    texts = {key.lower(): str(value).lower() if isinstance(value, bool) else value for key, value in body.items()}
    return {"rows": [{"key": key, "text": text} for key, text in texts.items()]}


def range_faults(table: Table) -> Iterator[SoloError]:
    """Every total of the dice must give exactly one row."""
    try:
        totals = list(table.odds.ways)
    except SoloError as error:
        yield error.at(table.origin.where())
        return
    highest = math.inf if table.odds.endless else totals[-1]
    reach = f"{totals[0]}+" if table.odds.endless else f"{totals[0]}-{totals[-1]}"
    covered: dict[int, Row] = {}
    for row in table.rows:
        mine = table.totals_of(row)
        beyond = [end for end in (row.low, row.high) if end is not None and not totals[0] <= end <= highest]
        if not mine or beyond:
            what = f"{table.dice} cannot roll {beyond[0] if beyond else 'this row'}."
            yield SoloError(what, f"Keep its roll within {reach}, or change the dice.", row.where())
        if shared := [total for total in mine if total in covered]:
            what = f"It overlaps row {covered[shared[0]].position} on {spans_of(shared, totals)}."
            yield SoloError(what, "Give each number to one row only.", row.where())
        covered |= dict.fromkeys(mine, row)
    if gaps := [total for total in totals if total not in covered]:
        more = " or more" if table.odds.endless and gaps[-1] == totals[-1] else ""
        what = f"There is a gap: no row for {spans_of(gaps, totals)}{more} on {table.dice}."
        yield SoloError(what, "Add a row, widen the one beside it, or say uneven = true.", table.origin.where())
    elif table.odds.endless and all(row.high is not None for row in table.rows):
        yield SoloError(
            f"{table.dice} has no highest roll.", 'End with an open range, like "13+".', table.origin.where()
        )


def _emptiness(table: Table) -> Iterator[SoloError]:
    try:
        if not table.rows_by_total:
            raise SoloError(f"{table.dice} can roll none of its rows.", "Check its dice and its ranges.")
    except SoloError as error:
        yield error.at(table.origin.where())


def spans_of(some: list[int], totals: list[int]) -> str:
    """Runs of neighbouring totals, as in `3, 7-9`."""
    runs: list[list[int]] = []
    order = {total: index for index, total in enumerate(totals)}
    for total in some:
        if runs and order[total] == order[runs[-1][-1]] + 1:
            runs[-1].append(total)
        else:
            runs.append([total])
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def parse_toml(source: str, path: Path, shape: str) -> dict[str, Any]:
    """`shape` says how such a file is written, for a fault that has no better mend."""
    try:
        # Text copied from a web page has no-break spaces where TOML wants plain ones.
        return tomli.loads(LINE_HEAD.sub(_with_plain_spaces, source) if "\xa0" in source else source)
    except tomli.TOMLDecodeError as error:
        mend = next((mend for start, mend in TOML_MENDS.items() if error.msg.startswith(start)), shape)
        raise SoloError(f"This is not valid TOML: {error.msg}.", mend, Where(str(path), error.lineno)) from None
    except (RecursionError, ValueError):
        raise SoloError("It holds a value too deep or too long to read.", shape, Where(str(path))) from None


def _with_plain_spaces(found: re.Match[str]) -> str:
    return found[0].replace("\xa0", " ")


class _TableReader:
    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self.faults: list[SoloError] = []
        self.further_fields = set(OVERRIDES)

    def table(self, body: Any) -> Table | None:
        try:
            self.check_head(body)
        except SoloError as error:
            self.faults.append(error.at(self.origin.where()))
            return None
        self.further_fields.update(body.get("fields", ()))
        rows = []
        for position, entry in enumerate(body["rows"], 1):
            try:
                rows.append(self.row(entry, position, has_dice="dice" in body))
            except SoloError as error:
                texts = [entry.get("text"), *entry.values()] if isinstance(entry, dict) else [entry]
                needle = next((text[:60] for text in texts if isinstance(text, str)), "")
                self.faults.append(error.at(self.origin.where(position, needle)))
                if len(self.faults) > MOST_FAULTS:
                    break
        origin, extends = self.origin, body.get("extend", False)
        table = Table(
            f"{origin.stem}.{origin.key}",
            body.get("name", origin.key),
            body.get("dice"),
            tuple(rows),
            origin,
            extends,
            body.get("uneven", False),
            body.get("inner", False),
        )
        if table.dice and not self.faults:
            self.faults += islice(_emptiness(table) if table.uneven else range_faults(table), MOST_FAULTS)
        return None if self.faults else table

    def check_head(self, body: Any) -> None:
        if not isinstance(body, dict):
            raise SoloError(f"'{self.origin.key}' is not a table.", SHAPE)
        for key in body:
            if key not in TABLE_KEYS:
                raise SoloError(f"A table has no key '{key}'.", suggest(key, TABLE_KEYS), self.origin.where(None, key))
        if not isinstance(body.get("rows"), list) or not body["rows"]:
            raise SoloError("It has no list of rows.", SHAPE)
        for key, kind, example in (
            ("dice", str, '"2d6"'),
            ("name", str, '"The sky"'),
            *((key, bool, "true") for key in ("extend", "uneven", "inner")),
        ):
            if key in body and not isinstance(body[key], kind):
                raise SoloError(f"'{key}' is the wrong kind of value.", f"Write it like {key} = {example}.")
        body["fields"] = _words(body, "fields")
        if "dice" in body:
            parse(body["dice"])
            if body.get("extend"):
                raise SoloError("A table with dice cannot extend another.", "Remove one of the two keys.")

    def row(self, entry: Any, position: int, *, has_dice: bool) -> Row:
        if isinstance(entry, str) and not has_dice:
            return Row(entry, self.origin, position)
        if isinstance(entry, str):
            entry = {"text": entry}
        if not isinstance(entry, dict):
            raise SoloError("This row is not text.", 'Put it in quotes, or write { text = "..." }.')
        entry = _in_lower_case(entry, ROW_KEYS)
        fields = {key: value for key, value in entry.items() if key not in ROW_KEYS}
        for key in fields:
            if key not in self.further_fields:
                self.check_field(key, entry, has_dice=has_dice)
        for key in TEXT_KEYS:
            if (key == "text" or key in entry) and not isinstance(entry.get(key), str):
                raise SoloError(f"This row has no {key} in quotes.", f'Give it {key} = "...".')
        weight = entry.get("weight", 1)
        if type(weight) not in (int, float) or not 0 < weight < HEAVIEST:
            raise SoloError(f"The weight {weight!r} cannot be used.", "Use a number above 0, without quotes.")
        if has_dice and "weight" in entry:
            raise SoloError("A row in a table with dice has no weight.", "Widen its roll instead.")
        if not has_dice and "roll" in entry:
            raise SoloError("This row has a roll, but the table has no dice.", 'Add a line like dice = "d6".')
        low, high = _range(entry.get("roll", position)) if has_dice else (None, None)
        tags, when, unless = _words(entry, "tags"), _words(entry, "when"), _words(entry, "unless")
        return Row(entry["text"], self.origin, position, weight, low, high, tags, when, unless, fields)

    def check_field(self, key: str, entry: dict[str, Any], *, has_dice: bool) -> None:
        """A row may carry any further field, but one that is nearly a key which the row lacks is a slip."""
        lacking = [name for name in (*ROW_KEYS, *OVERRIDES) if name not in entry and (has_dice or name != "roll")]
        known = [name for name in lacking if name[0] == key[:1].lower() and len(set(name) ^ set(key.lower())) <= 2]
        if known and (meant := nearest(key, known, cutoff=0.74)):
            mend = f"Did you mean '{meant}'? If it is a field of your own, add fields = [\"{key}\"] to the table."
            raise SoloError(f"'{key}' looks misspelt.", mend)
        self.further_fields.add(key)


def _words(entry: dict[str, Any], key: str) -> tuple[str, ...]:
    if key not in entry:
        return ()
    value = entry[key]
    words = [value] if isinstance(value, str) else value
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise SoloError(f"'{key}' is not a list of words.", f'Write it like {key} = ["coast", "night"].')
    return tuple(words)


def _range(roll: Any) -> tuple[int | None, int | None]:
    match = re.fullmatch(RANGE, "".join(str(roll).translate(PLAIN_SIGNS).split()))
    if not match:
        raise SoloError(f"The roll {roll!r} is not a range.", 'Write it like 3, "2-4", "7+" or "<=1".')
    first, last, sign, bound, floor = match.groups()
    if floor:
        return int(floor), None
    if sign:
        return (None, int(bound) - (sign == "<")) if sign[0] == "<" else (int(bound) + (sign == ">"), None)
    # 00 is a hundred, except where a range begins with it.
    low, high = (
        100 if first == "00" and not last else int(first),
        100 if (last or first) == "00" else int(last or first),
    )
    if low > high:
        raise SoloError(f"The roll {roll!r} runs backwards.", "Put the lower number first.")
    return low, high
