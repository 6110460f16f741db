"""`contest` and `act`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from solo.errors import SoloError
from solo.rules.commands import Actors, choice, command, flag, number, opponents, text, words
from solo.rules.common.fights import AUTO, kind_named
from solo.rules.common.forecast import Outcome, forecast
from solo.rules.game import Deed, Moment, Opponent, Pending, Report
from solo.rules.nine_powers.book import Book
from solo.rules.nine_powers.checks import Spend, spent
from solo.rules.nine_powers.contest import sides
from solo.rules.nine_powers.contest.attacks import ARMED, RANGED
from solo.rules.nine_powers.contest.model import FOES, HEROES, UNROLLED, Action, Out, Round, Struggle, Turn
from solo.rules.nine_powers.contest.moves import offered, read_move
from solo.rules.nine_powers.contest.rounds import play
from solo.rules.nine_powers.contest.simulation import simulate
from solo.rules.nine_powers.ratings import BUFFERS
from solo.rules.nine_powers.sheet import Sheet, as_sheet
from solo.rules.vocabulary import Contest, Skill, skill_named
from solo.tables.records import decode, encode

SIDES = {"heroes": HEROES, "foes": FOES}


@command(
    words("kind", Contest, required=False),
    opponents("foe", "An opponent, like '2 bandits, expert, armor 1', a creature, or a sheet. Repeatable."),
    opponents("ally", "Someone on the heroes' side, given in the same way. Repeatable."),
    text("skill", "A further skill that the heroes can attack with. Repeatable.", repeats=True),
    choice("first", SIDES, "The side that began it, and acts first in round 1."),
    flag("ambush", "With --first: the other side is taken unawares."),
    text("move", "The next hero's move, as for `solo act`. Repeatable.", repeats=True),
    flag("auto", "Resolve it at once, choosing for the heroes too."),
    flag("save-heroism", "Spend none on avoiding monsters' abilities."),
    number("trials", 1, 10**6, "With --odds: how many contests to play (2,000).", 2000),
    actors=Actors.PARTY,
    rolls=True,
    odds=True,
)
def contest(
    book: Book,
    moment: Moment,
    kind: str | None,
    foe: Sequence[Opponent],
    ally: Sequence[Opponent] = (),
    skill: Sequence[str] = (),
    first: str | None = None,
    ambush: bool = False,
    move: Sequence[str] = (),
    auto: bool = False,
    save_heroism: bool = False,
    trials: int = 0,
    show_odds: bool = False,
) -> Report:
    """Play a fight, an argument or a crafting match.

    KIND is physical (the default), social or crafting. --odds plays it many times, to say how likely a win is.

    Examples:
      solo contest --hero ada.toml --foe "2 bandits, novice" --auto
      solo contest social --hero ada.toml --foe "gate guard" --move "bargain tough"
      solo contest --ally "Odile, expert" --foe "button snipe" --odds --trials 200
    """
    wanted = kind_named(kind, foe, [*moment.heroes, *ally])
    if ambush and not first:
        raise SoloError("An ambush needs a side that lays it.", "Add --first heroes or --first foes.")
    if move and (show_odds or not moment.heroes):
        raise SoloError("--move is for a hero in a contest that is played.", "Give a --hero, and leave out --odds.")
    party, skills = [as_sheet(hero) for hero in moment.heroes], [skill_named(word) for word in skill]
    struggle = sides.begin(book, wanted, party, (ally, foe), skills, SIDES.get(first or ""), ambush=ambush)
    struggle.spends_heroism = not save_heroism
    if show_odds:
        return forecast(simulate(book, struggle, moment.roller, moment.watch(range(trials))))
    return _played(book, moment, struggle, party, [*move, *[AUTO] * (auto or not party)])


@command(words("move", (*Action, *Skill, AUTO)), actors=Actors.PARTY, rolls=True)
def act(book: Book, moment: Moment, move: str) -> Report:
    """Declare a hero's move in the contest that is going on.

    A MOVE is a skill or an action, a difficulty, and `at` whom. The actions are attack, provoke, dodge, protect,
    wrestle, study, position, escape, hide, recall, awe, feat, hunch, cast, wait and yield. `auto` plays out the rest.

    Examples, in a campaign:
      act melee tough at bandit 2
      act wrestle tire easy
      act cast 3 touch / charm / medium at the guard
    """
    if not moment.pending or moment.pending.command != "act":
        raise SoloError(
            "No contest is going on.", "Begin one with `solo contest`. Outside a campaign, give it each --move."
        )
    struggle = decode(Struggle, moment.pending.state)
    party = [
        as_sheet(hero) for hero in moment.party if any(c.is_hero and c.name == hero.name for c in struggle.contenders)
    ]
    return _played(book, moment, sides.refreshed(book, struggle, party), party, [move])


def in_a_story(
    book: Book, moment: Moment, kind: Contest, foes: Sequence[Opponent], skills: Sequence[Skill], edge: int
) -> Report:
    """House rule: the side that is ahead acts first, and each point of its edge comes off the other's buffer."""
    party, first = [as_sheet(hero) for hero in moment.heroes], None if not edge else HEROES if edge > 0 else FOES
    struggle = sides.begin(book, kind, party, ((), foes), skills, first)
    for each in struggle.standing(FOES if edge > 0 else HEROES):
        each.meters[BUFFERS[struggle.meter]] = max(0, each.meters[BUFFERS[struggle.meter]] - abs(edge))
    return _played(
        book, moment, struggle, [sides.sheet_after(book, struggle, sheet, moment.roller) for sheet in party], []
    )


