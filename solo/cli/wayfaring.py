"""`solo journey`, `countdown` and `prompts`, when they are part of a campaign."""

from solo.campaign import countdown, journeys
from solo.campaign.draft import Draft
from solo.campaign.lines import Kind
from solo.campaign.scenes import is_free
from solo.cli.generating import Batch
from solo.cli.output import remark
from solo.cli.playing import logged, opened, show_result, told
from solo.render.campaign import event_views
from solo.render.results import View, result_view
from solo.story.prompts import make_prompts
from solo.story.storyteller import Setting


def travel(batch: Batch, given: Setting | None, legs: int, markers: int | None) -> bool:
    """False if the heroes are too busy to set out, so that a journey can only be imagined."""
    if not is_free(opened(batch)):
        remark("Note: the heroes are in the middle of something, so this journey costs them nothing.")
        return False

    def move(draft: Draft) -> None:
        setting = given or (Setting.TOWN if draft.setting is Setting.TOWN else Setting.WILDS)
        if markers is not None:
            draft.put("markers", value=markers)
        journey = journeys.set_out(draft, setting, legs)
        safe: View = {"text": draft.told(draft.events[-1].story), "setting": setting.value, "legs": []}
        draft.result = {**(result_view(journey, draft.teller.referents) if journey else safe), "seed": draft.seed}

    _show(batch, logged(batch, Kind.MOVE, move))
    return True


def count_down(batch: Batch, markers: int | None, setting: Setting | None, faces: list[int] | None) -> None:
    def move(draft: Draft) -> None:
        result = countdown.step(draft, draft.dice, setting, markers)
        draft.result = {**result_view(result, draft.teller.referents), "seed": draft.seed}

    _show(batch, logged(batch, Kind.MOVE, move, faces))


def logged_prompts(batch: Batch, setting: Setting) -> View:
    def move(draft: Draft) -> None:
        draft.result = {**result_view(make_prompts(draft.teller, setting), draft.teller.referents), "seed": draft.seed}
        draft.log("result", mechanics=draft.say("prompts"), data={"generator": "prompts", **draft.result})

    return logged(batch, Kind.SIDE, move).result or {}


def _show(batch: Batch, draft: Draft) -> None:
    show_result(batch, draft, told(event_views(draft, draft.events)), offering=True)
