import pytest
import tomlkit

from solo.dice.roller import ScriptedRoller
from solo.rules.game import Opponent
from solo.rules.nine_powers.book import Book
from solo.rules.nine_powers.contest import sides
from solo.rules.nine_powers.contest.moves import read_move
from solo.rules.nine_powers.contest.rounds import play
from solo.rules.nine_powers.legality import read_sheet
from solo.rules.vocabulary import SKILLS, Contest, skill_named
from solo.story.opponents import split_opponent
from solo.tables.library import Library

BOOK = Book(Library())


def sheet_data(name="Ada", skills=None, talents=None, **parts):
    """Skills are 2 unless they are given, which makes stamina, composure and wealth 3."""
    rated = dict.fromkeys(SKILLS, 2) | {skill_named(word).full_name: n for word, n in (skills or {}).items()}
    advances = {"skills": sum(rated.values()) - 30, "talents": sum((talents or {}).values())}
    return {"name": name, **parts, "skills": rated, "talents": talents or {}, "advances": advances}


def opponent(text):
    """Skills are 1, and the meters 3, unless the text says otherwise."""
    if isinstance(text, Opponent):
        return [text]
    count, name, details = split_opponent(text)
    plain = ("novice", *(f"{skill} 1" for skill in SKILLS), "stamina 3", "composure 3", "wealth 3")
    return [Opponent(name=name, kind=name, details=(*plain, *details))] * count


class Bout:
    """A contest in which the test declares everyone's moves and throws every die."""

    def __init__(self, *foes, kind="physical", allies=(), first=None, ambush=False, **hero):
        self.sheet = read_sheet(BOOK, sheet_data(**hero))
        others = tuple([each for text in side for each in opponent(text)] for side in (allies, foes))
        self.struggle = sides.begin(BOOK, Contest(kind), [self.sheet], others, first=first, ambush=ambush)

    def __getitem__(self, name):
        return self.struggle.named(name)

    def round(self, ada="wait", *, dice="", **moves):
        """Whoever is given no move waits. Every face must be used, in the order in which the dice are thrown."""
        said = {"Ada": ada} | {name.replace("_", " "): move for name, move in moves.items()}
        for who in self.struggle.standing(0) + self.struggle.standing(1):
            who.declared = read_move(BOOK, self.struggle, who, said.get(who.name, "wait"))
        roller = ScriptedRoller([int(face) for face in dice.replace("|", " ").split()])
        self.struggle, [played, *_] = play(BOOK, self.struggle, roller, roller)
        roller.finish()
        self.order = [turn.who for turn in played.turns if turn.action and turn.action != "wait"]
        self.pools = {turn.who: turn.pool for turn in played.turns if turn.pool}
        self.notes = [note for turn in played.turns for note in turn.notes]
        return self

    def noted(self, kind):
        return [note for note in self.notes if note.kind == kind]

    def left(self, name, meter=None):
        """The buffer and the meter together."""
        return self[name].defence(meter or self.struggle.meter)

    def states(self, name):
        return [condition.state for condition in self[name].conditions]

    def rounds_under(self, name, state):
        """How many further rounds begin with it, while everyone waits."""
        count = 0
        while state in self.states(name):
            count += 1
            self.round()
        return count

    def sheet_after(self):
        return sides.sheet_after(BOOK, self.struggle, self.sheet, ScriptedRoller([]))


@pytest.fixture(scope="session")
def book():
    return BOOK


@pytest.fixture(scope="session")
def bout():
    return Bout


@pytest.fixture
def hero(write):
    """Writes a sheet, and gives the option that names it."""

    def hero(name="Ada", **parts):
        return f"--hero={write(f'{name}.toml', tomlkit.dumps(sheet_data(name, **parts)))}"

    return hero


@pytest.fixture(scope="session")
def run(solo):
    """A command's JSON. `after` is added: what each changed part of a sheet has become."""

    def run(line, *more):
        result = solo.one(*line.split(), *more)
        return result | {"after": {change["what"]: change["after"] for change in result.get("changes", ())}}

    return run
