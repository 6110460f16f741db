"""How much of a campaign's tenth adventure has been read before: the share of its six-word runs, names aside.

"As written" is the whole adventure, as its GM would see it. "As played" is the story that the careful player of
balance.py is told, with the travelling, talk and contests that play adds.
"""

import argparse
import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import fields, is_dataclass
from statistics import mean

from balance import Evening, careful

from solo.campaign.events import Event
from solo.rules.ruleset import RULESETS
from solo.tables.prose import Mention, Phrase, Prose
from solo.tables.records import decode

ADVENTURES, RUN = 10, 6
Runs = set[tuple[str, ...]]


def texts(value: object) -> Iterator[Prose]:
    """All the prose in a record, however deep."""
    for field in fields(value) if is_dataclass(value) else ():
        part = getattr(value, field.name)
        yield from [part] if field.type in (Prose, Phrase) else texts(part)
    if isinstance(value, tuple) and any(isinstance(each, Mention) for each in value):
        yield value
    elif isinstance(value, tuple | list):
        for part in value:
            yield from texts(part)
    elif isinstance(value, str):
        yield (value,)


def runs(value: object) -> Runs:
    found: Runs = set()
    for prose in texts(value):
        masked = "".join(span if isinstance(span, str) else span.verb or "x" for span in prose)
        words = re.findall(r"[\w']+", masked.lower())
        found.update(zip(*(words[start:] for start in range(RUN)), strict=False))
    return found


def repeated(seen: list[Runs]) -> float:
    return len(seen[-1] & set().union(*seen[:-1])) / len(seen[-1])


def campaign(seed: str) -> tuple[float, float]:
    evening, written, played = Evening(seed, RULESETS[0]), [], []
    for _ in range(ADVENTURES):
        evening.events.clear()
        written.append(runs(evening.play(careful)[0].adventure))
        events = [decode(Event, event) for event in evening.events]
        played.append(runs([event.story for event in events if not event.hidden]))
    return repeated(written), repeated(played)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=30, help="campaigns")
    parser.add_argument("--seed", default="freshness")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        shares = list(pool.map(campaign, [f"{options.seed}-{number}" for number in range(options.count)]))
    print(f"{'':<12}{'mean':>7}{'worst':>7}")
    for name, column in zip(("as written", "as played"), zip(*shares, strict=True), strict=True):
        print(f"{name:<12}{mean(column):>7.1%}{max(column):>7.1%}")


if __name__ == "__main__":
    main()
