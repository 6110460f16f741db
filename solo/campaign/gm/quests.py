"""Beginning, pausing, leaving and ending an adventure."""

from dataclasses import replace

from solo.campaign.draft import Draft
from solo.campaign.events import Entry, Sort
from solo.campaign.gm.case import Progress
from solo.campaign.gm.master import Master
from solo.campaign.world import enter
from solo.errors import SoloError
from solo.rules.game import Boon
from solo.story.adventure.editing import restated
from solo.story.adventure.growing import grow_adventure
from solo.story.adventure.model import Adventure, Ending, Foundation, Role, Shape
from solo.story.adventure.outline import Wishes
from solo.story.adventure.scheme import load_scheme, scheme_ids, shapes_of
from solo.tables.prose import Prose

TOKENS = {Ending.TRIUMPH: 2, Ending.COSTLY: 1, Ending.DEFEAT: 1}
SHARE_OF_PAY = {Ending.TRIUMPH: 1, Ending.COSTLY: 0.5, Ending.DEFEAT: 0}


def next_adventure(draft: Draft, wishes: Wishes) -> Adventure:
    """Of a scheme that the campaign has not seen, or else has not seen for longest."""
    _check_free(draft)
    seen = [past["scheme"] for past in (draft.fact("past") or {}).values() if "scheme" in past]
    if seen and not wishes.scheme:

        def suits(id: str) -> bool:
            shapes = [
                s for s in shapes_of(draft.library, id) if s is not Shape.WITNESSES or wishes.mystery is not False
            ]
            return wishes.shape in shapes if wishes.shape else bool(shapes)

        last_seen = {id: number for number, id in enumerate(seen)}
        oldest_first = sorted(draft.roller.shuffled(scheme_ids(draft.library)), key=lambda id: last_seen.get(id, -1))
        wishes = replace(wishes, scheme=next(filter(suits, oldest_first), None))
    return grow_adventure(draft.library, draft.rules, draft.seed, wishes, draft.memory)


def _check_free(draft: Draft) -> None:
    if draft.fact("adventure", "progress") and not draft.fact("adventure", "progress", "ending"):
        raise SoloError("An adventure is under way.", "Finish it, or give it up with `solo quest abandon`.")


def begin(draft: Draft, adventure: Adventure) -> None:
    """In media res, the hook waits until the first contest is over."""
    _check_free(draft)
    adventure = restated(adventure, draft.rules)
    past, threads = list((draft.fact("past") or {}).values()), draft.entries(Sort.THREAD)
    friends = [
        id
        for id, entry in draft.entries(Sort.PERSON).items()
        if any(entry.name == tie.name for hero in draft.party.values() for tie in hero.ties)
    ]
    known = {name.casefold(): id for id, name in draft.entry_names.items()}
    aliases = {each.id: known[each.name.casefold()] for each in adventure.named if each.name.casefold() in known}
    number = draft.next_number("adventures")
    draft.put("adventure", value=None)
    draft.put("adventure", value={"story": adventure, "progress": Progress(adventure.scenes[0].id, aliases=aliases)})
    draft.put("markers", value=0)
    if adventure.scheme in scheme_ids(draft.library):
        draft.put("setting", value=load_scheme(draft.library, adventure.scheme).about.setting)
    master = Master(draft)
    draft.put("past", str(number), value={"title": master.told(adventure.title), "scheme": adventure.scheme})
    master.tell("adventure", adventure.title, mechanics=draft.say("how-to-play") * (not past), data={"number": number})
    if past and (prologue := _prologue(draft, past, list(threads), friends)):
        master.tell("telling", *prologue)
    if adventure.foundation is Foundation.LIVING_WORLD:
        master.hook()
    master.arrive(adventure.scenes[0])


def _prologue(draft: Draft, past: list[dict[str, str]], threads: list[str], friends: list[str]) -> list[Prose]:
    """Those who came through earlier adventures, what was left undone, and the heroes' own people."""
    living, passages = draft.entries(Sort.PERSON), []
    for key, role in (("recommended", "patron"), ("grudge", "schemer")):
        if earlier := next((each for each in reversed(past) if each.get(role) in living), None):
            passages.append(draft.tale(key, person=earlier[role], thing=(f"“{earlier['title']}”",)))
    if threads:
        passages.append(draft.tale("loose-end", thing=draft.roller.pick(threads[-2:])))
    if friends:
        passages.append(draft.tale("send-off", person=draft.roller.pick(friends)))
    return passages


