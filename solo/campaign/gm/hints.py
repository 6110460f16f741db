"""What a clue buys during an adventure. Each is true of the hidden story."""

from collections.abc import Iterator

from solo.campaign.gm.case import Stash
from solo.campaign.gm.master import Master
from solo.rules.game import Boon
from solo.story.adventure.model import Evidence, Person, Role, Scene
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
        draft, helper = master.draft, master.returning("ally") or master.returning("friend") or _patron(master).id
        master.tell("outcome", introducing(draft.tale("clue-aid", person=helper)))
        draft.change_heroes(
            [draft.game.granted(draft.game.rested(hero), Boon(set_up=True)) for hero in draft.party.values()]
        )


def _patron(master: Master) -> Person:
    return next(person for person in master.adventure.cast if person.role is Role.PATRON)


def _unseen(master: Master) -> list[Scene]:
    """The scenes not yet reached: those further on in order, then those passed by. The finale is always last."""
    *scenes, finale = master.adventure.scenes
    here = master.adventure.scenes.index(master.scene)
    return [*(each for each in (*scenes[here:], *scenes[:here]) if each.id not in master.progress.visits), finale]


def _of_the_foe(master: Master, key: str) -> None:
    """Where the foe is met next. If the foe is met no more, the schemer is, and goes unnamed."""
    draft, foe, points = master.draft, master.foe, EDGES[key]
    if master.is_at_finale or (master.is_opposed and points):
        who = master.scene.against or (foe if foe and foe.id in master.scene.cast else master.schemer).id
        master.tell("outcome", draft.tale("clue-foe-here", person=who, here=master.scene.place))
        _put_ahead(master, max(points, 1), "edge-now")
        return
    scene = next((scene for scene in _unseen(master) if foe and foe.id in scene.cast), None)
    known = foe.id if foe and scene else ""
    who = known or draft.teller.enter(Referent(draft.say("culprit"), draft.say("culprit"), THEY))
    scene, tale = scene or master.finale, "clue-foe-bound" if known and master.is_opposed else f"clue-{key}"
    master.tell("outcome", draft.tale(tale, person=who, here=scene.place))
    if key != "foe-stumbles":
        master.update(sightings=master.progress.sightings | {known: scene.id})
    _put_ahead(master, points, "edge-foe")


def _put_ahead(master: Master, points: int, line: str) -> None:
    if points:
        master.update(ahead=master.progress.ahead + points)
        master.draft.log("edge", mechanics=master.draft.say(line))


def _bypass(master: Master) -> None:
    """The finale cannot be slipped past, but it can be come at unseen. So a way round is never wasted."""
    if master.is_at_finale:
        master.tell("outcome", master.draft.tale("clue-blind-side"))
        _put_ahead(master, 1, "edge-now")
    elif master.progress.can_bypass:
        master.tell("outcome", master.draft.tale("clue-bypass"))
        _put_ahead(master, 1, "edge-foe")
    else:
        master.update(can_bypass=True)
        master.tell("outcome", master.draft.tale("clue-bypass"))


def _hide_something(master: Master) -> None:
    """A thing that helps with a skill which the finale will call for."""
    draft = master.draft
    skill = draft.roller.pick(master.finale.approaches).skill
    name = draft.told(
        draft.teller.fill(draft.teller.draw("tools.all", only=lambda row: row.fields.get("key") == skill.full_name))
    )
    scene = master.scene if master.is_at_finale else _unseen(master)[0]
    stash = Stash(scene.id, name, skill)
    if scene.place == master.scene.place:
        master.find_stash(stash, "stash-here")
        return
    master.update(stashes=(*master.progress.stashes, stash))
    master.tell("outcome", draft.tale("clue-find-item", here=scene.place))


def _meet_by_luck(master: Master) -> None:
    """Someone from elsewhere who has news that the heroes lack. Failing that, the patron, who has been busy."""
    draft, (person, piece) = master.draft, next(_news(master), (_patron(master), None))
    tale = "clue-lucky-word" if person.id in master.scene.cast else "clue-lucky-meeting"
    master.tell("outcome", introducing(draft.tale(tale, person=person.id)))
    master.meet([person])
    unknown = [secret for secret in master.adventure.secrets[:-1] if secret.id not in master.progress.secrets]
    if piece:
        master.update(sources=master.progress.sources | {piece.id: master.scene.place})
        master.reveal([piece])
    elif unknown:
        master.learn(unknown[0], "secret-told")
    else:
        master.reward(Boon(leverage=True), draft.say("lucky-leverage"))


def _news(master: Master) -> Iterator[tuple[Person, Evidence]]:
    for scene in (each for each in reversed(master.adventure.scenes) if each is not master.scene):
        # A scene's first piece is tied to what happens there.
        tied = [piece for piece in master.adventure.evidence if piece.scene == scene.id][:1]
        for person in (master.people[id] for id in scene.cast if master.people[id].role in (Role.WITNESS, Role.PATRON)):
            yield from ((person, p) for p in master.unfound(scene) if p.id in person.knows and p not in tied)
