"""The heroes of a campaign, and its sessions and settings."""

from collections.abc import Mapping
from dataclasses import fields

from solo.campaign.campaign import Settings
from solo.campaign.draft import Draft
from solo.campaign.events import Entry, Sort
from solo.campaign.world import enter
from solo.errors import SoloError, suggest
from solo.rules.game import Hero
from solo.story.heroes import PERSONAL, personal

SWITCH = {"on": True, "off": False, "yes": True, "no": False}
WORDS: dict[str, Mapping[str, object]] = {
    "dice": {"rolled": "rolled", "physical": "physical"},
    "plain": SWITCH,
    "spoilers": SWITCH,
}


def join(draft: Draft, hero: Hero) -> None:
    """Those who matter to them, and their unfinished business, come into the world with them."""
    _check_name(draft, hero.name)
    id = draft.next_id("hero", "heroes")
    draft.put("party", id, value=hero)
    taken = {name.casefold() for name in draft.entry_names.values()}
    tied = draft.say("note-tie", person=hero.name)
    entries = [
        Entry(tie.name, tie.pronouns, tie.trade, sort=Sort.PERSON, notes=(f"{tied} {tie.text}".strip(),))
        for tie in hero.ties
    ]
    for entry in (*entries, *(Entry(thread, sort=Sort.THREAD) for thread in hero.threads)):
        if entry.name.casefold() not in taken:
            enter(draft, entry)
    told = draft.say("hero-is" if hero.description else "hero-joins", person=hero.name, text=hero.description)
    about = (told, *hero.background[:2], *(tie.text for tie in hero.ties if tie.text))
    draft.log("hero", (" ".join(about),), data={"hero": id})


def leave(draft: Draft, id: str) -> None:
    """They stay in the world, as a person. Undo brings the sheet back."""
    hero = draft.party[id]
    if len(draft.party) == 1:
        raise SoloError("A campaign needs a hero.", "Add another first, with `solo hero add`.")
    draft.put("party", id, value=None)
    draft.put(
        "world",
        id,
        value=Entry(hero.name, hero.pronouns, sort=Sort.PERSON, notes=(hero.description,) * bool(hero.description)),
    )
    draft.log("hero", mechanics=draft.say("hero-leaves", person=hero.name))


def correct(draft: Draft, id: str, what: str, value: str) -> None:
    hero, key = draft.party[id], what.casefold()
    if key not in PERSONAL:
        draft.change_heroes([draft.game.corrected(hero, what, value)], draft.say("corrected"))
        return
    if key == "name":
        if draft.pending:
            raise SoloError("A hero cannot be renamed in the middle of a roll or a contest.", "Finish it first.")
        _check_name(draft, value, but=id)
    draft.put("party", id, value=personal(hero, key, value))
    draft.log("sheet", mechanics=draft.say("changed", person=hero.name, what=key, text=value))


def _check_name(draft: Draft, name: str, but: str = "") -> None:
    if name.casefold() in (each.casefold() for id, each in draft.hero_names.items() if id != but):
        raise SoloError(f"There is a hero called {name} already.", "Give this one another name.")


def begin_session(draft: Draft) -> None:
    number = draft.next_number("sessions")
    draft.log("session", mechanics=draft.say("session", number=number), data={"number": number})


def setting_named(name: str) -> str:
    known = [field.name for field in fields(Settings)]
    if name.casefold() not in known:
        raise SoloError(f"There is no setting '{name}'.", suggest(name, known))
    return name.casefold()


def choose(draft: Draft, name: str, word: str) -> None:
    key, digits = setting_named(name), word.removesuffix("%")
    if key in WORDS:
        if (value := WORDS[key].get(word.casefold())) is None:
            raise SoloError(f"'{key}' cannot be '{word}'.", suggest(word, WORDS[key]))
    elif not (digits.isascii() and digits.isdigit() and len(digits) <= 3 and (value := int(digits)) <= 100):
        raise SoloError(f"'{key}' is a percentage, and '{word}' is not.", "Give a whole number from 0 to 100.")
    draft.put("settings", key, value=value)
    draft.log("setting", mechanics=draft.say("setting", what=key, text=word))
