"""What a clue buys during an adventure. Each is true of the hidden story."""

from solo.campaign.gm.case import Stash
from solo.campaign.gm.master import Master
from solo.rules.game import Boon
from solo.story.adventure.model import Person, Role, Scene
from solo.tables.english import THEY
from solo.tables.prose import Referent, introducing

# How far ahead each puts the heroes, the next time that they meet the opposition.
EDGES = {"find-foe": 0, "foe-shows": 1, "foe-stumbles": 2}


def fulfil(master: Master, key: str) -> None:
    if key in EDGES:
        _of_the_foe(master, key)
    elif key == "bypass":
        _bypass(master)
    elif key == "find-item":
        _hide_something(master)
    elif key == "lucky-meeting":
        _meet_by_luck(master)
    elif key == "aid":
        draft = master.draft
        helper = next((p for p in master.adventure.cast if p.role is Role.PATRON), None)
        master.tell("outcome", draft.tale("clue-aid", person=helper.id) if helper else ())
        draft.change_heroes(
            [draft.game.granted(draft.game.rested(hero), Boon(set_up=True)) for hero in draft.party.values()]
        )


def _ahead(master: Master) -> list[Scene]:
    """The scenes that have yet to be faced, in order."""
    return [scene for scene in master.adventure.scenes if scene.id not in master.progress.resolved]


def _next_meeting(master: Master) -> tuple[Person | None, Scene]:
    """If the foe is met no more, the schemer is, and goes unnamed."""
    foe = master.foe
    scene = next((scene for scene in _ahead(master) if foe and foe.id in scene.cast), None)
    return (foe, scene) if scene else (None, master.finale)


def _of_the_foe(master: Master, key: str) -> None:
    draft, (foe, scene) = master.draft, _next_meeting(master)
    who = foe.id if foe else draft.teller.enter(Referent(draft.say("culprit"), draft.say("culprit"), THEY))
    master.tell("outcome", draft.tale(f"clue-{key}", person=who, here=scene.place))
    if key != "foe-stumbles":
        master.update(sightings=master.progress.sightings | {foe.id if foe else "": scene.id})
    _put_ahead(master, scene, EDGES[key])


def _put_ahead(master: Master, scene: Scene, points: int) -> None:
    if points:
        master.update(edges=master.progress.edges | {scene.id: master.progress.edges.get(scene.id, 0) + points})
        master.draft.log("edge", mechanics=master.draft.say("edge-foe"))


def _bypass(master: Master) -> None:
    """The finale cannot be slipped past, but it can be come at unseen."""
    master.tell("outcome", master.draft.tale("clue-bypass"))
    scene = _next_meeting(master)[1]
    if scene is master.finale:
        _put_ahead(master, scene, 1)
    else:
        master.update(can_bypass=True)


def _hide_something(master: Master) -> None:
    """A thing that helps with a skill which the finale will call for."""
    draft = master.draft
    skill = draft.roller.pick(master.finale.approaches).skill
    name = draft.told(
        draft.teller.fill(draft.teller.draw("tools.all", only=lambda row: row.fields.get("key") == skill.full_name))
    )
    scene = next((each for each in _ahead(master) if each.id not in master.progress.visits), master.scene)
    if scene is master.scene:
        master.find_stash(name, Boon(item=name, skill=skill))
        return
    master.update(stashes=(*master.progress.stashes, Stash(scene.id, name, skill)))
    master.tell("outcome", draft.tale("clue-find-item", here=scene.place))


def _meet_by_luck(master: Master) -> None:
    """Someone who has news that the heroes lack. Failing that, the patron, who has been busy."""
    draft = master.draft
    for scene in reversed(master.adventure.scenes):
        for person in (master.people[id] for id in scene.cast if master.people[id].role in (Role.WITNESS, Role.PATRON)):
            # A scene's first piece is tied to what happens there.
            first = next((piece for piece in master.adventure.evidence if piece.scene == scene.id), None)
            if news := [
                p
                for p in master.unfound(scene)
                if p.id in person.knows and (p is not first or scene.id in master.progress.resolved)
            ]:
                master.tell("outcome", introducing(draft.tale("clue-lucky-meeting", person=person.id)))
                master.reveal(news[:1])
                return
    person = next((p for p in master.adventure.cast if p.role is Role.WITNESS), None) or next(
        p for p in master.adventure.cast if p.role is not Role.SCHEMER
    )
    master.tell("outcome", introducing(draft.tale("clue-lucky-meeting", person=person.id)))
    if unknown := [secret for secret in master.adventure.secrets[:-1] if secret.id not in master.progress.secrets]:
        master.learn(unknown[0])
    else:
        master.reward(Boon(leverage=True), draft.say("lucky-leverage"), each=False)