def pause(draft: Draft) -> None:
    Master.at_work(draft).update(paused=True)
    draft.log("quest", mechanics=draft.say("paused"))


def resume(draft: Draft) -> None:
    master = Master(draft)
    if not master.progress.paused or master.progress.ending:
        raise SoloError("No adventure is paused.", "`solo status` shows where things stand.")
    master.update(paused=False)
    draft.log("quest", mechanics=draft.say("resumed"))
    if master.is_at_finale:
        master.tell("telling", *master.scene.text)
    else:
        master.arrive(master.scene)


def leave(draft: Draft, *, declining: bool) -> None:
    """Its secrets stay secret. What is abandoned is a loose end; those who were only glimpsed leave the story."""
    master = Master(draft)
    if master.progress.ending:
        raise SoloError("That adventure is over.", "Begin another with `solo quest begin`.")
    if declining and (master.progress.resolved or len(master.progress.visits) > 1):
        raise SoloError("It is too late to decline: the adventure has begun.", "Give it up with `solo quest abandon`.")
    title = master.told(master.adventure.title)
    if declining:
        for id in [
            id for own, id in master.ids.items() if own not in master.progress.aliases and draft.fact("world", id)
        ]:
            draft.put("world", id, "retired", value="declined")
    else:
        enter(draft, Entry(draft.say("thread-abandoned", text=title), sort=Sort.THREAD))
    for key in ("adventure", "pending", "then"):
        draft.put(key, value=None)
    draft.log("quest", mechanics=draft.say("declined" if declining else "abandoned", text=title))


def ending_for(master: Master, *, won: bool) -> Ending:
    """A triumph takes the finale, the secrets, no false accusation and, in a mystery, the right name."""
    is_just = not master.progress.wronged and (master.progress.unmasked or not master.adventure.mystery)
    if won and master.understands and is_just:
        return Ending.TRIUMPH
    return Ending.COSTLY if won or master.understands else Ending.DEFEAT


def end(master: Master, ending: Ending) -> None:
    """The ending, the pay, and then the whole truth with whatever was missed."""
    draft, adventure = master.draft, master.adventure
    draft.put("pending", value=None)
    draft.put("then", value=None)
    master.tell(
        "ending", adventure.endings[ending], mechanics=draft.say(f"ending-{ending}"), data={"ending": ending.value}
    )
    if ending is not Ending.DEFEAT:
        coins = int(adventure.pay.coins * SHARE_OF_PAY[ending])
        master.reward(Boon(coins=coins), draft.say(f"pay-{ending}", text=master.told(adventure.reward)), each=False)
    master.reward(Boon(advancement=TOKENS[ending]), draft.say("for-an-ending"))
    draft.change_heroes([draft.game.rested(hero) for hero in draft.party.values()], draft.say("recovered"))
    master.tell("truth", adventure.truth, hidden=True)
    missed = [secret.text for secret in adventure.secrets if secret.id not in master.progress.secrets]
    for text in missed:
        master.tell("missed", text, hidden=True)
    for piece in [piece for piece in adventure.evidence if piece.id not in master.progress.evidence]:
        place = master.name(master.scenes[piece.scene].place)
        master.tell("missed", piece.text, hidden=True, data={"place": place})
    draft.log("quest", mechanics=draft.say("tally", number=len(master.progress.evidence), most=len(adventure.evidence)))
    master.update(ending=ending)
    _remember(master, ending)


def _remember(master: Master, ending: Ending) -> None:
    draft, title = master.draft, master.told(master.adventure.title)
    patron = next((person for person in master.adventure.cast if person.role is Role.PATRON), None)
    record = {"ending": ending.value}
    if patron and ending is not Ending.DEFEAT:
        record["patron"] = master.ids[patron.id]
    if ending is not Ending.TRIUMPH:
        record["schemer"] = master.ids[master.schemer.id]
        enter(draft, Entry(draft.say("thread-unmended", text=title), sort=Sort.THREAD))
    for key, value in record.items():
        draft.put("past", str(draft.fact("counts", "adventures")), key, value=value)
    for id in master.progress.met:
        entry = draft.entry(master.ids[id])
        note = draft.say("was-schemer" if id == master.schemer.id else "was-in", text=title)
        draft.put("world", master.ids[id], value=replace(entry, notes=(*entry.notes, note)))
