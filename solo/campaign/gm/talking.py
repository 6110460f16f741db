"""People answer from what they know and want. The guilty and the innocent are asked, and answer, alike."""

from solo.campaign.campaign import called
from solo.campaign.gm.case import Case, Effort
from solo.campaign.gm.efforts import roll
from solo.campaign.gm.master import Master
from solo.errors import SoloError
from solo.rules.vocabulary import Difficulty, Skill
from solo.story.adventure.model import Evidence, Person, Role
from solo.tables.prose import Mention, continuing

COAXING = (Skill.ETIQUETTE, Skill.BARGAIN, Skill.INTUITION)


def person_here(master: Master, word: str | None) -> Person:
    if master.is_pressed:
        raise SoloError(
            "This is no time for a quiet word.", "Deal with it first, or make talk your own action: `try ... --skill`."
        )
    names = {person.id: master.name(person.id) for person in master.present()}
    if not names or (word is None and len(names) > 1):
        raise SoloError(
            "Say whom." if names else "Nobody is here to talk to.",
            f"There are: {', '.join(names.values())}." if names else "Follow a lead, or go back.",
        )
    return master.people[word if word in names else called(word, names, "person here") if word else next(iter(names))]


def news_from(case: Case, person: Person) -> list[Evidence]:
    """What they could tell, once the scene's business is out of the way."""
    return [piece for piece in case.unfound(case.scene) if piece.id in person.knows and case.is_resolved]


def talk(master: Master, person: Person, acting: list[str]) -> None:
    draft, is_first = master.draft, person.id not in master.progress.talked
    if person.id in master.progress.wronged:
        master.tell("outcome", draft.tale("snub", person=person.id))
        return
    if is_first:
        _introduce(master, person)
    if news := news_from(master, person):
        hero = draft.party[acting[0]]
        skill = max(COAXING, key=lambda each: draft.game.chance(hero, each, Difficulty.MEDIUM))
        roll(
            master,
            Effort("coax", acting[0], skill, whom=person.id, evidence=tuple(p.id for p in news)),
            Difficulty.MEDIUM,
            acting,
        )
    elif not is_first:
        master.tell("outcome", draft.tale("nothing-more", person=person.id))


def _introduce(master: Master, person: Person) -> None:
    """What the opposition wants is part of the secret."""
    draft = master.draft
    master.update(talked=(*master.progress.talked, person.id))
    manner = (Mention(person.id), " ", *continuing(person.manner))
    master.tell("telling", master.describe(person), manner)
    master.speak(person, person.says)
    if person.role is not Role.FOE or master.understands:
        master.tell("telling", draft.tale("wants", person=person.id, thing=person.want))
    if master.adventure.mystery and person.claim:
        master.tell("telling", draft.tale("alibi", person=person.id))
        master.speak(person, person.claim)


def put(master: Master, person: Person, number: int, acting: list[str]) -> None:
    """Anyone under suspicion denies it. Telling a lie from the truth takes a roll, and there is one for each person."""
    draft, found = master.draft, master.found
    if not 1 <= number <= len(found):
        raise SoloError(f"There is no evidence {number}.", "`solo casebook` numbers what has been found.")
    piece = found[number - 1]
    is_suspect = person in master.suspects() and person.role is not Role.FOE
    draft.log("attempt", (draft.say("putting", number=number, person=master.name(person.id)),))
    if person.id in master.progress.wronged or piece.clears == person.id:
        master.tell("outcome", draft.tale("put-cleared" if piece.clears == person.id else "snub", person=person.id))
    elif piece.trait and is_suspect:
        master.tell(
            "outcome", draft.tale("put-shares" if piece.trait in person.traits else "put-lacks", person=person.id)
        )
    elif related := [each for each in news_from(master, person) if each.secret == piece.secret]:
        master.tell("outcome", draft.tale("coax-success", person=person.id))
        master.reveal(related)
    elif not is_suspect or person.id in master.progress.verdicts:
        master.tell("outcome", draft.tale("nothing-more" if is_suspect else "put-shrug", person=person.id))
    else:
        master.tell("outcome", draft.tale("put-denies", person=person.id))
        roll(master, Effort("put", acting[0], Skill.INTUITION, whom=person.id), Difficulty.TOUGH, acting)
