"""Following a lead, going back, and going to have it out with the schemer."""

from solo.campaign import countdown
from solo.campaign.campaign import called
from solo.campaign.gm import past
from solo.campaign.gm.case import Case
from solo.campaign.gm.master import Master
from solo.errors import SoloError
from solo.rules.game import Boon
from solo.rules.vocabulary import Cost
from solo.story.adventure.model import Scene

# What a false accusation takes from each hero's composure.
SHAME = 2


def destinations(case: Case) -> list[Scene]:
    """Open leads, and then the scenes already seen, latest first."""
    return [case.scenes[id] for id in (*case.leads(), *reversed(case.progress.visits)) if id != case.scene.id]


def go(master: Master, word: str) -> None:
    _check_free_to_leave(master)
    ways = destinations(master)
    # Where one place has several scenes, the first of them is meant, and the finale only if there is no other.
    in_order = sorted(ways, key=lambda each: each is master.finale)
    places = {scene.place: scene for scene in reversed(in_order)}
    scene = next((each for each in ways if each.id == word), None)
    scene = scene or places[called(word, {id: master.name(id) for id in places}, "place to go to")]
    if scene is master.finale and master.adventure.mystery and not master.knows_who:
        raise SoloError(
            "That is where it all ends, and nobody has been named.", "Accuse someone, or say `confront` to go anyway."
        )
    if scene is master.finale:
        confront(master)
    elif _travel(master, scene):
        is_new = scene.id not in master.progress.visits
        master.arrive(scene)
        if is_new and not scene.contest:
            past.turn_up(master)


def _travel(master: Master, scene: Scene) -> bool:
    """False if time ran out on the way."""
    draft = master.draft
    if scene.place == master.scene.place:
        return True
    if draft.fact("boons", "safe-travel"):
        draft.put("boons", "safe-travel", value=None)
        master.tell("journey", draft.tale("safe-journey"), mechanics=draft.say("safe-journey"))
        return True
    fired = countdown.step(draft).complication
    master.refresh()
    if not master.is_at_finale:
        master.tell("journey", draft.tale("travel-delayed" if fired else "travel", here=scene.place))
        if not fired:
            # The roll reads best under the journey that it was for.
            draft.events[-2:] = reversed(draft.events[-2:])
    return not master.is_at_finale


def _check_free_to_leave(master: Master) -> None:
    if master.is_pressed:
        raise SoloError(
            "There is no leaving until this is dealt with.", "Choose an approach, or try something of your own."
        )


def can_confront(case: Case) -> bool:
    return case.finale.id in case.leads() or case.knows_who


def confront(master: Master) -> None:
    _check_free_to_leave(master)
    if not can_confront(master):
        raise SoloError("It is not yet known where to go.", "Follow the leads, or accuse someone.")
    if master.knows_who:
        _unmask(master)
        return
    master.tell("journey", master.way_to_finale("confront"))
    master.begin_finale()


def accuse(master: Master, word: str) -> None:
    """The right name leads straight to the finale. A wrong one warns the schemer, and rules out a triumph."""
    _check_free_to_leave(master)
    draft, names = master.draft, {person.id: master.name(person.id) for person in master.heard_of()}
    person = master.people[word if word in names else called(word, names, "person known so far")]
    if person.id in master.progress.wronged:
        raise SoloError(f"{names[person.id]} has been cleared.", "Accuse someone else, or look further.")
    if person is master.schemer:
        _unmask(master)
        return
    master.meet([person])
    master.update(wronged=(*master.progress.wronged, person.id))
    is_foe = person is master.foe
    master.tell(
        "accusation", draft.tale("accuse-hand" if is_foe else "accuse-wrong", person=person.id), data={"right": False}
    )
    draft.change_heroes(
        [draft.game.harmed(hero, Cost.MIND, SHAME) for hero in draft.party.values()], draft.say("wronged")
    )
    master.take_step()


def _unmask(master: Master) -> None:
    draft, secrets, who = master.draft, master.progress.secrets, master.who_did_it.id
    master.update(unmasked=True, secrets=tuple(dict.fromkeys((*secrets, who))))
    is_here = master.schemer in master.present()
    tale = "pursue" if master.progress.cornered else "accuse-face" if is_here else "accuse-right"
    story = master.way_to_finale(tale, person=master.schemer.id)
    master.tell("accusation", story, data={"right": True})
    if who not in secrets:
        master.reward(Boon(advancement=1), draft.say("for-unmasking"))
    master.begin_finale()
