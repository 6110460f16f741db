"""Names that cannot be mistaken for each other at the table."""

from collections.abc import Sequence

from solo.story.setting import is_pointed, needed, pointed_words
from solo.tables.drawing import Drawer
from solo.tables.english import HE, SHE, Pronouns
from solo.tables.library import Library
from solo.tables.table import Row

TRIES = 5
PRONOUN_TAGS = ("she", "he", "any")
HONORIFICS = frozenset(
    "a an the my your our old young big little mr mrs ms mx miss dr doctor sir dame lady lord captain aunt auntie "
    "uncle granny grandma grandpa mother father sister brother master mistress madam king queen "
    "prince princess saint".split()
)


def short_name(name: str) -> str:
    """What someone is called once they have been introduced: `Odile Brannock` is Odile, `Old Tom` stays Old Tom."""
    first = name.split()[0]
    return name if first.casefold() in HONORIFICS or first.endswith((".", ",")) else first


def traditions(library: Library) -> list[str]:
    tags = (tag for row in library.table("names.given").rows for tag in row.tags)
    return [tag for tag in dict.fromkeys(tags) if tag not in PRONOUN_TAGS]


def pronouns_of(library: Library, name: str) -> Pronouns | None:
    """Those that go with the given name, if the tables have it and it is not for anyone."""
    given = short_name(name).casefold()
    tags = {tag for row in library.table("names.given").rows if row.text.casefold() == given for tag in row.tags}
    return next((pronouns for pronouns in (SHE, HE) if pronouns.they in tags), None)


def draw_name(drawer: Drawer, pronouns: Pronouns | None, others: Sequence[str], tradition: str | None = None) -> str:
    """A given and a family name of one tradition, neither of which begins or ends like its fellows in `others`."""
    if is_pointed(drawer.library, "names"):
        needed(drawer, "names")
        tried = [pointed_words(drawer, "names") for _ in range(TRIES)]
        return next((name for name in tried if name and name not in others), tried[0] or "Nobody")
    taken = [name.casefold().split() for name in others]

    def suits(row: Row) -> bool:
        return pronouns is None or pronouns.they in row.tags or not {"she", "he"} & set(row.tags)

    pool: Sequence[Row] = [row for row in drawer.library.table("names.given").rows if tradition in (None, *row.tags)]
    given = drawer.fresh(_unlike([row for row in pool if suits(row)] or pool, [words[0] for words in taken]))
    kin = set(given.tags).difference(PRONOUN_TAGS)
    pool = _unlike(drawer.library.table("names.family").rows, [*(words[-1] for words in taken), given.text.casefold()])
    pool = [row for row in pool if kin & set(row.tags)] or pool
    family = drawer.fresh([row for row in pool if not drawer.has_given(f"{given.text} {row.text}")] or pool)
    return drawer.give(f"{given.text} {family.text}")


def _unlike(rows: Sequence[Row], words: Sequence[str]) -> Sequence[Row]:
    """The rows least like the words. A small table of the user's may have none that differ at both ends."""
    starts, ends = {word[:1] for word in words}, {word[-3:] for word in words}
    unused = [row for row in rows if row.text.casefold() not in words]
    apart = [row for row in unused if row.text[:1].casefold() not in starts and row.text[-3:].casefold() not in ends]
    return apart or unused or rows
