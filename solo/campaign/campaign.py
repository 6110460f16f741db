"""A campaign as it stands: its facts, read as records."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar
from unicodedata import combining, normalize

from solo.campaign.events import Entry, Event, Name, Sort
from solo.campaign.state import State
from solo.errors import SoloError, suggest
from solo.rules.game import Game, Hero, Pending
from solo.rules.ruleset import ruleset
from solo.story.storyteller import Setting
from solo.tables.keyed import worded
from solo.tables.library import Library
from solo.tables.prose import HERO, YOU, Mention, Prose, Referent, tell
from solo.tables.records import decode

T = TypeVar("T")
SOMEONE = Referent("someone", "someone")


@dataclass(frozen=True)
class Settings:
    """`surprises` and `events` are percentages: of proposed scenes, and of the oracle's answers."""

    surprises: int = 30
    events: int = 15
    dice: str = "rolled"
    plain: bool = False
    spoilers: bool = False


@dataclass(frozen=True)
class Benefit:
    """What a clue can be spent on in this scene."""

    key: str
    text: str


class Campaign:
    def __init__(self, state: State, library: Library, game: Game | None = None) -> None:
        self.state, self.library = state, library
        self.rules = ruleset(state.rules, library)
        self._game = game

    @cached_property
    def game(self) -> Game:
        return self._game or self.rules.game()

    def fact(self, *path: str) -> Any:
        """None if it is not there."""
        value: Any = self.state.facts
        for key in path:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def record(self, kind: type[T], *path: str) -> T | None:
        try:
            return None if (data := self.fact(*path)) is None else decode(kind, data)
        except SoloError as error:
            mend = "If the journal was edited or merged, undo to before that, or restore it from a copy."
            raise SoloError(f"The journal's record of {'/'.join(path)} is not whole: {error.what}", mend) from None

    def _whole(self, key: str) -> dict[str, Any]:
        """A repair can leave later changes to something whose first line is lost."""
        return {
            id: data
            for id, data in (self.fact(key) or {}).items()
            if isinstance(data, dict) and "name" in data and (key == "party" or "sort" in data)
        }

    @property
    def settings(self) -> Settings:
        return self.record(Settings, "settings") or Settings()

    @property
    def setting(self) -> Setting:
        return Setting(self.fact("setting") or Setting.TOWN)

    @property
    def markers(self) -> int:
        return int(self.fact("markers") or 0)

    @property
    def sessions(self) -> int:
        return int(self.fact("counts", "sessions") or 0)

    @property
    def pending(self) -> Pending | None:
        return self.record(Pending, "pending") if self.fact("pending", "command") else None

    @property
    def progress(self) -> dict[str, Any]:
        """Through the adventure. Empty if there is none, or if a repair could not save the line that began it."""
        return (self.fact("adventure", "story") and self.fact("adventure", "progress")) or {}

    @property
    def is_on_adventure(self) -> bool:
        return bool(self.progress) and not (self.progress.get("paused") or self.progress.get("ending"))

    @property
    def benefit(self) -> Benefit | None:
        return self.record(Benefit, "benefit")

    @property
    def party(self) -> dict[str, Hero]:
        return {id: self.game.stored_hero(data) for id, data in self._whole("party").items()}

    @property
    def hero_names(self) -> dict[str, str]:
        return {id: data["name"] for id, data in self._whole("party").items()}

    def hero_id(self, name: str | None = None) -> str:
        """The first hero acts unless another is named."""
        if not (names := self.hero_names):
            raise SoloError("This campaign has no hero.", "Add one with `solo hero add`.")
        return next(iter(names)) if name is None else called(name, names, "hero")

    def living(self, *sorts: Sort) -> dict[str, str]:
        """The names, by id, of the entries that are still in the story."""
        return {
            id: data["name"]
            for id, data in self._whole("world").items()
            if not data.get("retired") and (not sorts or data["sort"] in sorts)
        }

    def entries(self, *sorts: Sort) -> dict[str, Entry]:
        return {id: self.entry(id) for id in self.living(*sorts)}

    def entry(self, id: str) -> Entry:
        entry = self.record(Entry, "world", id)
        assert entry
        return entry

    @property
    def entry_names(self) -> dict[str, str]:
        return {id: data["name"] for id, data in self._whole("world").items()}

    def referent(self, id: str, names: Mapping[str, Name] | None = None) -> Referent:
        """A lone hero is "you". What is in the world is called by its present name."""
        if id == HERO or (self.fact("party", id) and len(self.hero_names) == 1):
            return YOU
        if name := self.fact("party", id, "name"):
            return Name(name, self.fact("party", id, "pronouns") or "they").referent
        if self.fact("world", id, "sort"):
            return self.entry(id).referent
        return names[id].referent if names and id in names else SOMEONE

    def told(self, prose: Prose, names: Mapping[str, Name] | None = None, *, as_phrase: bool = False) -> str:
        return tell(prose, {id: self.referent(id, names) for id in mentioned(prose)}, opens_sentence=not as_phrase)

    def recent(self) -> list[Event]:
        return [decode(Event, event) for event in self.state.recent]

    def say(self, key: str, /, **words: object) -> str:
        """A line of `play.lines`: the label of a move, or the mechanics of an event."""
        return worded(self.library.table("play.lines"), key, words)


def mentioned(prose: Prose) -> list[str]:
    return list(dict.fromkeys(span.who for span in prose if isinstance(span, Mention)))


def called(word: str, names: Mapping[str, str], noun: str) -> str:
    """The id of the one with this name, or with this as a part of its name."""
    wanted = word.casefold().strip()
    tests = (
        lambda name: name == wanted,
        lambda name: name.removeprefix("the ") == wanted.removeprefix("the "),
        lambda name: f" {wanted} " in f" {name} ",
        lambda name: bool(wanted) and wanted in name,
        lambda name: bool(_unaccented(wanted)) and _unaccented(wanted) in _unaccented(name),
    )
    for test in tests:
        if found := [id for id, name in names.items() if test(name.casefold())]:
            if found[1:]:
                raise SoloError(
                    f"'{word}' could be more than one {noun}.", f"Use one of: {_some(names[id] for id in found)}."
                )
            return found[0]
    spellings = [part for name in names.values() for part in (name, *name.split())]
    raise SoloError(
        f"No {noun} is called '{word}'.",
        suggest(word, spellings, f"There {'are: ' + _some(names.values()) if names else 'is none yet'}."),
    )


def _unaccented(text: str) -> str:
    return "".join(letter for letter in normalize("NFKD", text.replace("’", "'")) if not combining(letter))


def _some(names: Iterable[str], most: int = 12) -> str:
    each = list(names)
    return ", ".join(each[:most]) + " and more" * (len(each) > most)
