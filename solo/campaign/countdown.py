"""The countdown, which a campaign keeps by itself."""

from solo.campaign import returning
from solo.campaign.draft import Draft
from solo.campaign.gm.master import Master
from solo.dice.roller import Roller
from solo.story.complications import Countdown, step_countdown
from solo.story.storyteller import Setting


def step(
    draft: Draft, dice: Roller | None = None, setting: Setting | None = None, markers: int | None = None
) -> Countdown:
    """Add a marker and roll. The die is the campaign's own unless `dice` are given.

    In an adventure, the scheme takes a step when it fires, unless a clue has been spent on fate.
    """
    own = draft.roller.fork(f"countdown {len(draft.events)}")
    result = step_countdown(
        draft.teller,
        draft.markers if markers is None else markers,
        setting or draft.setting,
        dice or own,
        lambda where: returning.complication(draft, where),
    )
    draft.put("markers", value=result.markers)
    rolled = draft.say(
        "countdown-fires" if result.complication else "countdown", number=result.total, most=result.against
    )
    draft.log(
        "countdown",
        result.complication.text if result.complication else (),
        rolled,
        data={"dice": list(result.dice), "against": result.against, "markers": result.markers},
    )
    if result.complication and draft.is_on_adventure:
        _move_the_scheme(Master(draft))
    return result


def _move_the_scheme(master: Master) -> None:
    draft = master.draft
    master.update(hampered=True)
    draft.log("edge", mechanics=draft.say("hampered"))
    if draft.fact("boons", "fate"):
        draft.put("boons", "fate", value=None)
        draft.log("oracle", mechanics=draft.say("fated-delay"))
    else:
        master.take_step()
