"""Who a new hero is, before any rulebook gives them numbers."""

from dataclasses import replace

from solo.frozen import frozen_by_keyword
from solo.rules.game import Calling, Hero, Tie
from solo.rules.vocabulary import Skill
from solo.story.names import short_name
from solo.story.npcs import Fixed, make_name
from solo.story.setting import is_town_off, pointed_someone
from solo.story.storyteller import Storyteller
from solo.tables.english import parse_pronouns
from solo.tables.prose import HERO, Referent, tell
from solo.tables.records import Worded, from_row

# The parts of a sheet that no rulebook has a say in.
PERSONAL = ("name", "pronouns", "description")


@frozen_by_keyword
class CallingPart(Worded):
    skills: tuple[Skill, ...]
    kit: tuple[str, ...] = ()
    guard: str = "none"
    weapon: str = ""
    grip: str = "one-handed"


@frozen_by_keyword
class TiePart(Worded):
    trade: str = ""


@frozen_by_keyword
class Trouble(Worded):
    thread: str


def referent_of(name: str, pronouns: str, trade: str = "") -> Referent:
    return Referent(name, short_name(name), parse_pronouns(pronouns), trade)


def personal(hero: Hero, key: str, value: str) -> Hero:
    return replace(hero, **{key: parse_pronouns(value).spelled if key == "pronouns" else value})  # type: ignore[arg-type]


def imagine_hero(teller: Storyteller, fixed: Fixed) -> tuple[Hero, Calling]:
    """With someone who matters to them, and some unfinished business."""
    named = make_name(teller, fixed)
    teller.enter(hero := referent_of(named.name, named.pronouns.spelled))
    if is_town_off(teller.library):
        plain = Hero(name=named.name, pronouns=named.pronouns.spelled, description=pointed_someone(teller.drawer))
        return plain, Calling(tuple(teller.roller.shuffled(Skill)), (), "none", "", "one-handed")
    calling, tie = from_row(CallingPart, teller.draw("heroes.callings")), from_row(TiePart, teller.draw("heroes.ties"))
    trouble, friend = from_row(Trouble, teller.draw("heroes.troubles")), make_name(teller, Fixed())
    id = teller.enter(Referent(friend.name, friend.name, friend.pronouns))
    description, bond, business, keepsake = (
        tell(teller.fill(row, person=id), teller.referents | {HERO: hero})
        for row in (calling.row, tie.row, trouble.row, teller.draw("heroes.keepsakes"))
    )
    return Hero(
        name=named.name,
        pronouns=named.pronouns.spelled,
        description=description,
        background=(business, keepsake),
        ties=(Tie(friend.name, friend.pronouns.spelled, tie.trade, bond),),
        threads=(trouble.thread,),
    ), Calling(calling.skills, calling.kit, calling.guard, calling.weapon, calling.grip)
