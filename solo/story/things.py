"""Things, priced by impact, and what a beaten foe carried."""

from solo.errors import SoloError
from solo.frozen import frozen, frozen_by_keyword
from solo.rules.ruleset import Worth
from solo.rules.vocabulary import Competence, Skill
from solo.story.storyteller import Storyteller
from solo.tables.prose import Phrase, Prose
from solo.tables.records import Worded, from_row
from solo.tables.table import Row

FACTORS = ("possibility", "area", "convenience", "victory")
MAGIC_IN_LOOT = 0.25


@frozen_by_keyword
class Mundane(Worded):
    name: str
    impact: int


@frozen_by_keyword
class Magic(Worded):
    name: str
    craft: Skill
    possibility: int
    area: int
    convenience: int
    victory: int

    @property
    def impact(self) -> int:
        return self.possibility + self.area + self.convenience + self.victory


@frozen_by_keyword
class Oddity(Worded):
    lead: str = ""


@frozen
class Item:
    """Only a magic item has a `craft` and `factors`."""

    text: Prose
    name: Phrase
    description: Prose
    price: Worth
    craft: Skill | None
    factors: dict[str, int] | None


@frozen
class Loot:
    """The coins and the item together come to exactly its `total`."""

    text: Prose
    total: Worth
    coins: int
    item: Item | None
    oddity: Phrase
    lead: Prose


def make_item(teller: Storyteller, *, magic: bool | None, impact: int | None) -> Item:
    things = {row: thing for row, thing in _things(teller, magic).items() if impact in (None, thing.impact)}
    if not things:
        raise SoloError(f"No such item has the impact {impact}.", "Try another impact, or add one with --tables.")
    return _item(teller, things[teller.drawer.fresh(list(things))])


def make_loot(teller: Storyteller, competence: Competence, *, impact: int | None, creature: bool) -> Loot:
    """A foe owns as much as their best skill is worth, unless an `impact` is given."""
    rules = teller.rules
    worth = rules.treasure(rules.stats(competence, [Skill.MELEE])) if impact is None else rules.worth(impact)
    cheaper = {
        row: thing
        for row, thing in _things(teller, None).items()
        if "carried" in row.tags and thing.impact < worth.impact
    }
    kind = Magic if teller.roller.chance(MAGIC_IN_LOOT) else Mundane
    # The cheapest things are left to the poorest foes.
    near = [row for row, thing in cheaper.items() if isinstance(thing, kind) and thing.impact >= worth.impact - 3]
    item = _item(teller, cheaper[teller.drawer.fresh(near or list(cheaper))]) if cheaper else None
    coins = worth.coins - (item.price.coins if item else 0)
    oddity = from_row(Oddity, teller.draw("loot.hoards" if creature else "loot.oddities"))
    found = teller.fill(oddity.row)
    text = teller.line(
        ("hoard" if creature else "loot") + ("" if item else "-poor"),
        coins=(f"{coins:,} {worth.currency}",),
        purse=teller.fill(teller.draw("loot.purses")),
        name=item.name if item else (),
        oddity=found,
    )
    return Loot(text, worth, coins, item, found, teller.fill(oddity.row, oddity.lead))


def _things(teller: Storyteller, magic: bool | None) -> dict[Row, Mundane | Magic]:
    things: dict[Row, Mundane | Magic] = {}
    if magic is not True:
        things |= {row: from_row(Mundane, row) for row in teller.library.table("things.mundane").rows}
    if magic is not False:
        things |= {row: from_row(Magic, row) for row in teller.library.table("things.magic").rows}
    return things


def _item(teller: Storyteller, thing: Mundane | Magic) -> Item:
    name, description = teller.fill(thing.row, thing.name), teller.fill(thing.row)
    text, worth = teller.line("item", name=name, look=description), teller.rules.worth(thing.impact)
    if isinstance(thing, Mundane):
        return Item(text, name, description, worth, None, None)
    return Item(text, name, description, worth, thing.craft, {factor: getattr(thing, factor) for factor in FACTORS})
