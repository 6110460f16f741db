"""Tables as a reader finds them, before they have keys and their links lead anywhere."""

from dataclasses import dataclass, field

from solo.dice.notation import parse
from solo.errors import SoloError

Span = tuple[int | None, int | None]
# Between the columns of a row.
COLUMNS = " · "
BLANK = " -–—"


@dataclass(frozen=True)
class Link:
    """A roll on the table that goes by `target`, perhaps in the file `file`. If there is none, `label` is the text.

    It is followed by `inflections`, each with its bar. One that is `optional` may well lead to no table, and one that
    `travels` has an id that any JSON file nearby may hold.
    """

    target: str
    label: str
    file: str = ""
    inflections: str = ""
    optional: bool = False
    travels: bool = False


@dataclass(frozen=True)
class Dice:
    expression: str


@dataclass(frozen=True)
class Memo:
    """Roll these tables now, and keep the results under the `target`'s name. With none, forget what is kept."""

    target: str
    tables: tuple[str, ...]


Part = str | Link | Dice | Memo


@dataclass(slots=True)
class FoundRow:
    """`shown` is the row's own words, where its parts have put rolls in their place."""

    parts: list[Part]
    span: Span | None = None
    weight: float = 1
    shown: str = ""


@dataclass(eq=False)
class Found:
    """`die` is as the file gives it, and `prose` stands near and may name one. `ids` are what links call it.

    An `inner` one is only for others to roll on, and is dropped if none does.
    """

    name: str
    rows: list[FoundRow]
    die: str = ""
    ids: list[str] = field(default_factory=list)
    key: str = ""
    prose: str = ""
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
    full = [cell for cell in cells if any(not isinstance(part, str) or part.strip(BLANK) for part in cell)]
    return [part for index, cell in enumerate(full or cells[:1]) for part in ([between] * bool(index) + cell)]


def own_words(parts: list[Part]) -> str:
    """What the row says before anything in it is rolled, if that is not plain from its slots."""
    if not any(isinstance(part, Link) for part in parts):
        return ""
    words = (
        part.label if isinstance(part, Link) else part.expression if isinstance(part, Dice) else part for part in parts
    )
    return "".join(word for word in words if isinstance(word, str))


def quoted(text: str) -> str:
    """Enough of a text for a message."""
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"
