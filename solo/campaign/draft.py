"""One command in a campaign, from the state that it finds to the events that it adds."""

from collections.abc import Callable, Sequence
from typing import Any

from solo.campaign.campaign import Campaign, mentioned
from solo.campaign.events import Event, Name, name_of
from solo.campaign.lines import Data, Kind
from solo.campaign.state import State, difference, merge
from solo.dice.roller import Roller, ScriptedRoller
from solo.rules.game import Game, Hero, Moment, Pending, Report
from solo.story.deeds import tell_deeds
from solo.story.storyteller import Storyteller
from solo.tables.keyed import variants
from solo.tables.library import Library
from solo.tables.memory import Memory
from solo.tables.prose import HERO, Prose
from solo.tables.records import encode

# Gives a report's JSON object and its text, when told who the heroes were before it.
Describe = Callable[[Game, Report, Sequence[Hero]], tuple[Data, str]]


class Draft(Campaign):
    """Changes take effect on the state at once, and are stored with the next event, or else with the last.

    The dice follow from the campaign's seed and the count of commands of this kind, so undoing is no way to reroll.
    """

    def __init__(
        self,
        state: State,
        library: Library,
        kind: Kind,
        describe: Describe,
        *,
        faces: Sequence[int] | None = None,
        seed: str | None = None,
        game: Game | None = None,
    ) -> None:
        super().__init__(state, library, game)
        self.kind, self.describe = kind, describe
        count = state.moves if kind is Kind.MOVE else state.sides
        self.seed = f"{state.seed}/{kind} {count}" if seed is None else seed
        self.dice = Roller(self.seed) if faces is None else ScriptedRoller(faces, self.seed)
        self.memory = Memory(self.fact("used") or {}, state.moves + state.sides)
        self.teller = Storyteller(library, self.rules, self.dice, self.memory, prefix=f"{kind}-{count}")
        if self.is_on_adventure:
            self.teller.drawer.avoid = tuple(self.fact("adventure", "progress", "avoid") or ())
        self.roller = self.teller.roller
        self.events: list[Event] = []
        self.result: Data | None = None
        self._changes: Data = {}

    def put(self, *path: str, value: Any) -> None:
        """None removes it."""
        old, new = self.fact(*path), encode(value)
        if old == new:
            return
        patch = difference(old, new)
        for key in reversed(path):
            patch = {key: patch}
        if not _can_follow(self._changes, patch):
            self.log("change")
        merge(self.state.facts, patch)
        _follow(self._changes, patch)

    def next_number(self, of: str) -> int:
        self.put("counts", of, value=(number := (self.fact("counts", of) or 0) + 1))
        return number

    def next_id(self, prefix: str, of: str) -> str:
        """After a merge or a repair the count may be behind, so ids that are taken are stepped over."""
        while True:
            id = f"{prefix}-{self.next_number(of)}"
            if not (self.fact("world", id) or self.fact("party", id)):
                return id

    def log(self, kind: str, story: Prose = (), mechanics: str = "", **more: Any) -> None:
        given: dict[str, Name] = more.pop("names", {})
        known = {id: name_of(each) for id, each in self.teller.referents.items()} | given
        known |= {id: Name(name, self.fact("party", id, "pronouns") or "they") for id, name in self.hero_names.items()}
        ids = [*mentioned(story), more.get("speaker")]
        names = {id: known[id] for id in ids if id in known and id != HERO and not self.fact("world", id)}
        self.events.append(Event(kind, story, mechanics, names=names, changes=self._changes, **more))
        self._changes = {}

    def tale(self, key: str, /, **bindings: str | Prose) -> Prose:
        """One of the game master's connecting sentences. Its conditions see the setting, and an adventure's shape."""
        rows = variants(self.library.table("tales.all"), key)
        facts = frozenset([self.setting, *[self.fact("adventure", "story", "shape")] * self.is_on_adventure])
        return self.teller.fill(self.teller.drawer.fresh([row for row in rows if row.fits(facts)] or rows), **bindings)

    def acting(self, named: Sequence[str]) -> list[str]:
        """The ids of the heroes with these names, or else of the first."""
        return list(dict.fromkeys(map(self.hero_id, named))) or [self.hero_id()]

    def moment(self, acting: Sequence[str]) -> Moment:
        party = self.party
        return Moment(
            dice=self.dice,
            roller=self.roller.fork(f"rules {len(self.events)}"),
            heroes=tuple(party[id] for id in acting),
            party=tuple(party.values()),
            pending=self.pending,
            can_wait=True,
        )

    def change_heroes(self, heroes: Sequence[Hero], mechanics: str = "", story: Prose = ()) -> None:
        """New sheets, logged with what has changed on them."""
        shown = self.describe(self.game, Report("", {}, tuple(heroes)), list(self.party.values()))[1]
        self._store(heroes)
        self.log("sheet", story, "\n".join(filter(None, (mechanics, shown.strip()))))

    def report(self, report: Report, *, told: bool = True, ids: dict[str, str] | None = None) -> None:
        """What the rules did, and any choice that it opens. `ids` are those of opponents, by name."""
        view, shown = self.describe(self.game, report, list(self.party.values()))
        self.result = self.result or view
        self._store(report.heroes)
        if report.pending or self.kind is Kind.MOVE:
            self.wait_for(report.pending)
        named = (
            {name: id for id, name in self.entry_names.items()}
            | (ids or {})
            | {n: id for id, n in self.hero_names.items()}
        )
        story = tell_deeds(self.teller, report.deeds, named) if told else ()
        kept = {key: value for key, value in view.items() if key not in ("text", "options")}
        self.log("rules", story, shown.rstrip("\n"), data={"template": report.template, **kept})

    def wait_for(self, pending: Pending | None) -> None:
        self.put("pending", value=pending)

    def finish(self) -> list[Data]:
        """The events, as the journal stores them."""
        self.dice.finish()
        if self.memory.new:
            _follow(self._changes, {"used": self.memory.new})
            merge(self.state.facts, {"used": self.memory.new})
        if self._changes and self.events and _can_follow(self.events[-1].changes, self._changes):
            _follow(self.events[-1].changes, self._changes)
        elif self._changes:
            self.log("change")
        return [{key: value for key, value in encode(event).items() if value != {}} for event in self.events]

    def _store(self, heroes: Sequence[Hero]) -> None:
        ids = {name: id for id, name in self.hero_names.items()}
        for hero in heroes:
            self.put("party", ids[hero.name], value=hero)


def _can_follow(first: Data, second: Data) -> bool:
    """One patch cannot both remove an object and make another in its place."""
    return all(
        key not in first
        or not isinstance(value, dict)
        or (isinstance(first[key], dict) and _can_follow(first[key], value))
        for key, value in second.items()
    )


def _follow(first: Data, second: Data) -> None:
    """Make `first` do what both patches would."""
    for key, value in second.items():
        if isinstance(value, dict):
            _follow(first.setdefault(key, {}), value)
        else:
            first[key] = value
