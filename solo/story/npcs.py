"""Someone whom nobody prepared. Whatever the user fixes is settled first, and the rest is drawn to fit it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from solo.errors import SoloError, suggest
from solo.frozen import frozen, frozen_by_keyword
from solo.rules.ruleset import Stats
from solo.rules.vocabulary import Competence, Skill
from solo.story.names import draw_name, pronouns_of, short_name, traditions
from solo.story.people import Age, draw_feature, draw_pronouns
from solo.story.places import Spot, draw_spot, named_spot
from solo.story.setting import is_town_off, pointed_words
from solo.story.storyteller import Setting, Storyteller
from solo.tables.english import Pronouns
from solo.tables.library import Library
from solo.tables.prose import Mention, Phrase, Prose, Referent, continuing
from solo.tables.records import Worded, as_member, from_row
from solo.tables.table import Row

# The parts of a person that a setting can point at other tables, and its keys for them.
POINTED = {"trade": "people", "look": "looks", "want": "wants", "secret": "secrets"}
TRADE_WANT_CHANCE = 0.5
SAYS_ITS_AGE = ("retired ", "old ", "young ", "junior ")


@frozen_by_keyword
class Trade(Worded):
    ages: tuple[Age, ...]
    skills: tuple[Skill, ...]
    lines: tuple[str, ...]
    also: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    wants: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not (self.ages and self.skills and self.lines):
            raise ValueError("a trade needs at least one age, skill and line")


@frozen
class Fixed:
    """What the user has decided about someone."""

    name: str | None = None
    pronouns: Pronouns | None = None
    tradition: str | None = None
    trade: str | None = None
    age: Age | None = None
    competence: Competence | None = None
    setting: Setting | None = None
    look: str | None = None
    manner: str | None = None
    says: str | None = None
    want: str | None = None
    secret: str | None = None
    place: str | None = None


@frozen
class Name:
    text: str
    name: str
    pronouns: Pronouns


@frozen
class Face:
    """As much of someone as a passing meeting shows. Text mentions them by `_id`."""

    text: Prose
    name: str
    pronouns: Pronouns
    trade: str
    age: Age
    look: Prose
    manner: Prose
    _id: str


@frozen
class Npc(Face):
    competence: Competence
    mark: Prose
    says: Prose
    want: Phrase
    secret: Prose
    place: str
    pointer: Prose
    stats: Stats


def trade_names(library: Library) -> dict[str, Row]:
    """Every trade's row, under each name that it goes by."""
    rows = library.table("trades.all").rows
    also = {
        str(name).casefold(): row for row in rows if isinstance(names := row.fields.get("also"), list) for name in names
    }
    return also | {row.text.casefold(): row for row in rows}


def make_name(teller: Storyteller, fixed: Fixed) -> Name:
    if fixed.tradition and fixed.tradition not in (known := traditions(teller.library)):
        raise SoloError(f"There is no naming tradition '{fixed.tradition}'.", suggest(fixed.tradition, known))
    pronouns = fixed.pronouns or (pronouns_of(teller.library, fixed.name) if fixed.name else None)
    name = fixed.name
    if name is None and pronouns is None:
        # The name comes first, so that a batch goes through the whole table before any given name returns.
        name = draw_name(teller.drawer, None, teller.names, fixed.tradition)
        pronouns = pronouns_of(teller.library, name)
    pronouns = pronouns or draw_pronouns(teller.drawer, [])
    name = name or draw_name(teller.drawer, pronouns, teller.names, fixed.tradition)
    return Name(name, name, pronouns)


def make_face(teller: Storyteller, trade: str, age: Age, fixed: Fixed | None = None) -> Face:
    fixed = fixed or Fixed()
    named = make_name(teller, fixed)
    id = teller.enter(Referent(named.name, short_name(named.name), named.pronouns, trade))
    look = _given(fixed.look) or draw_feature(teller.drawer, "people.looks", id, [age])
    manner = _given(fixed.manner) or draw_feature(teller.drawer, "people.manners", id, [age])
    told_age = Age.ADULT if trade.startswith(SAYS_ITS_AGE) else age
    line = ("person-described", look) if fixed.look else (f"person-{told_age}", continuing(look))
    return Face(teller.line(line[0], person=id, look=line[1]), named.name, named.pronouns, trade, age, look, manner, id)


