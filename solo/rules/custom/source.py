"""The values of a rules file, each knowing where it was written."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NoReturn

from solo.errors import SoloError, Where, suggest
from solo.files import read_text
from solo.tables.reading import parse_toml

SHAPE = "`solo rulebook --rules custom --starter` prints a file to start from."
LARGEST = 10**6
TEXT_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\\n])*"|'[^'\n]*')|#.*""")


def folded(name: str) -> str:
    """As names are compared: in any case, and with spaces, hyphens or underscores."""
    return " ".join(re.split(r"[\s_-]+", name.strip().casefold()))


def find(word: str, names: Iterable[str]) -> str | None:
    return next((name for name in names if folded(name) == folded(word)), None)


def named(word: str, names: Iterable[str], what: str) -> str:
    known = list(names)
    if name := find(word, known):
        return name
    raise SoloError(f"There is no {what} '{word}'.", suggest(word, known))


@dataclass(frozen=True)
class Entry:
    """`keys` lead to it from the top of the file. The `value` of one that was left out is None."""

    path: Path
    source: str
    keys: tuple[str, ...]
    value: Any

    @classmethod
    def of_file(cls, path: Path) -> "Entry":
        source = read_text(path)
        return cls(path, source, (), parse_toml(source, path, SHAPE))

    @property
    def key(self) -> str:
        return self.keys[-1]

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> "Entry":
        written = find(key, self.value or ()) or key
        return replace(self, keys=(*self.keys, written), value=(self.value or {}).get(written))

    def where(self, needle: str = "") -> Where:
        """TOML keeps no positions, so each key is looked for in turn, and then the `needle`."""
        text, position = TEXT_OR_COMMENT.sub(lambda found: found[1] or "", self.source), None
        patterns = [
            rf"""(?m)(?:^[ \t]*\[*|[{{,.])[ \t]*["']?{re.escape(key)}(?=["']?[ \t]*[].=])""" for key in self.keys
        ]
        for pattern in (*patterns, *[rf"""["']{re.escape(needle)}["']"""] * bool(needle)):
            if not (found := re.compile(pattern).search(text, position or 0)):
                break
            position = found.end()
        return Where(str(self.path), None if position is None else text.count("\n", 0, position) + 1)

    def refuse(self, what: str, mend: str, needle: str = "") -> NoReturn:
        raise SoloError(what, mend, self.where(needle))

    @contextmanager
    def blamed(self, needle: str = "") -> Iterator[None]:
        try:
            yield
        except SoloError as error:
            raise error.at(self.where(needle)) from None

    def misfit(self, example: str) -> NoReturn:
        problem = "is the wrong kind of value" if self else "is missing"
        self.refuse(f"'{'.'.join(self.keys)}' {problem}.", f"Write it like: {example}")

    def entries(self, example: str, known: Iterable[str] | None = None) -> list["Entry"]:
        """Those of a table, whose keys must be `known` if any are given."""
        if self and not isinstance(self.value, dict):
            self.misfit(example)
        inner = [replace(self, keys=(*self.keys, key), value=value) for key, value in (self.value or {}).items()]
        for each in inner:
            if find(each.key, self.value) != each.key:
                each.refuse(f"'{each.key}' is given twice, in two spellings.", "Keep one.")
            if not folded(each.key).strip():
                each.refuse("A name is empty.", "Give one.")
            if known is not None and not find(each.key, known):
                each.refuse(f"'{each.key}' is not a key here.", suggest(each.key, known))
        return inner

    def number(self, default: int | None = None, least: int = -LARGEST) -> int:
        value = self.value if self else default
        if type(value) is not int:
            self.misfit(f"{self.key} = {max(least, 3) if default is None else default}")
        if not least <= value <= LARGEST:
            self.refuse(f"'{self.key}' cannot be {value:,}.", f"Use from {least:,} to {LARGEST:,}.")
        return value

    def numbers(self, example: str) -> tuple[int, ...]:
        if not (isinstance(self.value, list) and self.value and all(type(each) is int for each in self.value)):
            self.misfit(example)
        return tuple(replace(self, value=each).number() for each in self.value)

    def text(self, example: str, default: str | None = None) -> str:
        """A bare number will do."""
        if not self and default is not None:
            return default
        if type(self.value) not in (str, int) or not str(self.value).strip():
            self.misfit(f'{self.key} = "{example}"')
        return " ".join(str(self.value).split())

    def words(self, example: str) -> list[str]:
        """One word needs no list."""
        words = [self.value] if isinstance(self.value, str) else self.value
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            self.misfit(f"{self.key} = {example}")
        return [" ".join(word.split()) for word in words]
