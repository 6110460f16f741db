"""`talent`."""

from dataclasses import replace
from typing import Any

from solo.errors import SoloError
from solo.rules.commands import command, number, text, words
from solo.rules.game import Deed, Moment, Report
from solo.rules.nine_powers import checks, money, talents
from solo.rules.nine_powers.book import Book, Feat
from solo.rules.nine_powers.commands.checking import DIFFICULTY, the_hero
from solo.rules.nine_powers.commands.keeping import IMPACT
from solo.rules.nine_powers.sheet import Recipe, harmed
from solo.rules.vocabulary import Difficulty, Skill, skill_named


@command(
    words("skill", Skill),
    DIFFICULTY,
    number("distance", 1, 10_000, "Stealth or Musing: the metres to step or reach.", 1),
    number("steps", 1, 99, "Animals: the steps of the task.", 1),
    number("animals", 1, 99, "Animals: how many.", 1),
    number("missing", 0, talents.IDEAL_CONDITIONS, "Animals: how many of the six ideal conditions are lacking.", 0),
    text("item", "Alchemy: the potion or flask to identify."),
    IMPACT,
    rolls=True,
)
def talent(
    book: Book,
    moment: Moment,
    skill: str,
    difficulty: Difficulty,
    distance: int,
    steps: int,
    animals: int,
    missing: int,
    item: str | None,
    impact: int | None,
) -> Report:
    """Use a talent outside a contest.

    Stealth steps through shadows, Wonder performs a feat, Animals commands them, Intuition fast-talks, Alchemy
    identifies, Machinery notices a trap and Musing reaches afar. The others work by themselves, and are only described.

    Examples, with the talent:
      talent animals --steps 2 --missing 1
      talent alchemy --item "fog flask" --impact 3
    """
    sheet, named = the_hero(moment), skill_named(skill)
    attempt = checks.talent_attempt(sheet, named, difficulty)
    rating, name = attempt.rating, named.full_name
    result: dict[str, Any] = {
        "skill": name,
        "rating": rating,
        "about": talents.describe(book, name, rating),
        "checks": (),
        "success": None,
        "feat": None,
    }
    if name in (Skill.STEALTH.full_name, Skill.MUSING, Skill.ANIMALS.full_name):
        needed = talents.talent_to_command(steps, animals, missing) if name == Skill.ANIMALS.full_name else distance
        return Report("talent", result | {"success": needed <= rating, "needed": needed})
    if name == Skill.WONDER.full_name:
        if not sheet.feat:
            raise SoloError(f"{sheet.name} knows no feat.", "Choose one with `solo hero set feat NAME`.")
        result["feat"], rolled = book.one(Feat, "feat", sheet.feat).text, [attempt.roll(moment.dice)]
        sheet = harmed(book, sheet, "composure", book.house("feat-cost"))
    elif name == Skill.INTUITION.full_name:
        rolled = [checks.attempt_by(book, sheet, named, difficulty).roll(moment.dice)]
    elif name == Skill.MACHINERY:
        looking = checks.attempt_by(book, sheet, Skill.PERCEPTION, difficulty)
        rolled = list(filter(None, talents.notice_trap(looking, rating, moment.dice)))
    elif name == Skill.ALCHEMY:
        if item is None and impact is None:
            raise SoloError(
                "There is nothing to identify.", "Give its --impact, and as --item its name to learn the recipe."
            )
        impact = money.impact_of(book, item or "", given=impact)
        rolled = [replace(attempt, difficulty=talents.difficulty_to_identify(impact)).roll(moment.dice)]
        if rolled[0].success and item and all(each.name != item for each in sheet.recipes):
            sheet = replace(sheet, recipes=(*sheet.recipes, Recipe(item, Skill.ALCHEMY, impact)))
    else:
        return Report("talent", result)
    success = rolled[-1].success
    return Report(
        "talent", result | {"checks": tuple(rolled), "success": success}, (sheet,), (Deed("any", success, sheet.name),)
    )
