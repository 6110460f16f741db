"""Seeds that can be read aloud and typed again."""

from collections.abc import Iterator

from solo.dice.roller import Roller
from solo.tables.drawing import Drawer
from solo.tables.library import Library

WORDS_IN_A_SEED = 3


def seed_of_words(library: Library, entropy: str) -> str:
    drawer, words = Drawer(library, Roller(entropy)), library.table("seeds.words")
    return "-".join(drawer.draw(words).text for _ in range(WORDS_IN_A_SEED))


def batch_seeds(seed: str, count: int) -> Iterator[str]:
    """A seed for each result of a batch. The first is the seed itself, so that `-n` only adds to what it gives."""
    yield seed
    yield from (f"{seed}-{number}" for number in range(2, count + 1))
