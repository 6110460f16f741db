"""Spending a clue on the scene's benefit."""

from solo.campaign.campaign import Campaign, mentioned
from solo.campaign.draft import Draft
from solo.campaign.events import Entry, Sort, name_of
from solo.campaign.returning import someone_known
from solo.campaign.world import enter
from solo.errors import SoloError
from solo.rules.game import Boon, Hero
from solo.rules.vocabulary import Skill
from solo.story.npcs import Fixed, make_npc
from solo.story.places import draw_spot

BOONS = {"perception": Boon(sure=Skill.PERCEPTION), "heroism": Boon(luck=1)}
ADVANTAGES = {"set-up": Boon(set_up=True), "leverage": Boon(leverage=True)}
# These wait for the next journey, or the next question of fate.
KEPT = ("safe-travel", "fate")


def _boon(campaign: Campaign, hero: Hero, key: str, choice: str | None) -> Boon | None:
    if key == "advantage":
        return ADVANTAGES[choice or ("leverage" if campaign.game.momentum(hero).set_up else "set-up")]
    return BOONS.get(key)


def is_of_use(campaign: Campaign, hero: Hero, key: str, choice: str | None = None) -> bool:
    """Not if the hero has all that the benefit gives."""
    boon = _boon(campaign, hero, key, choice)
    return boon is None or campaign.game.granted(hero, boon) != hero


def spend(draft: Draft, id: str, choice: str | None) -> str:
    """Take the clue, and do whatever is the same in every story. Gives the benefit's key."""
    hero, benefit = draft.party[id], draft.benefit
    if not draft.game.momentum(hero).clues:
        raise SoloError(f"{hero.name} has no clue to spend.", "The rulebook says how one is earned.")
    if benefit is None:
        raise SoloError("This scene offers nothing more for a clue.", "Each new scene offers one benefit.")
    if choice and (benefit.key != "advantage" or choice not in ADVANTAGES):
        raise SoloError(f"This scene's benefit is not '{choice}'.", f"It is: {benefit.text}")
    if not is_of_use(draft, hero, benefit.key, choice):
        raise SoloError(f"That would give {hero.name} nothing now.", "Keep the clue for later.")
    boon = _boon(draft, hero, benefit.key, choice)
    hero = draft.game.granted(draft.game.granted(hero, boon) if boon else hero, Boon(clues=-1))
    if benefit.key in KEPT:
        draft.put("boons", benefit.key, value=True)
    draft.put("benefit", value=None)
    draft.change_heroes([hero], draft.say("clue-spent", text=benefit.text))
    return benefit.key


def improvise(draft: Draft, key: str) -> None:
    """With no hidden story to draw on, a place or a person is found for it, and kept in the world."""
    if not any(row.fields.get("key") == f"clue-{key}" for row in draft.library.table("tales.all").rows):
        return
    teller = draft.teller
    here = someone_known(draft, [Sort.PLACE]) or draw_spot(teller, [draft.setting]).id
    person = someone_known(draft, [Sort.PERSON], 1 if key == "aid" else 0) or make_npc(teller, Fixed())._id
    story = draft.tale(f"clue-{key}", here=here, person=person)
    for id, sort in ((here, Sort.PLACE), (person, Sort.PERSON)):
        is_new = not draft.fact("world", id) and teller.referents[id].name not in draft.entry_names.values()
        if is_new and id in mentioned(story):
            enter(draft, Entry(**vars(name_of(teller.referents[id])), sort=sort), id)
    draft.log("outcome", story)
