"""People answer from what they know and want. The guilty and the innocent are asked, and answer, alike."""

from solo.campaign.campaign import called, mentioned
from solo.campaign.gm.case import Case, Effort
from solo.campaign.gm.efforts import roll
from solo.campaign.gm.master import Master
from solo.errors import SoloError
from solo.rules.vocabulary import Difficulty, Skill
from solo.story.adventure.model import Evidence, Person, Role
from solo.tables.prose import Mention, continuing

COAXING = (Skill.ETIQUETTE, Skill.BARGAIN, Skill.INTUITION)
# How far ahead the right piece of evidence puts the heroes in the finale.
PROOF = 1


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


def is_exposed(case: Case, person: Person) -> bool:
    """Whether the heroes know them to be guilty."""
    return person is case.schemer and (case.knows_who or case.progress.verdicts.get(person.id) == "caught")


def would_deny(case: Case, person: Person, piece: Evidence) -> bool:
    """Nobody claims never to have heard of what they told, or of what is about them."""
    is_theirs = piece.id in person.knows or person.id in mentioned(piece.text)
    return person in case.suspects() and person.role is not Role.FOE and not (piece.trait or is_theirs)


def talk(master: Master, word: str | None, acting: list[str]) -> None:
    person = person_here(master, word)
    draft, is_first = master.draft, person.id not in master.progress.talked
    if person.id in master.progress.wronged:
        master.tell("outcome", draft.tale("snub", person=person.id))
        return
    if is_exposed(master, person):
        _corner(master, person)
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
    manner = person.manner and (Mention(person.id), " ", *continuing(person.manner))
    master.tell("telling", master.describe(person), manner)
    master.speak(person, person.says)
    if person.role is not Role.FOE or master.understands:
        master.tell("telling", draft.tale("wants", person=person.id, thing=person.want))
    if master.adventure.mystery and person.claim:
        master.tell("telling", draft.tale("alibi", person=person.id))
        master.speak(person, person.claim)


def _corner(master: Master, person: Person) -> None:
    """The guilty own up to what is known, tell whatever they could have told, and let one secret slip."""
    draft = master.draft
    if master.progress.cornered:
        master.tell("outcome", draft.tale("defiant", person=person.id))
        master.reveal(news_from(master, person))
        return
    master.update(cornered=True)
    master.tell("outcome", draft.tale("cornered", person=person.id))
    master.learn(master.who_did_it, "secret-owned")
    master.reveal(news_from(master, person))
    unknown = [s for s in master.adventure.secrets[:-1] if s.id in person.knows and s.id not in master.progress.secrets]
    if unknown:
        master.learn(unknown[0], "secret-told")
    master.tell("outcome", draft.tale("unrepentant", person=person.id))


def put(master: Master, word: str | None, number: int, acting: list[str]) -> None:
    """Anyone under suspicion denies it. Telling a lie from the truth takes a roll, and there is one for each person."""
    draft, found = master.draft, master.found
    person = _at_bay(master, word) if master.is_at_finale else person_here(master, word)
    if not 1 <= number <= len(found):
        raise SoloError(f"There is no evidence {number}.", "`solo casebook` numbers what has been found.")
    piece = found[number - 1]
    master.tell("attempt", draft.tale("putting", person=person.id, here=master.found_at(piece)))
    if master.is_at_finale:
        _show_proof(master, piece)
    elif is_exposed(master, person):
        _corner(master, person)
    elif person.id in master.progress.wronged:
        master.tell("outcome", draft.tale("snub", person=person.id))
    elif related := [each for each in news_from(master, person) if each.secret == piece.secret]:
        master.tell("outcome", draft.tale("put-reminds", person=person.id))
        master.reveal(related)
    elif would_deny(master, person, piece) and person.id not in master.progress.verdicts:
        master.tell("outcome", draft.tale("put-denies", person=person.id))
        roll(master, Effort("put", acting[0], Skill.INTUITION, whom=person.id), Difficulty.TOUGH, acting)
    else:
        master.tell("outcome", draft.tale(_answer(master, person, piece), person=person.id))


def _answer(case: Case, person: Person, piece: Evidence) -> str:
    """The tale for an answer that takes no roll."""
    if piece.clears == person.id:
        return "put-cleared"
    if person.role is Role.FOE:
        return "put-foe"
    if piece.id in person.knows:
        return "put-own"
    if piece.trait and person in case.suspects():
        return "put-shares" if piece.trait in person.traits else "put-lacks"
    if person.id in mentioned(piece.text):
        return "put-named"
    return "nothing-more" if person in case.suspects() else "put-shrug"


def _at_bay(master: Master, word: str | None) -> Person:
    schemer, names = master.schemer, {id: master.name(id) for id in master.scene.cast}
    if master.progress.has_shown_proof:
        raise SoloError("The time for evidence has gone.", "Choose an approach, or try something of your own.")
    if word and word != schemer.id and called(word, names, "person here") != schemer.id:
        raise SoloError("This is no time for a quiet word.", f"Evidence can be put only to {names[schemer.id]} now.")
    return schemer


def _show_proof(master: Master, piece: Evidence) -> None:
    """There is time for one piece, and it must point at the schemer."""
    is_telling = master.incriminates(piece)
    master.update(has_shown_proof=True, edge=master.progress.edge + PROOF * is_telling)
    story = master.draft.tale("proof-tells" if is_telling else "proof-misses", person=master.schemer.id)
    master.tell("outcome", story, mechanics=master.draft.say("edge-now") * is_telling)
