"""`contest` and `act`: declaring moves, playing rounds and waiting between them, whatever the rules of a round are."""

import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.rules.commands import Actors, choice, command, flag, number, opponents, text, words
from solo.rules.common.forecast import Outcome, forecast
from solo.rules.game import Deed, Hero, Moment, Opponent, Option, Pending, Report
from solo.rules.vocabulary import Contest, Skill
from solo.tables.keyed import worded
from solo.tables.library import Library
from solo.tables.records import decode, encode

AUTO = "auto"
MOST_CONTENDERS = 100
EDGES = {"heroes": 1, "foes": -1}
S = TypeVar("S")


@dataclass(frozen=True)
class Beat:
    """One line of a round, in the game's words, and what to tell of it as story."""

    text: str
    deed: Deed | None = None


class Fighting(Protocol[S]):
    """A rulebook's contests. Their state is a frozen dataclass of the kind `state`, which the journal can store."""

    state: type[S]
    library: Library

    def begin(
        self,
        kind: Contest,
        heroes: Sequence[Hero],
        allies: Sequence[Opponent],
        foes: Sequence[Opponent],
        skills: Sequence[Skill],
        edge: int,
        roller: Roller,
    ) -> S:
        """Everyone's name is their own by now."""

    def heroes_standing(self, state: S) -> list[str]: ...

    def moves(self, state: S, hero: str) -> list[Option]:
        """The most sensible first. Each command is only the words of the move."""

    def check_move(self, state: S, hero: str, move: str) -> None:
        """Refuse a move that cannot be made."""

    def play_round(self, state: S, moves: Mapping[str, str], dice: Roller, roller: Roller) -> tuple[S, list[Beat]]:
        """Whoever has no move chooses one. `dice` are for those who have. Every contest must come to an end."""

    def outcome(self, state: S) -> Outcome | None: ...

    def standing(self, state: S) -> list[str]:
        """A line for each who is still in it."""

    def with_heroes(self, state: S, party: Sequence[Hero]) -> S:
        """With the heroes as their sheets now stand, since those can be corrected between rounds."""

    def sheets(self, state: S, party: Sequence[Hero]) -> tuple[Hero, ...]:
        """Of those of the party who took part, as the contest has left them so far."""


class Fights(Protocol):
    @property
    def fighting(self) -> Fighting[Any]: ...


@command(
    words("kind", Contest, required=False),
    opponents("foe", "An opponent, like '2 bandits, expert', a creature, or a sheet. Repeatable."),
    opponents("ally", "Someone on the heroes' side, given in the same way. Repeatable."),
    choice("first", EDGES, "The side that began it."),
    text("move", "The next hero's move, as for `solo act`. Repeatable.", repeats=True),
    flag("auto", "Resolve it at once, choosing for the heroes too."),
    number("trials", 1, 10**6, "With --odds: how many contests to play (2,000).", 2000),
    actors=Actors.PARTY,
    rolls=True,
    odds=True,
)
def contest(
    game: Fights,
    moment: Moment,
    kind: str | None,
    foe: Sequence[Opponent],
    ally: Sequence[Opponent],
    first: str | None,
    move: Sequence[str],
    auto: bool,
    trials: int,
    show_odds: bool,
) -> Report:
    """Play a fight, or an argument.

    KIND is physical (the default), social or crafting. --odds plays it many times, to say how likely a win is.

    Examples:
      solo contest --hero ada.toml --foe "2 bandits, novice" --auto
      solo contest --hero ada.toml --foe "button snipe" --odds --trials 200
    """
    wanted, fighting, edge = kind_named(kind, foe, [*moment.heroes, *ally]), game.fighting, EDGES.get(first or "", 0)
    others = named_apart([*ally, *foe], moment.heroes)

    def begun() -> Any:
        return fighting.begin(wanted, moment.heroes, others[: len(ally)], others[len(ally) :], (), edge, moment.roller)

    if show_odds:
        return forecast(_trial(fighting, begun(), moment.roller) for _ in moment.watch(range(trials)))
    return _played(fighting, moment, _Bout(begun(), 0, {}), [*move, *[AUTO] * (auto or not moment.heroes)])


def kind_named(kind: str | None, foes: Sequence[object], ours: Sequence[object]) -> Contest:
    if (wanted := (kind or Contest.PHYSICAL).casefold()) not in list(Contest):
        raise SoloError(
            f"There is no '{kind}' contest.", f"Use one of: {', '.join(Contest)}. Opponents go after --foe."
        )
    if not foes or not ours:
        raise SoloError(
            "A contest needs two sides.", "Give a --hero or an --ally, and a --foe such as 'bandit, expert'."
        )
    if len(foes) + len(ours) > MOST_CONTENDERS:
        raise SoloError(f"A contest holds at most {MOST_CONTENDERS}.", "Let one strong foe stand for a crowd.")
    return Contest(wanted)


