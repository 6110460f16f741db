"""Facing a scene: an approach or the player's own action, a search, and what comes of them."""

from dataclasses import replace

from solo.campaign import countdown
from solo.campaign.draft import Draft
from solo.campaign.gm import quests
from solo.campaign.gm.case import Case, Effort
from solo.campaign.gm.master import Master
from solo.errors import SoloError
from solo.rules.game import Boon, Deed, Opponent, Option, Pending, Report
from solo.rules.vocabulary import Contest, Cost, Difficulty, Skill
from solo.story.adventure.model import Ending, Evidence, Role, Way
from solo.story.deeds import tell_deeds

MOST_BONUS, MOST_EDGE = 2, 3
# How far ahead the opening roll of a contest puts the heroes, by whether it succeeds.
HEAD_START = {True: 1, False: -2}


def try_approach(master: Master, number: int, acting: list[str], bonus: int) -> None:
    approaches = master.scene.approaches
    if master.is_resolved:
        raise SoloError("That has been dealt with, for better or worse.", "Look about, or follow a lead.")
    if not 1 <= number <= len(approaches):
        raise SoloError(
            f"There is no approach {number}.", f"Give 1 to {len(approaches)}, or your own action with --skill."
        )
    approach = approaches[number - 1]
    master.tell("attempt", approach.text, data={"skill": approach.skill.value})
    _face(
        master,
        Effort("scene", acting[0], approach.skill, approach.cost, number - 1, evidence=approach.yields),
        approach.difficulty,
        acting,
        bonus,
    )


def try_own(master: Master, text: str, skill: Skill, acting: list[str], bonus: int) -> None:
    """It is as hard as an approach with the same skill, or else medium, and earns what talk or searching would."""
    draft, scene = master.draft, master.scene
    draft.log("attempt", (text[:1].upper() + text[1:],), data={"skill": skill.value, "own": True})
    alike = next((each for each in scene.approaches if each.skill.full_name == skill.full_name), None)
    way, unfound = Way.TALK if skill.is_social else Way.SEARCH, master.unfound(scene)
    pieces = [
        piece.id for index, piece in enumerate(unfound) if piece.way is way or (index == 0 and not master.is_resolved)
    ]
    effort = Effort(
        "own" if master.is_resolved else "scene",
        acting[0],
        skill,
        Cost.MIND if skill.is_social else Cost.BODY,
        evidence=tuple(pieces),
    )
    _face(master, effort, alike.difficulty if alike and not master.is_resolved else Difficulty.MEDIUM, acting, bonus)


def search(master: Master, acting: list[str]) -> None:
    """What is there is always found. The roll is for how long it takes."""
    if master.is_pressed:
        raise SoloError("This is no time for searching.", "Choose an approach, or try something of your own.")
    if not master.is_resolved:
        try_own(master, master.draft.say("own-search"), Skill.PERCEPTION, acting, 0)
    elif pieces := tuple(piece.id for piece in searchable(master)):
        roll(master, Effort("search", acting[0], Skill.PERCEPTION, evidence=pieces), Difficulty.MEDIUM, acting)
    else:
        master.tell("outcome", master.draft.tale("search-nothing"))


def searchable(case: Case) -> list[Evidence]:
    """All that is left here, and that nobody present could tell."""
    told = {id for person in case.present() if person.id not in case.progress.wronged for id in person.knows}
    return [piece for piece in case.unfound(case.scene) if piece.id not in told]


def slip_past(master: Master) -> None:
    if not can_slip_past(master):
        raise SoloError("There is no way past anyone here.", "A clue can buy one, in the right scene.")
    master.update(can_bypass=False, resolved=master.progress.resolved | {master.scene.id: True})
    master.tell("outcome", master.draft.tale("slip-past"))
    master.hook()
    master.reveal(master.unfound(master.scene))
    tell_leads(master)


def can_slip_past(case: Case) -> bool:
    return case.progress.can_bypass and case.is_opposed and not case.is_at_finale


def _face(master: Master, effort: Effort, difficulty: Difficulty, acting: list[str], bonus: int) -> None:
    """A contest opens with a roll of the skill that was chosen for it."""
    progress, edge = master.progress, 0
    if effort.kind == "scene":
        ahead = progress.ahead * master.is_opposed
        edge = ahead + progress.edge * master.is_at_finale - progress.hampered
        master.update(hampered=False, ahead=progress.ahead - ahead)
    if effort.kind == "scene" and master.scene.contest and master.scene.against:
        roll(master, replace(effort, kind="opening", edge=edge), difficulty, acting, bonus)
    else:
        roll(master, effort, difficulty, acting, max(-MOST_BONUS, min(bonus + edge, MOST_BONUS)))


def _begin_contest(master: Master, effort: Effort, opens_well: bool) -> None:
    draft, scene = master.draft, master.scene
    assert scene.contest and scene.against
    if any(map(draft.game.is_beaten, draft.party.values())):
        _pick_up(master, "rally")
    person, how = master.people[scene.against], "success" if opens_well else "failure"
    edge = max(-MOST_EDGE, min(effort.edge + HEAD_START[opens_well], MOST_EDGE))
    standing = draft.say("start-ahead" if edge > 0 else "start-behind" if edge else "start-level", number=abs(edge))
    master.tell("outcome", draft.tale(f"opening-{how}", person=person.id), mechanics=standing)
    foe = Opponent(
        name=master.name(person.id),
        kind=person.id,
        competence=person.competence,
        skills=person.strengths,
        stats=person.stats,
    )
    kind = Contest.SOCIAL if effort.approach is None and effort.skill.is_social else scene.contest
    report = draft.game.contest(draft.moment(list(draft.party)), kind, [foe], [effort.skill], edge)
    _follow(master, replace(effort, kind="scene", is_contest=True, cost=Cost.TIME), report)


