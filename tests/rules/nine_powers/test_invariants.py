"""What holds whatever the dice show and the players choose."""

import json
import shlex
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.render.reports import describe
from solo.rules.game import Moment
from solo.rules.nine_powers import pools
from solo.rules.nine_powers.book import Feat, Rune
from solo.rules.nine_powers.contest.model import Action
from solo.rules.nine_powers.contest.moves import CHEAPEST
from solo.rules.nine_powers.sheet import current, harmed, highest
from solo.rules.nine_powers.states import HOLDS
from solo.rules.ruleset import ruleset
from solo.rules.vocabulary import Competence, Contest, Difficulty, Skill
from solo.story.heroes import imagine_hero
from solo.story.npcs import Fixed
from solo.story.opponents import opponent_called
from solo.story.storyteller import Storyteller
from solo.tables.library import Library
from solo.tables.records import encode

LIBRARY = Library()
RULES = ruleset("nine-powers", LIBRARY)
GAME = RULES.game()
CREATURES = [row.fields["name"] for row in LIBRARY.table("creatures.all").rows]
RUNES = GAME.book.rows(Rune, "effect")
SPELLS = [CHEAPEST[rune.color].format(rune.key) for rune in RUNES if rune.color in CHEAPEST]
SPELLS += [f"circle / {rune.key} ongoing outline" for rune in RUNES if rune.color in ("blue", "red")]


def gifted(teller, name):
    """A random hero, with several talents, a feat and every runeblock."""
    sheet, roller = GAME.random_hero(*imagine_hero(teller, Fixed(name=name)), teller.roller, {}), teller.roller
    for skill in roller.shuffled(sheet.skills)[:5]:
        sheet = GAME.corrected(sheet, f"{skill} talent", "1")
    feat = roller.pick(GAME.book.rows(Feat, "feat")).key
    return replace(sheet, feat=feat, runeblocks=tuple(rune.key for rune in RUNES), set_up=True)


def others(teller, counts):
    pick = teller.roller.pick
    names = [pick([pick(CREATURES), "bandit", "Hob, the baker"]) for _ in range(pick(counts))]
    return [replace(opponent_called(teller, name), details=(pick(list(Competence)),)) for name in names]


def any_move(roller):
    if roller.chance(0.3):
        return f"cast {roller.pick(SPELLS)}"
    action = roller.pick([*(each for each in Action if each is not Action.YIELD), *Skill])
    return f"{action} {roller.pick(list(Difficulty))} {roller.pick([*HOLDS, 'set-up', 'flashback', 'release'])}"


def through_json(value):
    return json.loads(json.dumps(value))


def assert_sound(report):
    for turn in (turn for played in report.result["rounds"] for turn in played.turns if turn.pool):
        assert 1 <= len(turn.pool) == len(set(turn.pool)) <= 6
        assert all(1 <= face <= sides for face, sides in zip(turn.dice, turn.pool, strict=True))
    assert all(value >= 0 for each in report.result["contenders"] for value in each["meters"].values())
    for sheet in report.heroes:
        assert GAME.read_hero(through_json(GAME.sheet_data(sheet))) == sheet


@settings(max_examples=80)
@given(st.integers(1, 6), st.lists(st.integers(-2, 2)), st.booleans(), st.sets(st.sampled_from([12, 20])))
def test_a_pool_is_one_to_six_different_dice_smallest_first(rating, modifiers, no_d4, adding):
    sides = pools.pool(rating, pools.net(modifiers), no_d4=no_d4, adding=adding)
    assert 1 <= len(sides) <= 6
    assert list(sides) == [die for die in pools.DICE[no_d4:] if die in sides]


@settings(max_examples=25)
@given(st.text("abc"), st.lists(st.tuples(st.sampled_from(["stamina", "composure", "wealth"]), st.integers(-12, 12))))
def test_a_meter_stays_between_nothing_and_its_highest(seed, blows):
    sheet = gifted(Storyteller(LIBRARY, RULES, Roller(seed)), "Ada")
    for meter, points in blows:
        sheet = harmed(GAME.book, sheet, meter, points)
    most = highest(GAME.book, sheet)
    assert all(0 <= value <= most[meter] for meter, value in current(GAME.book, sheet).items())


@pytest.mark.parametrize("kind", Contest)
def test_a_contest_left_to_itself_ends_before_the_round_limit(kind):
    for seed in range(8):
        teller = Storyteller(LIBRARY, RULES, Roller(f"{kind} {seed}"))
        party = (gifted(teller, "Ada"),)
        moment = Moment(dice=teller.roller, roller=teller.roller, heroes=party, party=party)
        report = GAME.commands["contest"].run(moment, kind, others(teller, [1, 2]), others(teller, [0, 1]), auto=True)
        assert_sound(report)
        assert report.result["outcome"] and len(report.result["rounds"]) < 30


@pytest.mark.parametrize("seed", range(12))
def test_a_contest_of_random_legal_moves_ends_with_the_journals_encoding_between_them(seed):
    teller = Storyteller(LIBRARY, RULES, roller := Roller(f"moves {seed}"))
    party = tuple(gifted(teller, name) for name in ("Ada", "Bo")[: 1 + seed % 2])
    moment = Moment(dice=roller, roller=roller, heroes=party, party=party)
    kind = roller.pick(list(Contest), [4, 1, 1])
    report, moves = GAME.contest(moment, kind, others(teller, [1, 2, 3]), [Skill.CLIMB], seed % 5 - 2), 0
    while report.pending:
        party = tuple(GAME.stored_hero(through_json(encode(hero))) for hero in report.heroes)
        pending = replace(report.pending, state=through_json(report.pending.state))
        moment = replace(moment, heroes=party, party=party, pending=pending)
        # The last two offers end the contest at once.
        offer = " ".join(shlex.split(roller.pick(pending.options[:-2]).command)[1:])
        try:
            report = GAME.commands["act"].run(moment, any_move(roller) if roller.chance(0.6) else offer)
        except SoloError:
            report = GAME.commands["act"].run(moment, offer)
        assert_sound(report)
        assert describe(GAME, report, party)[0]["text"]
        assert (moves := moves + 1) <= 30 * len(party)
    assert report.success == (report.result["outcome"] == "won")
