"""Beginning, pausing, leaving and ending an adventure."""

from collections.abc import Sequence
from dataclasses import replace

from solo.campaign.draft import Draft
from solo.campaign.gm import past
from solo.campaign.gm.case import Pause, Progress
from solo.campaign.gm.master import DECLINED, Master
from solo.errors import SoloError
from solo.rules.game import Boon
from solo.story.adventure.editing import restated
from solo.story.adventure.growing import grow_adventure
from solo.story.adventure.model import Adventure, Ending, Foundation, Shape
from solo.story.adventure.outline import Wishes
from solo.story.adventure.scheme import load_scheme, scheme_ids, shapes_of

TOKENS = {Ending.TRIUMPH: 2, Ending.COSTLY: 1, Ending.DEFEAT: 1}
SHARE_OF_PAY = {Ending.TRIUMPH: 1, Ending.COSTLY: 0.5, Ending.DEFEAT: 0}


def next_adventure(draft: Draft, wishes: Wishes) -> Adventure:
    """Of a scheme and a shape that the campaign has not seen, or else has not seen for longest."""
    _check_free(draft)
    if draft.fact("past") and not wishes.scheme:

        def shapes(id: str) -> list[Shape]:
            suited = (each for each in shapes_of(draft.library, id) if wishes.shape in (None, each))
            return [each for each in suited if each is not Shape.WITNESSES or wishes.mystery is not False]

        if scheme := next(filter(shapes, past.oldest_first(draft, "scheme", scheme_ids(draft.library))), None):
            wishes = replace(wishes, scheme=scheme, shape=past.oldest_first(draft, "shape", shapes(scheme))[0])
    memory = past.memory_of(draft)
    adventure = grow_adventure(draft.library, draft.rules, draft.seed, wishes, memory)
    draft.memory.adopt(memory)
    return adventure


def _check_free(draft: Draft) -> None:
    if draft.fact("adventure", "progress") and not draft.fact("adventure", "progress", "ending"):
        raise SoloError("An adventure is under way.", "Finish it, or give it up with `solo quest abandon`.")


def begin(draft: Draft, adventure: Adventure) -> None:
    """In media res, the hook waits until the first contest is over."""
    _check_free(draft)
    adventure = restated(adventure, draft.rules)
    is_first, returning = not draft.fact("past"), past.returning_cast(draft)
    known = {name.casefold(): id for id, name in draft.entry_names.items()}
    aliases = {each.id: known[each.name.casefold()] for each in adventure.named if each.name.casefold() in known}
    number = draft.next_number("adventures")
    draft.put("adventure", value=None)
    about = (
        load_scheme(draft.library, adventure.scheme).about if adventure.scheme in scheme_ids(draft.library) else None
    )
    progress = Progress(
        adventure.scenes[0].id, aliases=aliases, returning=returning, avoid=about.avoid if about else ()
    )
    draft.put("adventure", value={"story": adventure, "progress": progress})
    draft.put("markers", value=0)
    if about:
        draft.put("setting", value=about.setting)
    master = Master(draft)
    master.tell("adventure", adventure.title, mechanics=draft.say("how-to-play") * is_first, data={"number": number})
    past.tell_prologue(master)
    past.record(draft, title=master.told(adventure.title), scheme=adventure.scheme, shape=adventure.shape)
    if adventure.foundation is Foundation.LIVING_WORLD:
        master.hook()
    master.arrive(adventure.scenes[0])


def pause(draft: Draft) -> None:
    """The countdown and the scene's benefit wait with it."""
    master = Master.at_work(draft)
    master.leave_scene()
    master.update(paused=Pause(draft.markers, draft.setting))
    draft.put("benefit", value=None)
    draft.log("quest", mechanics=draft.say("paused"))


def resume(draft: Draft) -> None:
    master = Master(draft)
    if not (kept := master.progress.paused) or master.progress.ending:
        raise SoloError("No adventure is paused.", "`solo status` shows where things stand.")
    master.update(paused=None)
    draft.put("markers", value=kept.markers)
    draft.put("setting", value=kept.setting)
    draft.log("quest", mechanics=draft.say("resumed"))
    if master.is_pressed:
        master.enter_scene()
        master.tell("telling", *master.scene.text)
    else:
        master.arrive(master.scene)


def leave(draft: Draft, *, declining: bool) -> None:
    """Its secrets stay secret. What is abandoned is a loose end; those who were only glimpsed leave the story."""
    master = Master(draft)
    if master.progress.ending:
        raise SoloError("That adventure is over.", "Begin another with `solo quest begin`.")
    # In media res, the offer is not heard until the first scene has been faced.
    is_offered_late = master.adventure.foundation is Foundation.IN_MEDIA_RES
    if declining and (len(master.progress.visits) > 1 or (master.progress.resolved and not is_offered_late)):
        raise SoloError("It is too late to decline: the adventure has begun.", "Give it up with `solo quest abandon`.")
    title = master.told(master.adventure.title)
    if declining:
        for id in [
            id for own, id in master.ids.items() if own not in master.progress.aliases and draft.fact("world", id)
        ]:
            draft.put("world", id, "retired", value=DECLINED)
    else:
        past.leave_loose(draft, draft.say("thread-abandoned", text=title))
    for key in ("adventure", "pending", "then"):
        draft.put(key, value=None)
    draft.log("quest", mechanics=draft.say("declined" if declining else "abandoned", text=title))


def shortfalls(master: Master) -> list[str]:
    """What keeps the heroes from a triumph: it takes the finale, the secrets, justice and, in a mystery, the name."""
    progress = master.progress
    lacks = {
        "short-of-victory": not progress.resolved.get(master.finale.id),
        "short-of-secrets": not master.understands,
        "short-of-justice": bool(progress.wronged),
        "short-of-a-name": bool(master.adventure.mystery) and not (progress.unmasked or progress.cornered),
    }
    return [key for key, is_lacking in lacks.items() if is_lacking]


def ending_for(master: Master, *, won: bool) -> Ending:
    if not shortfalls(master):
        return Ending.TRIUMPH
    return Ending.COSTLY if won or master.understands else Ending.DEFEAT


def end(master: Master, ending: Ending, why: Sequence[str] = ()) -> None:
    """The ending, the pay, and then the whole truth with whatever was missed."""
    draft, adventure = master.draft, master.adventure
    draft.put("pending", value=None)
    draft.put("then", value=None)
    verdict = " ".join(map(draft.say, (f"ending-{ending}", *why)))
    master.tell("ending", adventure.endings[ending], mechanics=verdict, data={"ending": ending.value})
    if ending is not Ending.DEFEAT:
        coins = int(adventure.pay.coins * SHARE_OF_PAY[ending])
        master.reward(Boon(coins=coins), draft.say(f"pay-{ending}", text=master.told(adventure.reward)), each=False)
    master.reward(Boon(advancement=TOKENS[ending]), draft.say("for-an-ending"))
    draft.change_heroes([draft.game.rested(hero) for hero in draft.party.values()], draft.say("recovered"))
    past.remember(master, ending)
    master.tell("truth", adventure.truth, hidden=True)
    missed = [secret.text for secret in adventure.secrets if secret.id not in master.progress.secrets]
    for text in missed:
        master.tell("missed", text, hidden=True)
    for piece in [piece for piece in adventure.evidence if piece.id not in master.progress.evidence]:
        place = master.name(master.scenes[piece.scene].place)
        master.tell("missed", piece.text, hidden=True, data={"place": place})
    draft.log("quest", mechanics=draft.say("tally", number=len(master.progress.evidence), most=len(adventure.evidence)))
    master.update(ending=ending)
