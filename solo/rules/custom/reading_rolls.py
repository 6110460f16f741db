"""Reading the rolls of a rules file, and trying them out to find those that cannot be played."""

import math
from dataclasses import replace

from solo.rules.custom.book import Odds, Scale
from solo.rules.custom.formulas import ELSE, dice_of, span_of
from solo.rules.custom.house import House
from solo.rules.custom.rolls import BONUS, DIFFICULTY, STAT, Band, Roll
from solo.rules.custom.source import Entry, find, named
from solo.rules.vocabulary import Difficulty

ROLL_KEYS = ("dice", "count", "outcomes", "success", "clue", "set_up")
EXAMPLE = '[rolls.action], and on the next lines dice = "2d6 + stat" and success = "7+"'
OUTCOMES = 'outcomes = { hit = "7+", miss = "else" }'


def read_odds(top: Entry, house: House, scale: Scale) -> Odds:
    table, levels = top["rolls"], top["difficulties"]
    if not (entries := table.entries(EXAMPLE)):
        table.refuse("There is no roll.", f"Add one, like: {EXAMPLE}")
    difficulties = {
        find(each.key, map(str, Difficulty)) or each.key: each.number()
        for each in levels.entries("[difficulties], and on the next line tough = -2")
    }
    rolls = {each.key: _roll(each, house, scale) for each in entries}
    odds = Odds(house, scale, rolls, difficulties)
    if odds.has_targets and not all(level in difficulties for level in Difficulty):
        (levels or next(each for each in entries if rolls[each.key].uses(DIFFICULTY))).refuse(
            "A roll uses `difficulty`, so easy, medium and tough each need a number.",
            "Write them like: difficulties = { easy = 10, medium = 13, tough = 16 }",
        )
    if not odds.main.can_fail:
        mend = 'Add a line like success = "7+", or name the outcomes that succeed, like success = ["hit"].'
        entries[0].refuse("Stories use the first roll, and this one does not say what succeeds.", mend)
    for each in entries:
        with each["dice"].blamed():
            _check_bands(each, odds)
            _check_direction(each, levels, odds)
        rolls[each.key] = _with_earnings(each, odds)
    return odds


def _roll(entry: Entry, house: House, scale: Scale) -> Roll:
    entry.entries(EXAMPLE, ROLL_KEYS)
    values = scale.values(scale.even(scale.middle), {}) | {STAT: scale.middle, BONUS: 0, DIFFICULTY: 1}

    def range_at(place: Entry) -> str:
        with place.blamed():
            span_of(text := place.text("7+"), values)
        return text

    with entry["dice"].blamed():
        if isinstance(dice_of(dice := entry["dice"].text("2d6 + stat"), values), int):
            entry["dice"].refuse(f"'{dice}' rolls no dice.", 'Write it like "2d6 + stat" or "(stat)d6".')
    bands = [Band(each.key, range_at(each)) for each in entry["outcomes"].entries(OUTCOMES)]
    if (success := entry["success"]) and bands:
        won = _outcomes(success, bands)
        if len(won) in (0, len(bands)):
            mend = f"Name those that succeed, and leave one that fails, as in: {OUTCOMES}"
            success.refuse(f"{'Every' if won else 'No'} outcome is a success.", mend)
        bands = [replace(band, success=band.name in won) for band in bands]
    elif success:
        if math.isfinite((span := span_of(range_at(success), values)).high - span.low):
            # A bonus would carry a good roll out of it.
            mend = f'Write "{span.low}+" for that or more, or "{span.high}-" for that or less.'
            success.refuse(f"'{success.value}' does not say whether high or low is good.", mend)
        bands = [Band(house.say("success"), range_at(success), True), Band(house.say("failure"), ELSE, False)]
    return Roll(entry.key, dice, range_at(entry["count"]) if entry["count"] else "", tuple(bands))