def roll(master: Master, effort: Effort, difficulty: Difficulty, acting: list[str], bonus: int = 0) -> None:
    _follow(master, effort, master.draft.game.attempt(master.draft.moment(acting), effort.skill, difficulty, bonus))


def _follow(master: Master, effort: Effort, report: Report) -> None:
    master.draft.report(report, told=effort.is_contest)
    if report.success is None:
        master.draft.put("then", value={"effort": effort})
    else:
        settle(master, effort, report.success)


def settle(master: Master, effort: Effort, success: bool) -> None:
    """The evidence is had either way. A failure is paid for."""
    draft, outcome = master.draft, "success" if success else "failure"
    draft.put("then", value=None)
    if effort.kind == "scene":
        _resolve(master, effort, success)
        return
    if effort.kind == "opening":
        _begin_contest(master, effort, success)
        return
    if effort.kind == "put":
        weigh_denial(master, effort, success)
    elif effort.kind == "own":
        master.tell(
            "outcome", tell_deeds(draft.teller, [Deed(effort.skill, success, effort.hero)], {effort.hero: effort.hero})
        )
    else:
        master.tell("outcome", draft.tale(f"{effort.kind}-{outcome}", person=effort.whom or ()))
    if not success:
        _hurt(master, effort)
    master.reveal(master.pieces[id] for id in effort.evidence)
    if not success:
        _lose_time(master, effort)


def weigh_denial(master: Master, effort: Effort, success: bool) -> None:
    """Only the guilty can be caught in a lie."""
    person = master.people[effort.whom]
    verdict = "unsure" if not success else "caught" if person.role is Role.SCHEMER else "believed"
    master.update(verdicts=master.progress.verdicts | {person.id: verdict})
    master.tell("outcome", master.draft.tale(f"put-{verdict}", person=person.id))


def _resolve(master: Master, effort: Effort, success: bool) -> None:
    draft, scene = master.draft, master.scene
    approach = None if effort.approach is None else scene.approaches[effort.approach]
    master.update(resolved=master.progress.resolved | {scene.id: success})
    if master.is_at_finale:
        master.reveal(master.pieces[id] for id in effort.evidence)
    ending = quests.ending_for(master, won=success) if master.is_at_finale else None
    # A finale's own passages tell of the scheme being stopped: cleanly on a success, and at a price on a failure.
    if ending is Ending.DEFEAT:
        master.tell("outcome", draft.tale("finale-lost", person=master.schemer.id))
    elif ending is Ending.COSTLY and success:
        master.tell("outcome", draft.tale("doubted" if master.progress.wronged else "too-late"))
    elif approach:
        master.tell("outcome", approach.success if success else approach.failure)
    elif ending:
        master.tell("outcome", draft.tale("finale-won" if success else "finale-scraped", person=master.schemer.id))
    else:
        master.tell("outcome", draft.tale("own-success" if success else "own-failure"))
    if effort.is_contest:
        _after_contest(master, success)
    if ending:
        _last_words(master, ending)
        return
    if not success:
        _hurt(master, effort)
    master.hook()
    master.reveal(master.pieces[id] for id in effort.evidence)
    tell_leads(master)
    if not success:
        _lose_time(master, effort)


def _after_contest(master: Master, success: bool) -> None:
    draft = master.draft
    person = master.people[master.scene.against or ""]
    if success:
        master.reward(Boon(advancement=1), draft.say("for-a-contest"))
    if success and person.treasure and not master.progress.plundered and not master.is_at_finale:
        master.update(plundered=True)
        master.reward(Boon(coins=person.treasure.coins), "", draft.tale("spoils", person=person.id), each=False)
    if any(map(draft.game.is_beaten, draft.party.values())) and not master.is_at_finale:
        _pick_up(master)


def _pick_up(master: Master, tale: str = "beaten") -> None:
    draft = master.draft
    beaten = [draft.game.rested(hero) for hero in draft.party.values() if draft.game.is_beaten(hero)]
    draft.change_heroes(beaten, story=draft.tale(tale))


def tell_leads(master: Master) -> None:
    for lead in [lead for lead in master.scene.leads if lead.to not in master.progress.visits]:
        master.tell("lead", lead.text)


def _hurt(master: Master, effort: Effort) -> None:
    draft = master.draft
    if effort.cost is not Cost.TIME:
        hero = draft.party.get(effort.hero) or draft.party[draft.hero_id()]
        draft.change_heroes([draft.game.harmed(hero, effort.cost, 1)])


def _lose_time(master: Master, effort: Effort) -> None:
    """This comes last, since it may bring the finale."""
    if any(map(master.draft.game.is_beaten, master.draft.party.values())):
        _pick_up(master, "collapse")
        master.take_step()
    elif effort.cost is Cost.TIME:
        countdown.step(master.draft)


def _last_words(master: Master, ending: Ending) -> None:
    """The schemer speaks. Heroes who have earned it are left with the hard choice."""
    draft = master.draft
    if ending is not Ending.DEFEAT:
        master.speak(master.schemer, master.adventure.confession)
    if ending is not Ending.TRIUMPH:
        quests.end(master, ending, quests.shortfalls(master))
        return
    master.tell("choice", master.adventure.choice)
    draft.wait_for(Pending("decide", draft.say("decide"), (Option(draft.say("decide-silently"), "decide"),), {}))


def decide(draft: Draft, text: str | None) -> None:
    if not draft.pending or draft.pending.command != "decide":
        raise SoloError("There is no hard choice to make just now.", "To write what a hero decides, use `solo note`.")
    if text:
        draft.log("prose", (text,))
    quests.end(Master(draft), Ending.TRIUMPH)