def make_npc(teller: Storyteller, fixed: Fixed) -> Npc:
    given: dict[str, Any] = {
        part: getattr(fixed, part) or pointed_words(teller.drawer, key) or None for part, key in POINTED.items()
    }
    fixed = replace(fixed, **given)
    if is_town_off(teller.library):
        return _outsider(teller, fixed)
    ages = _possible_ages(teller, fixed)
    stranger = from_row(Trade, teller.library.table("trades.stranger").rows[-1])
    trade = _trade(teller, fixed, ages) or stranger
    age = _age(teller, [age for age in ages if age in trade.ages] or ([] if fixed.age else trade.ages) or ages)
    competence = fixed.competence or as_member(
        Competence, teller.drawer.any(teller.library.table("people.competence"), [age])
    )
    face = make_face(teller, fixed.trade or trade.text, age, fixed)
    # A child made mayor keeps a mayor's skills, but not a grown-up's talk and wants.
    habits = trade if age in trade.ages else stranger

    def one_of(texts: Sequence[str]) -> Prose:
        return teller.fill(habits.row, teller.drawer.fresh_text(texts), person=face._id) if texts else ()

    def drawn(table: str, *facts: str, **bindings: str) -> Prose:
        return teller.fill(teller.draw(table, [age, *facts]), person=face._id, **bindings)

    spot = _spot(teller, fixed, trade)
    own_want = habits.wants and teller.roller.chance(TRADE_WANT_CHANCE)
    return Npc(
        **vars(face),
        competence=competence,
        mark=one_of(habits.marks),
        says=_given(fixed.says) or one_of(habits.lines),
        want=_given(fixed.want) or (one_of(habits.wants) if own_want else drawn("lives.wants")),
        secret=_given(fixed.secret) or drawn("lives.secrets"),
        place=spot.name,
        pointer=drawn("lives.pointers", *spot.facts, here=spot.id),
        stats=teller.rules.stats(competence, [*trade.skills, *stranger.skills]),
    )


def _outsider(teller: Storyteller, fixed: Fixed) -> Npc:
    """Nothing about them comes from the town's tables."""
    named, competence = make_name(teller, fixed), fixed.competence or Competence.CAPABLE
    id = teller.enter(Referent(named.name, short_name(named.name), named.pronouns, fixed.trade or ""))
    return Npc(
        text=(Mention(id, "name"), *(f" · {part}" for part in (fixed.trade, fixed.look) if part)),
        name=named.name,
        pronouns=named.pronouns,
        trade=fixed.trade or "",
        age=fixed.age or Age.ADULT,
        look=_given(fixed.look),
        manner=_given(fixed.manner),
        _id=id,
        competence=competence,
        mark=(),
        says=_given(fixed.says),
        want=_given(fixed.want),
        secret=_given(fixed.secret),
        place=fixed.place or "",
        pointer=(),
        stats=teller.rules.stats(competence, teller.roller.shuffled(Skill)),
    )


def _given(text: str | None) -> Prose:
    return (text,) if text else ()


def _possible_ages(teller: Storyteller, fixed: Fixed) -> list[Age]:
    if fixed.age:
        return [fixed.age]
    # The user's own words cannot be checked against an age, and are far likelier to suit a grown-up.
    has_own_words = any((fixed.look, fixed.manner, fixed.says, fixed.want, fixed.secret))
    ages = [age for age in Age if age is not Age.CHILD or not has_own_words]
    levels = [row for row in teller.library.table("people.competence").rows if fixed.competence in (None, row.text)]
    return [age for age in ages if any(row.fits({age}) for row in levels)] or ages


def _trade(teller: Storyteller, fixed: Fixed, ages: Sequence[Age]) -> Trade | None:
    """None for a trade of the user's own."""
    if fixed.trade:
        row = trade_names(teller.library).get(fixed.trade.casefold())
        return from_row(Trade, row) if row else None
    rows = [row for row in teller.library.table("trades.all").rows if fixed.setting in (None, *row.tags)]
    of_age = [row for row in rows if any(age in str(row.fields.get("ages")) for age in ages)]
    return from_row(Trade, teller.drawer.fresh(of_age or rows)) if rows else None


def _age(teller: Storyteller, ages: Sequence[Age]) -> Age:
    shares = {row.text: row.weight for row in teller.library.table("people.age-shares").rows}
    return teller.roller.pick(ages, [shares.get(age, 1) for age in ages])


def _spot(teller: Storyteller, fixed: Fixed, trade: Trade) -> Spot:
    """Somewhere that their life would take them."""
    if fixed.place:
        return named_spot(teller, fixed.place)
    haunts = [tag for tag in trade.row.tags if tag in (Setting.TOWN, Setting.WILDS)] or [Setting.TOWN]
    return draw_spot(teller, [fixed.setting] if fixed.setting else haunts)
