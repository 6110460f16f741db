"""A journey in a campaign: each leg's cost is paid, its check is offered, and the countdown moves."""

from dataclasses import dataclass

from solo.campaign import countdown
from solo.campaign.draft import Draft
from solo.errors import SoloError
from solo.rules.game import Option, Pending
from solo.rules.vocabulary import Difficulty, Skill, skill_named
from solo.story.journeys import Change, Journey, make_journey
from solo.story.storyteller import Setting
from solo.tables.prose import Prose


@dataclass(frozen=True)
class Trek:
    """A leg whose check is still to be made, and how many `more` follow it."""

    skills: tuple[Skill, ...]
    difficulty: Difficulty
    success: Prose
    failure: Prose
    more: int


def set_out(draft: Draft, setting: Setting, legs: int) -> Journey | None:
    """None if a clue has made the way safe."""
    draft.put("setting", value=setting)
    if draft.fact("boons", "safe-travel"):
        draft.put("boons", "safe-travel", value=None)
        draft.log("journey", draft.tale("safe-journey"), draft.say("safe-journey"))
        return None
    journey = make_journey(draft.teller, setting, 1, None)
    [leg] = journey.legs
    draft.log("journey", leg.text)
    points = 1 if leg.change is Change.LOSE else -1
    changed = [draft.game.harmed(hero, leg.meter, points) for hero in draft.party.values()]
    draft.change_heroes(changed, draft.say(f"journey-{leg.change}", what=leg.point))
    options = tuple(
        Option(draft.say("leg", skill=draft.rules.check(skill, leg.difficulty)), f"try {skill.lower()}")
        for skill in leg.skills
    )
    draft.wait_for(Pending("try", f"{draft.told(leg.attempt)}.", options, {}))
    draft.put("then", value={"trek": Trek(leg.skills, leg.difficulty, leg.success, leg.failure, legs - 1)})
    return journey


def try_leg(draft: Draft, trek: Trek, word: str, acting: list[str], bonus: int) -> None:
    skill = skill_named(word)
    if skill.full_name not in (each.full_name for each in trek.skills):
        raise SoloError(f"This takes {' or '.join(trek.skills)}.", f"Say `try {trek.skills[0].lower()}`.")
    skill = next(each for each in trek.skills if each.full_name == skill.full_name)
    report = draft.game.attempt(draft.moment(acting), skill, trek.difficulty, bonus)
    draft.report(report, told=False)
    if report.success is not None:
        arrive(draft, trek, report.success)


def arrive(draft: Draft, trek: Trek, success: bool) -> None:
    draft.put("then", value=None)
    draft.log("outcome", trek.success if success else trek.failure)
    countdown.step(draft)
    if trek.more:
        set_out(draft, draft.setting, trek.more)
