"""Undo, redo and the seed: the state is the fold of the lines that stand, and the dice follow from it."""

from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from solo.campaign.state import difference, merge
from solo.cli import playing

EVERY_KIND = [
    "note Rain.",
    "note --say Hello.",
    "session",
    "settings surprises 80",
    "ask is it so",
    "roll 2d6",
    "roll people.manners",
    "npc",
    "keep",
    "world add clock the flood",
    "world tick flood",
    "world note flood Rising.",
    "world rename flood the tide",
    "world retire tide",
    "world restore tide",
    "scene",
    "next Breakfast",
    "complication",
    "nudge",
    "prompts",
    "check stealth --dice 1,3",
    "trade clue",
    "clue",
    "prepare",
    "harm 2",
    "rest",
    "gain 2 gold",
    "countdown",
    "hero add --name Bo",
    "hero set coins 3 --hero Bo",
    "hero retire Bo",
    "contest --foe bandit",
    "act auto",
    "quest begin --length short --foundation living-world",
    "quest pause",
    "journey",
]
STORY = ["next Breakfast", "ask is it so", "npc", "countdown", "prepare", "nudge", "contest --foe bandit --auto"]


def standing(campaign):
    return replace(campaign.state(), lines=0)


def test_undo_and_redo_cover_every_kind_of_command_in_the_state_and_the_log(freeform):
    states, log = [standing(freeform)], freeform.events()
    for line in EVERY_KIND:
        freeform(line)
        states.append(standing(freeform))
    whole_log = freeform.events()
    for line, before in zip(reversed(EVERY_KIND), reversed(states[:-1]), strict=True):
        assert freeform.one("undo")["result"] == {"command": line}
        assert standing(freeform) == before
    assert freeform.events() == log
    for after in states[1:]:
        freeform("redo")
        assert standing(freeform) == after
    assert freeform.events() == whole_log
    assert "nothing to redo" in freeform.refusal("redo")


def test_a_new_command_ends_the_chance_to_redo_and_the_beginning_cannot_be_undone(freeform):
    freeform("note One.", "undo", "note Two.")
    assert "nothing to redo" in freeform.refusal("redo")
    freeform("undo", "undo")
    assert "where the campaign begins" in freeform.refusal("undo")


def test_undo_is_no_way_to_roll_again(freeform):
    for line in STORY:
        first = freeform(line)
        freeform("undo")
        assert freeform(line) == first


def test_the_same_seed_and_commands_tell_the_same_story_and_another_seed_another(solo, campaign_at, tmp_path):
    logs = []
    for name, seed in (("a", "same"), ("b", "same"), ("c", "other")):
        solo("new", tmp_path / name, "--freeform", "--seed", seed)
        campaign_at(tmp_path / name)(*STORY)
        logs.append(campaign_at(tmp_path / name).events())
    assert logs[0] == logs[1] != logs[2]


def test_notes_and_looking_do_not_change_the_dice(freeform):
    chatty = freeform.copy("chatty")
    for line in STORY:
        chatty("note Hm.", "status", "npc -n 2", "ask is it so --odds", "session")
        assert chatty(line) == freeform(line)


def test_side_rolls_do_not_change_the_dice_of_a_move(freeform):
    curious = freeform.copy("curious")
    curious("ask is it so", "roll 3d6", "muse")
    assert curious.one("check stealth")["dice"] == freeform.one("check stealth")["dice"]


def test_a_command_that_opens_a_session_in_the_shell_rolls_as_it_does_outside(freeform):
    single = freeform.copy("single")
    for line in [*STORY, "rest", "prepare --leverage"]:
        assert freeform.shell(line)[0]["text"] == single(line).strip("\n")


def test_the_state_that_a_command_leaves_is_the_state_that_its_line_folds_to(freeform, monkeypatch):
    drafts, heeded, pick = [], playing._heeded, Random("fold").choice
    monkeypatch.setattr(playing, "_heeded", lambda campaign: drafts.append(campaign) or heeded(campaign))
    for line in [*EVERY_KIND[:-2], *[None] * 25]:
        freeform(line or pick(freeform.one("status")["options"])["command"])
        assert drafts[-1].state == freeform.state()


KEYS = st.sampled_from("abc")
FACTS = st.dictionaries(
    KEYS, st.recursive(st.integers(0, 2) | st.lists(KEYS), lambda v: st.dictionaries(KEYS, v), max_leaves=6)
)


@settings(max_examples=50)
@given(FACTS, FACTS)
def test_the_difference_of_two_sets_of_facts_turns_one_into_the_other(old, new):
    merge(old, difference(old, new))
    assert old == new
