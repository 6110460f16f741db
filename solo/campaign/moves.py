"""What any campaign offers next, and what follows from an answer."""

import shlex

from solo.campaign import clues, countdown, journeys
from solo.campaign.campaign import Campaign
from solo.campaign.draft import Draft
from solo.campaign.gm import efforts, hints, menu
from solo.campaign.gm.case import Case, Effort
from solo.campaign.gm.master import Master
from solo.campaign.journeys import Trek
from solo.errors import SoloError
from solo.rules.game import Option, Report
from solo.rules.vocabulary import Difficulty, Skill
from solo.story.setting import WHOLE, can_give, is_town_off

FREEFORM = ("scene", "journey", "nudge")


def options(campaign: Campaign) -> list[Option]:
    if pending := campaign.pending:
        return list(pending.options)
    if not campaign.hero_names:
        return []
    if not campaign.is_on_adventure:
        quest = "resume" if campaign.progress.get("paused") else "begin"
        commands = [each for each in FREEFORM if each == "scene" or can_give(campaign.library, WHOLE[each])]
        can_quest = quest == "resume" or not is_town_off(campaign.library)
        return [
            *(Option(campaign.say(f"offer-{command}"), command) for command in commands),
            *_of_heroes(campaign, at_leisure=True, at_a_check=False),
            *[Option(campaign.say(f"offer-{quest}"), f"quest {quest}")] * can_quest,
        ]
    case = Case(campaign)
    own = _of_heroes(campaign, at_leisure=not case.is_pressed, at_a_check=not case.is_resolved)
    return [*menu.scene_options(case), *menu.onward_options(case), *own]


def _of_heroes(campaign: Campaign, *, at_leisure: bool, at_a_check: bool) -> list[Option]:
    """In a party, each hero's own are marked with their name."""
    party, benefit, offered = campaign.party, campaign.benefit, []
    for hero in party.values():
        own = campaign.game.offers(hero, at_leisure=at_leisure, at_a_check=at_a_check)
        if benefit and campaign.game.momentum(hero).clues and clues.is_of_use(campaign, hero, benefit.key):
            own.insert(0, Option(campaign.say("offer-clue", text=benefit.text), "clue"))
        for option in own:
            is_shared = len(party) == 1 or option.command == "rest"
            named = Option(f"{hero.name}: {option.label}", f"{option.command} --hero {shlex.quote(hero.name)}")
            offered.append(option if is_shared else named)
    return list(dict.fromkeys(offered))


def check_turn(campaign: Campaign, command: str) -> None:
    """While a choice is open, no other move can be made."""
    if (pending := campaign.pending) and pending.command != command:
        answers = "; ".join(option.command for option in pending.options[:4])
        raise SoloError(f"Something must be settled first. {pending.question}", f"Answer with one of: {answers}.")


def take_report(draft: Draft, report: Report) -> None:
    """One of the rulebook's own commands has been run, perhaps in answer to the story."""
    effort = draft.record(Effort, "then", "effort") if draft.progress else None
    trek = draft.record(Trek, "then", "trek")
    case = Case(draft) if effort else None
    ids = {case.name(id): case.ids[id] for id in case.scene.cast} if case else {}
    draft.report(report, told=not (effort or trek) or bool(effort and effort.is_contest), ids=ids)
    if report.success is not None and effort:
        efforts.settle(Master(draft), effort, report.success)
    elif report.success is not None and trek:
        journeys.arrive(draft, trek, report.success)
    elif report.takes_time:
        if draft.is_on_adventure and Case(draft).is_pressed:
            raise SoloError("There is no time for that just now.", "Deal with what is happening first.")
        countdown.step(draft)


def attempt(draft: Draft, text: str | None, skill: Skill | None, acting: list[str], bonus: int) -> None:
    """An approach by its number, a journey's check by its skill, or an action of the player's own."""
    if trek := draft.record(Trek, "then", "trek"):
        journeys.try_leg(draft, trek, skill or text or "", acting, bonus)
    elif text and text.isdecimal() and len(text) < 9 and not skill:
        efforts.try_approach(Master.at_work(draft), int(text), acting, bonus)
    elif not (text and skill):
        raise SoloError(
            "An action of your own takes some words and a skill.",
            "Write it like: try bribe the ferryman --skill bargain",
        )
    elif draft.is_on_adventure:
        efforts.try_own(Master(draft), text, skill, acting, bonus)
    else:
        draft.log("attempt", (text[:1].upper() + text[1:],), data={"skill": skill.value, "own": True})
        draft.report(draft.game.attempt(draft.moment(acting), skill, Difficulty.MEDIUM, bonus))


def spend_clue(draft: Draft, hero: str, choice: str | None) -> None:
    key = clues.spend(draft, hero, choice)
    if draft.is_on_adventure:
        hints.fulfil(Master(draft), key)
    else:
        clues.improvise(draft, key)