def _played(book: Book, moment: Moment, struggle: Struggle, party: list[Sheet], moves: Sequence[str]) -> Report:
    """A round is played as soon as every hero has declared. Moves left over at the end are not needed."""
    rounds: list[Round] = []
    for said in moves:
        if struggle.outcome:
            break
        is_auto = said.casefold() == AUTO
        if not is_auto:
            struggle, party = _declared(book, moment, struggle, party, said)
        if is_auto or not struggle.undeclared:
            struggle, played = play(book, struggle, moment.dice, moment.roller, to_the_end=is_auto)
            party = [sides.sheet_after(book, struggle, sheet, moment.roller) for sheet in party]
            rounds += played
    result = {
        "kind": struggle.kind,
        "outcome": struggle.outcome,
        "rounds": tuple(rounds),
        "contenders": _standing(struggle),
    }
    deeds = tuple(deed for each in rounds for deed in _deeds(struggle.kind, each))
    if struggle.outcome:
        return Report("contest", result, tuple(party), deeds, success=struggle.outcome is Outcome.WON)
    who = struggle.undeclared[0]
    question = book.say("move", points=struggle.round + 1, person=who.name)
    prepared = any(sheet.prepared for sheet in party if sheet.name == who.name)
    pending = Pending("act", question, tuple(offered(book, struggle, who, prepared=prepared)), encode(struggle))
    return Report("contest", result, tuple(party), deeds, pending)


def _declared(
    book: Book, moment: Moment, struggle: Struggle, party: list[Sheet], said: str
) -> tuple[Struggle, list[Sheet]]:
    acting = [hero.name for hero in moment.heroes]
    who = next((each for each in struggle.undeclared if each.name in acting), None)
    if who is None:
        raise SoloError(f"{acting[0]} has no move to declare.", f"It is for {struggle.undeclared[0].name} to act.")
    move, sheet = read_move(book, struggle, who, said), next(each for each in party if each.name == who.name)
    if move.spend:
        sheet = spent(book, sheet, move.spend)
    elif sheet.prepared and move.action not in UNROLLED:
        sheet, move = replace(sheet, prepared=False), replace(move, spend=Spend.FLASHBACK)
    who.declared = move
    party = [sheet if each.name == sheet.name else each for each in party]
    return sides.refreshed(book, struggle, party), party


def _standing(struggle: Struggle) -> tuple[dict[str, Any], ...]:
    shown = (BUFFERS[struggle.meter], struggle.meter)
    return tuple(
        {
            "name": each.name,
            "side": "heroes" if each.side == HEROES else "foes",
            "meters": {name: each.meters[name] for name in (*shown, *["heroism"] * each.is_hero)},
            "armor": {Contest.PHYSICAL: each.armor, Contest.SOCIAL: each.social_armor}.get(struggle.kind, 0),
            "states": tuple(dict.fromkeys(condition.state for condition in each.conditions)),
            "out": each.out,
        }
        for each in struggle.contenders
    )


def _deeds(kind: Contest, played: Round) -> list[Deed]:
    """Whoever is beaten falls at the end of the round, since they may have acted in the same instant."""
    notes = [note for turn in played.turns for note in turn.notes]
    beaten = [Deed(f"beaten-{kind}", True, note.who, in_contest=True) for note in notes if note.kind == Out.BEATEN]
    return [*filter(None, (_deed(kind, turn) for turn in played.turns)), *beaten]


def _deed(kind: Contest, turn: Turn) -> Deed | None:
    kinds = [note.kind for note in turn.notes]
    if turn.action in (None, Action.WAIT) or "stopped" in kinds:
        return None
    key, success = str(turn.action), turn.success and (turn.action is not Action.ESCAPE or Out.ESCAPED in kinds)
    if turn.action is Action.ATTACK:
        key = _attack_key(kind, turn.skill, is_turned="armor" in kinds and "damage" not in kinds)
    return Deed(key, success, turn.who, turn.whom, in_contest=True)


def _attack_key(kind: Contest, skill: Skill | None, *, is_turned: bool) -> str:
    if kind is not Contest.PHYSICAL:
        return "shrug" if is_turned else "argue" if kind is Contest.SOCIAL else "craft"
    if is_turned:
        return "glance"
    return "shoot" if skill in RANGED else "strike" if skill in ARMED else "outdo"
