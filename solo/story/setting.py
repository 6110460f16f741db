"""A pack's `setting.toml`, which points the generators at other tables and can switch the built-in town off."""

from collections.abc import Iterator

from solo.errors import SoloError, suggest
from solo.frozen import frozen
from solo.tables.drawing import Drawer
from solo.tables.english import article
from solo.tables.library import Library
from solo.tables.prose import HERO, YOU, Prose, tell
from solo.tables.reading import SETTING
from solo.tables.table import Row

TABLE = f"{SETTING}.generators"
# The generators whose whole result can be pointed elsewhere, by their keys. The other keys are parts of results.
WHOLE = {
    "place": "places",
    "creature": "creatures",
    "item": "items",
    "loot": "loot",
    "job": "jobs",
    "scene": "scenes",
    "journey": "journeys",
    "nudge": "nudges",
}
KEYS = ("town", "names", "people", "looks", "wants", "secrets", "complications", "muse", *WHOLE.values())


@frozen
class Pointed:
    """All that there is to a result from somebody else's table."""

    text: Prose


def _pointers(library: Library) -> dict[str, Row]:
    table = library.find(TABLE)
    for stray in (each for each in library.file(SETTING).values() if not table and each.origin.path.suffix == ".toml"):
        raise SoloError("It has no table [generators].", "Put its lines under that head.", stray.origin.where())
    rows = {str(row.fields.get("key")): row for row in table.rows} if table else {}
    for key, row in rows.items():
        if key not in KEYS:
            raise SoloError(f"No generator goes by '{key}'.", suggest(key, KEYS), row.origin.where(None, key))
        if key == "town" and row.text.casefold() not in ("true", "false"):
            raise SoloError("`town` is neither true nor false.", "Write town = false.", row.origin.where(None, key))
        if key != "town" and "{" not in row.text:
            mend = f'Put the table in braces, as in {key} = "{{{row.text[:40] or "my-file.my-table"}}}".'
            raise SoloError(
                f"`{key}` names no table, and would always say the same.", mend, row.origin.where(None, key)
            )
    return rows


def is_town_off(library: Library) -> bool:
    return "town" in (rows := _pointers(library)) and rows["town"].text.casefold() == "false"


def is_pointed(library: Library, key: str) -> bool:
    """Whether the built-in tables are not to be used for this."""
    return key in _pointers(library) or is_town_off(library)


def can_give(library: Library, key: str) -> bool:
    """Whether there are tables for this: the town's, or a pack's."""
    return key in _pointers(library) or not is_town_off(library)


def pointed(drawer: Drawer, key: str) -> Prose:
    """Nothing, if the pack has no line for it."""
    row = _pointers(drawer.library).get(key)
    return drawer.fill(row, {}) if row else ()


def pointed_words(drawer: Drawer, key: str) -> str:
    return " ".join(tell(pointed(drawer, key), {HERO: YOU}).split())


def pointed_someone(drawer: Drawer) -> str:
    """What someone is, to follow the word "is"."""
    words = pointed_words(drawer, "people")
    return words if not words or words.split()[0].casefold() in ("a", "an", "the") else f"{article(words)} {words}"


def needed(drawer: Drawer, key: str) -> Prose:
    if key not in _pointers(drawer.library):
        raise needs_the_town(
            f"nothing is given for {key}", f'Add a line like {key} = "{{my-file.my-table}}" to setting.toml.'
        )
    return pointed(drawer, key)


def needs_the_town(what: str, mend: str) -> SoloError:
    return SoloError(f"The built-in town is switched off, and {what}.", mend)


def whole_result(drawer: Drawer, generator: str) -> Pointed:
    """With no table of scenes, one is put together from a place, a person and the muse."""
    if generator == "scene" and "scenes" not in _pointers(drawer.library):
        parts = [needed(drawer, "places"), *filter(None, (pointed(drawer, key) for key in ("people", "muse")))]
        return Pointed(tuple(span for index, part in enumerate(parts) for span in (*[" · "] * bool(index), *part)))
    return Pointed(needed(drawer, WHOLE[generator]))


def setting_faults(drawer: Drawer) -> Iterator[SoloError]:
    try:
        for key in _pointers(drawer.library):
            pointed(drawer, key)
    except SoloError as error:
        yield error
