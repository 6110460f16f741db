"""Typed records from plain data and back: a row's further fields, or a saved file."""

from collections.abc import Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args, get_origin

from solo.errors import SoloError, suggest
from solo.frozen import frozen_by_keyword
from solo.tables.table import Row

T = TypeVar("T")
KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false", tuple: "a list", NoneType: "nothing"}


@frozen_by_keyword
class Worded:
    """A row read as a record. A subclass names the further fields that it must and may have."""

    row: Row
    text: str


def as_member(kind: type[T], row: Row) -> T:
    """The row's text as one of an enumeration's values."""
    try:
        return cast(T, _decode(kind, row.text, "text"))
    except SoloError as error:
        raise error.at(row.where()) from None


def from_row(kind: type[T], row: Row) -> T:
    """The row's text and further fields as a `kind`, whose own `row` field receives the row itself."""
    try:
        return decode(kind, {**row.fields, "text": row.text, "row": row})
    except SoloError as error:
        raise error.at(row.where()) from None


def decode(kind: type[T], data: Any) -> T:
    """Unknown keys, missing keys and wrong values are refused by name."""
    return cast(T, _decode(kind, data, ""))


def encode(value: Any) -> Any:
    """Plain data for JSON. A field that holds its default is left out."""
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, tuple | list):
        return [encode(part) for part in value]
    if isinstance(value, dict):
        return {key: encode(part) for key, part in value.items()}
    if is_dataclass(value):
        kind: Any = type(value)
        named = _fields(kind).items()
        return {key: encode(part) for key, field in named if (part := getattr(value, field.name)) != field.default}
    return value


@cache
def _fields(kind: Any) -> dict[str, Field[Any]]:
    """By their keys in the data: a trailing underscore only steps round a Python keyword."""
    return {field.name.rstrip("_"): field for field in fields(kind)}


def _decode(kind: Any, data: Any, path: str) -> Any:
    if type(data) is kind or kind is Any:
        return data
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType:
        if type(data) in arguments:
            return data
        return _decode([option for option in arguments if option is not NoneType][-1], data, path)
    if origin is tuple and isinstance(data, list):
        return tuple(_decode(arguments[0], part, path) for part in data)
    if origin is dict and isinstance(data, dict):
        return {key: _decode(arguments[1], part, f"{path}.{key}") for key, part in data.items()}
    if isinstance(kind, type) and issubclass(kind, Enum):
        try:
            return kind(data)
        except ValueError:
            choices = [member.value for member in kind]
            raise SoloError(f"'{path}' cannot be {data!r}.", suggest(str(data), choices)) from None
    if is_dataclass(kind) and isinstance(data, Mapping):
        return _record(kind, data, f"{path}." if path else "")
    raise SoloError(f"'{path}' is the wrong kind of value.", f"Make it {KINDS.get(origin or kind, 'a set of keys')}.")


def _record(kind: Any, data: Mapping[str, Any], prefix: str) -> Any:
    known = _fields(kind)
    for key in data:
        if key not in known:
            raise SoloError(f"'{prefix}{key}' is not a key here.", suggest(key, [k for k in known if k != "row"]))
    for key, field in known.items():
        if key not in data and field.default is field.default_factory is MISSING:
            if NoneType not in get_args(field.type):
                raise SoloError(f"'{prefix}{key}' is missing.", "Add it.")
            data = {**data, key: None}
    values = {known[key].name: _decode(known[key].type, part, prefix + key) for key, part in data.items()}
    try:
        return kind(**values)
    except ValueError as error:
        raise SoloError(f"Here {error}.", "Correct it.") from None
