"""Playing a contest many times over."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from solo.dice.roller import Roller
from solo.rules.common.forecast import Outcome
from solo.rules.nine_powers.book import Book
from solo.rules.nine_powers.contest.model import Struggle
from solo.rules.nine_powers.contest.ring import Ring
from solo.rules.nine_powers.contest.rounds import play_round
from solo.rules.nine_powers.contest.tactics import Tactician


def simulate(book: Book, struggle: Struggle, roller: Roller, trials: Iterable[int]) -> Iterator[tuple[Outcome, int]]:
    """Each outcome, and the rounds that it took. Everyone chooses for themselves, and the heroes never give up."""
    tactician = Tactician(book)
    for _ in trials:
        fresh = tuple(replace(each, meters=dict(each.meters), refill=dict(each.refill)) for each in struggle.contenders)
        ring = Ring(book, replace(struggle, contenders=fresh), roller, roller)
        while not ring.struggle.outcome:
            play_round(ring, tactician)
        yield ring.struggle.outcome, ring.struggle.round - struggle.round
