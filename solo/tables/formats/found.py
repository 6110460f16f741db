"""Tables as a reader finds them, before they have keys and their links lead anywhere."""

from dataclasses import dataclass, field

from solo.dice.notation import parse
from solo.errors import SoloError

Span = tuple[int | None, int | None]
# Between the columns of a row.
COLUMNS = " · "


@dataclass(frozen=True)
class Link:
    """A roll on the table that goes by `target`, perhaps in the file `file`. If there is none, `label` is the text.

    It is followed by `inflections`, each with its bar. One that is `optional` may well lead to no table.
    """

    target: str
    label: str
    file: str = ""
    inflections: str = ""
    optional: bool = False


@dataclass(frozen=True)
class Dice:
    expression: str


@dataclass(frozen=True)
class Memo:
    """Roll these tables now, and keep the results under the `target`'s name. With none, forget what is kept."""

    target: str
    tables: tuple[str, ...]


Part = str | Link | Dice | Memo


@dataclass
class FoundRow:
    """`shown` is the row's own words, where its parts have put rolls in their place."""

    parts: list[Part]
    span: Span | None = None
    weight: float = 1
    shown: str = ""


@dataclass
class Found:
    """`die` is as the file gives it, and `ids` are what links call it. An `inner` one is only for others to roll on."""

    name: str
    rows: list[FoundRow]
    die: str = ""
    ids: list[str] = field(default_factory=list)
    key: str = ""
    inner: bool = False
    notes: list[str] = field(default_factory=list)


def dice_or_text(expression: str) -> Part:
    try:
        parse(expression)
    except SoloError:
        return expression
    return Dice(" ".join(expression.split())) if "d" in expression.lower() else expression


def joined(cells: list[list[Part]], between: str = COLUMNS) -> list[Part]:
    """Without the cells that are empty, or hold only a dash."""
    full = [cell for cell in cells if any(not isinstance(part, str) or part.strip(" -–—") for part in cell)]
    return [part for index, cell in enumerate(full or cells[:1]) for part in ([between] * bool(index) + cell)]
