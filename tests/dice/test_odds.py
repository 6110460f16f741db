from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from solo.dice.notation import parse
from solo.dice.odds import odds
from solo.dice.roller import Roller
from solo.dice.rolling import roll
from solo.errors import SoloError

FUDGE = icepool.Die([-1, 0, 1])


def chances(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("d20", d(20)),
        ("2d6+1", 2 @ d(6) + 1),
        ("4d6kh3", d(6).highest(4, 3)),
        ("4d6dl1", d(6).highest(4, 3)),
        ("2d20kl1", d(20).lowest(2)),
        ("5d8dh2", d(8).lowest(5, 3)),
        ("d%", d(100)),
        ("d66", 10 * d(6) + d(6)),
        ("4dF", 4 @ FUDGE),
        ("4dFkh2", FUDGE.highest(4, 2)),
        ("(2d4-3)*d6-d8", (2 @ d(4) - 3) * d(6) - d(8)),
        ("40d10", 40 @ d(10)),
    ],
)
def test_odds_match_icepool(text, die):
    assert odds(parse(text)).chances() == chances(die)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("3d6!", 3 @ d(6).explode(depth=12)),
        ("10d6!", 10 @ d(6).explode(depth=14)),
        ("d2!", d(2).explode(depth=30)),
        ("4d6!kh3", d(6).explode(depth=12).highest(4, 3)),
        ("3d4!kl2", d(4).explode(depth=12).lowest(3, 2)),
        ("2*d8!+d4!-d6", 2 * d(8).explode(depth=12) + d(4).explode(depth=12) - d(6)),
    ],
)
def test_exploding_odds_are_exact_with_the_tail_in_the_last_total(text, die):
    ours = odds(parse(text))
    assert ours.endless
    assert ours.chances()[max(ours.ways)] <= Fraction(1, 200)
    assert ours.chances() == chances(die.clip(None, max(ours.ways)))


@st.composite
def pools(draw):
    count, sides = draw(st.integers(1, 5)), draw(st.integers(1, 8))
    keep = draw(st.integers(1, count))
    if draw(st.booleans()):
        return f"{count}d{sides}kh{keep}", d(sides).highest(count, keep)
    return f"{count}d{sides}kl{keep}", d(sides).lowest(count, keep)


def combined(parts):
    (left, a), sign, (right, b) = parts
    return f"({left} {sign} {right})", {"+": a + b, "-": a - b, "*": a * b}[sign]


numbers = st.integers(0, 9).map(lambda number: (str(number), icepool.Die([number])))
expressions = st.recursive(
    pools() | numbers, lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map(combined), max_leaves=3
)


@given(expressions)
def test_any_expression_has_icepools_odds_and_rolls_within_them(expression):
    text, die = expression
    assert odds(parse(text)).chances() == chances(die)
    assert roll(parse(text), Roller(text)).total in chances(die)


@pytest.mark.parametrize("text", ["4d6kh3", "2d4!", "d66", "4dF"])
def test_rolls_fall_as_often_as_the_odds_say(text):
    expected, roller, count = odds(parse(text)).chances(), Roller("often"), 10_000
    seen = Counter(min(roll(parse(text), roller).total, max(expected)) for _ in range(count))
    assert all(abs(seen[total] / count - chance) < 0.015 for total, chance in expected.items())


@pytest.mark.parametrize("text", ["1000d1000", "d1000000", "900d9000kh1", "d900*d900*d900", "500d100kh250", "10-d6!"])
def test_odds_that_cannot_be_listed_are_refused(text):
    with pytest.raises(SoloError):
        odds(parse(text))


@given(st.text("0123456789dDkhlF%!+-*x() ", max_size=14) | st.text(max_size=8))
def test_any_text_rolls_or_gives_our_own_error(text):
    try:
        expression = parse(text)
    except SoloError as error:
        assert error.mend
    else:
        assert isinstance(roll(expression, Roller("any")).total, int)