def named_apart(others: Sequence[Opponent], heroes: Sequence[Hero]) -> list[Opponent]:
    """Those who share a name get a number each."""
    counts = Counter(name.casefold() for name in (*(each.name for each in others), *(each.name for each in heroes)))
    taken, apart = set(counts), []
    for each in others:
        numbered = (f"{each.name} {number}" for number in range(1, 2 * MOST_CONTENDERS + 1))
        name = (
            each.name if counts[each.name.casefold()] == 1 else next(n for n in numbered if n.casefold() not in taken)
        )
        taken.add(name.casefold())
        apart.append(replace(each, name=name))
    return apart


def in_a_story(
    fighting: Fighting[Any], moment: Moment, kind: Contest, foes: Sequence[Opponent], skills: Sequence[Skill], edge: int
) -> Report:
    state = fighting.begin(kind, moment.heroes, (), named_apart(foes, moment.heroes), skills, edge, moment.roller)
    return _played(fighting, moment, _Bout(state, 0, {}), [])


@command(words("move"), actors=Actors.PARTY, rolls=True)
def act(game: Fights, moment: Moment, move: str) -> Report:
    """Declare a hero's move in the contest that is going on.

    The menu gives the words of each move. `auto` plays out the rest.

    Example, in a campaign:
      act auto
    """
    fighting, kept = game.fighting, moment.pending.state if moment.pending and moment.pending.command == "act" else None
    if kept is None:
        raise SoloError(
            "No contest is going on.", "Begin one with `solo contest`. Outside a campaign, give it each --move."
        )
    state = fighting.with_heroes(decode(fighting.state, kept["state"]), moment.party)
    return _played(fighting, moment, _Bout(state, kept["round"], kept.get("declared", {})), [move])


@dataclass(frozen=True)
class _Bout:
    state: Any
    round: int
    declared: dict[str, str]


def _trial(fighting: Fighting[S], state: S, roller: Roller) -> tuple[Outcome, int]:
    rounds = 0
    while not (outcome := fighting.outcome(state)):
        state, rounds = fighting.play_round(state, {}, roller, roller)[0], rounds + 1
    return outcome, rounds


def _played(fighting: Fighting[Any], moment: Moment, bout: _Bout, moves: Sequence[str]) -> Report:
    """A round is played as soon as every hero has declared. With no hero left standing, so are the rest."""
    state, number, declared = bout.state, bout.round, dict(bout.declared)
    rounds: list[tuple[int, list[Beat]]] = []

    def waiting() -> list[str]:
        return [name for name in fighting.heroes_standing(state) if name not in declared]

    for said in moves if fighting.heroes_standing(state) else [AUTO]:
        if said.casefold() != AUTO and not fighting.outcome(state):
            who = next((name for name in waiting() if any(hero.name == name for hero in moment.heroes)), None)
            if who is None:
                raise SoloError("That hero has no move to declare.", f"It is for {waiting()[0]} to act.")
            fighting.check_move(state, who, said)
            declared[who] = said
        while not fighting.outcome(state) and (said.casefold() == AUTO or not waiting()):
            state, beats = fighting.play_round(state, declared, moment.dice, moment.roller)
            number, declared = number + 1, {}
            rounds.append((number, beats))
    outcome, heroes = fighting.outcome(state), fighting.sheets(state, moment.party)
    shown = tuple({"number": count, "lines": tuple(beat.text for beat in beats)} for count, beats in rounds)
    result = {"outcome": outcome, "rounds": shown, "standing": () if outcome else tuple(fighting.standing(state))}
    deeds = tuple(beat.deed for _, beats in rounds for beat in beats if beat.deed)
    if outcome:
        return Report("common/contest", result, heroes, deeds, success=outcome is Outcome.WON)
    wording, who = fighting.library.table("rules.offers"), waiting()[0]
    offered = [*fighting.moves(state, who), Option(worded(wording, AUTO, {}), AUTO)]
    options = tuple(Option(each.label, shlex.join(["act", *each.command.split()])) for each in offered)
    question = worded(wording, "move", {"number": number + 1, "person": who})
    return Report(
        "common/contest",
        result,
        heroes,
        deeds,
        Pending("act", question, options, encode(_Bout(state, number, declared))),
    )


FIGHTS = (contest, act)
