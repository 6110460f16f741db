"""How a journey fares, leg by leg."""

from enum import StrEnum

from solo.frozen import frozen, frozen_by_keyword
from solo.rules.vocabulary import Cost, Difficulty, Skill
from solo.story.complications import Countdown, step_countdown
from solo.story.storyteller import Setting, Storyteller
from solo.tables.prose import Prose
from solo.tables.records import Worded, from_row


class Change(StrEnum):
    LOSE = "lose"
    REGAIN = "regain"


@frozen_by_keyword
class Event(Worded):
    change: Change
    meter: Cost
    attempt: str
    skills: tuple[Skill, ...]
    difficulty: Difficulty
    success: str
    failure: str

    def __post_init__(self) -> None:
        if len({skill.full_name for skill in self.skills}) != 2:
            raise ValueError("an event needs a choice of two different skills")


@frozen
class Leg:
    """Every hero loses or regains the `point`, which is `meter` in the game's words, whatever the check gives."""

    text: Prose
    change: Change
    meter: Cost
    point: str
    attempt: Prose
    skills: tuple[Skill, ...]
    difficulty: Difficulty
    check: str
    success: Prose
    failure: Prose
    countdown: Countdown | None


@frozen
class Journey:
    text: Prose
    setting: Setting
    legs: tuple[Leg, ...]


def make_journey(teller: Storyteller, setting: Setting, length: int, markers: int | None) -> Journey:
    """Given the countdown's `markers`, each leg moves it on."""
    legs = []
    for _ in range(length):
        event = from_row(Event, teller.draw("journeys.events", [setting]))
        text, attempt, success, failure = (
            teller.fill(event.row, each) for each in (event.text, event.attempt, event.success, event.failure)
        )
        countdown = None if markers is None else step_countdown(teller, markers, setting)
        markers = countdown.markers if countdown else None
        point = teller.rules.cost(event.meter)
        legs.append(
            Leg(
                text,
                event.change,
                event.meter,
                point,
                attempt,
                event.skills,
                event.difficulty,
                _either(teller, event),
                success,
                failure,
                countdown,
            )
        )
    return Journey(legs[0].text, setting, tuple(legs))


def _either(teller: Storyteller, event: Event) -> str:
    """Under some rules the two skills come to the same check."""
    first, last = (teller.rules.check(skill) for skill in event.skills[:2])
    return f"{first} or " * (first != last) + teller.rules.check(event.skills[1], event.difficulty)