def _outcomes(entry: Entry, bands: list[Band]) -> set[str]:
    if not bands:
        entry.refuse(f"'{entry.key}' names outcomes, and this roll has none.", f"Add a line like: {OUTCOMES}")
    with entry.blamed():
        return {named(word, (band.name for band in bands), "outcome") for word in entry.words(f'["{bands[0].name}"]')}


def _check_bands(entry: Entry, odds: Odds) -> None:
    """For a new hero's best and worst scores, every total has an outcome, and none is hidden by an earlier one."""
    roll, fitted, chosen = odds.rolls[entry.key], dict[Band, Band](), set[Band]()
    for score in (odds.scale.scores[0], odds.scale.scores[-1]):
        placed = roll.placed(odds.plain(score))
        if not roll.bands:
            # It need not be small enough to count.
            _ = placed.hits and placed.pool
            return
        for total in placed.totals()[0]:
            if not (fitting := [band for band, span in zip(roll.bands, placed.spans, strict=True) if total in span]):
                entry["outcomes"].refuse(
                    f"There is a gap: no outcome for a total of {total}, with a stat of {score}.",
                    f'Widen a range, or end with one like miss = "{ELSE}".',
                )
            chosen.add(fitting[0])
            fitted |= dict.fromkeys(fitting, fitting[0])
    for band in (band for band in fitted if band not in chosen and band.range.casefold() != ELSE):
        entry["outcomes"][band.name].refuse(
            f"'{band.name}' can never come up, because '{fitted[band].name}' takes its totals first.",
            "The first outcome that fits is used, so put the narrower one first.",
        )


def _check_direction(entry: Entry, levels: Entry, odds: Odds) -> None:
    if not (roll := odds.rolls[entry.key]).can_fail:
        return
    scale, is_main = odds.scale, roll is odds.main
    if is_main and odds.swing(roll, STAT, max(1, scale.scores[0] - scale.scores[-1])) < 0:
        mend = 'Add the stat to a roll that must be high, or roll under it with success = "<= stat".'
        entry["dice"].refuse("A higher stat makes this roll harder.", mend)
    if roll.uses(BONUS) and odds.swing(roll, BONUS, odds.step(roll)) < 0:
        entry["dice"].refuse("A bonus makes this roll harder.", "Change the sign before `bonus`, or leave it out.")
    if not is_main:
        return
    values = odds.plain(scale.middle)
    chances = [odds.placed(roll, values, scale.middle, level).chance() for level in Difficulty]
    if chances != sorted(chances, reverse=True):
        levels.refuse(
            "Easy, medium and tough do not get harder in that order.",
            'Each is a bonus, like tough = -2, unless the roll names it, like success = ">= difficulty".',
        )
    ends = [odds.placed(roll, odds.plain(score), score).chance() for score in (scale.scores[0], scale.scores[-1])]
    if ends[0] == 0 or ends[1] == 1:
        what = "A new hero can never pass this roll." if ends[0] == 0 else "A new hero can never fail this roll."
        entry["success"].refuse(what, "Check its dice and ranges against the scores.")


def _with_earnings(entry: Entry, odds: Odds) -> Roll:
    """Unless the file says otherwise, a failure earns a clue, and the best of several successes sets one up."""
    roll = odds.rolls[entry.key]
    bands = list(roll.bands)
    clues, best = {band.name for band in bands if band.success is False}, set()
    if sum(bool(band.success) for band in bands) > 1:
        placed = roll.placed(odds.plain(odds.scale.scores[0]))
        totals = placed.totals()[0]
        best = {band.name for band in map(placed.band, (min(totals), max(totals))) if band and band.success}
    clues = _outcomes(entry["clue"], bands) if entry["clue"] else clues
    best = _outcomes(entry["set_up"], bands) if entry["set_up"] else best
    return replace(roll, bands=tuple(replace(b, clue=b.name in clues, set_up=b.name in best) for b in bands))
