"""Scenes, the oracle and the generators, when they are part of a campaign."""

from dataclasses import replace
from typing import Any

from solo.campaign.campaign import Benefit, Campaign
from solo.campaign.draft import Draft
from solo.campaign.events import Sort
from solo.campaign.returning import returning, someone_known
from solo.errors import SoloError
from solo.story.nudges import Nudge, make_nudge
from solo.story.oracle import Answer, Fate, Question
from solo.story.scenes import ClueBenefit, Scene, make_scene, roll_clue_benefit
from solo.story.setting import Pointed, is_pointed, is_town_off, pointed, whole_result
from solo.story.storyteller import Setting
from solo.tables.english import Pronouns
from solo.tables.prose import Prose, joined


def open_scene(draft: Draft, title: Prose, benefit: ClueBenefit | None = None, **more: Any) -> None:
    """Each scene has a benefit of its own for a clue."""
    benefit = benefit or roll_clue_benefit(draft.teller, draft.roller.fork(f"benefit {len(draft.events)}"))
    text, number = draft.told(benefit.text), draft.next_number("scenes")
    draft.put("benefit", value=Benefit(benefit.key, text))
    draft.log("scene", title, data={"number": number, "benefit": benefit.key}, **more)


def is_free(campaign: Campaign) -> bool:
    """Whether a generated scene or journey is really the next thing that happens."""
    return not campaign.pending and not campaign.is_on_adventure


def scene(draft: Draft, kind: str | None) -> Scene | Pointed:
    if is_pointed(draft.library, "scenes"):
        result = whole_result(draft.teller.drawer, "scene")
        if is_free(draft):
            open_scene(draft, (draft.told(result.text).partition(" · ")[0],))
        return result
    made = make_scene(draft.teller, kind)
    if is_free(draft):
        draft.put("setting", value=made._setting)
        open_scene(draft, (made.place,), made.clue)
    id = someone_known(draft)
    return replace(made, text=joined([made.text, returning(draft, "scenes", id)])) if id else made


def propose(draft: Draft, text: str, setting: Setting | None) -> None:
    """Half of all surprises alter the scene, and half interrupt it."""
    if not is_free(draft):
        raise SoloError(
            "An adventure is choosing the scenes.", "Follow a lead, or set it aside with `solo quest pause`."
        )
    draft.put("setting", value=setting or draft.setting)
    face, surprises = draft.dice.roll(range(1, 101), "d100"), draft.settings.surprises
    how = "expected" if face > surprises else "altered" if face > surprises // 2 else "interrupted"
    open_scene(draft, (text,))
    story: Prose = ()
    if how != "expected" and is_town_off(draft.library):
        known, drawer = someone_known(draft) if how == "interrupted" else None, draft.teller.drawer
        story = returning(draft, "interruptions", known) if known else ()
        story = joined([story, pointed(drawer, "complications") or pointed(drawer, "muse")])
    elif how == "altered":
        story = draft.teller.fill(draft.teller.draw("returns.alterations", [draft.setting]))
    elif how == "interrupted":
        story = returning(draft, "interruptions", someone_known(draft))
    benefit = draft.benefit
    mechanics = [
        draft.say(f"scene-{how}", number=face, most=surprises),
        draft.say("benefit", text=benefit.text if benefit else ""),
    ]
    draft.log("twist", story, "\n".join(mechanics), data={"outcome": how, "dice": [face]})
    draft.result = {"text": draft.told(story, draft.events[-1].names) or text, "outcome": how, "dice": [face]}


def nudge(draft: Draft, name: str | None, pronouns: Pronouns | None, flashback: bool | None) -> Nudge:
    people = draft.living(Sort.PERSON)
    named = [id for id, each in people.items() if name and f" {name.casefold()} " in f" {each.casefold()} "]
    id = named[0] if named else None if name or pronouns else someone_known(draft, [Sort.PERSON], 0.8)
    if id:
        draft.teller.referents[id] = draft.entry(id).referent
    return make_nudge(draft.teller, name, pronouns, flashback, id)


def ask(draft: Draft, question: Question) -> Answer:
    """A clue that was spent on fate makes the next yes or no a yes."""
    if isinstance(question, Fate) and draft.fact("boons", "fate"):
        draft.put("boons", "fate", value=None)
        return Answer(draft.teller.line("yes-plain"), "yes", (), draft.say("fated"))
    return question.ask(draft.teller)


def stir(draft: Draft) -> None:
    """Now and then, an answer brings news of an open thread."""
    if id := someone_known(draft, [Sort.THREAD, Sort.CLOCK], draft.settings.events / 100):
        draft.log("twist", returning(draft, "events", id), draft.say("stirred"), data={"entry": id})
