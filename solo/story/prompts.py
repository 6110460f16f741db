"""A sheet of things to keep beside the GM."""

from solo.frozen import frozen, frozen_by_keyword
from solo.rules.vocabulary import Competence
from solo.story.complications import Complication, draw_complication
from solo.story.npcs import Fixed, Name, Npc, make_name, make_npc
from solo.story.setting import is_town_off, needs_the_town
from solo.story.storyteller import Setting, Storyteller
from solo.story.things import Loot, make_loot
from solo.tables.prose import Prose, Referent
from solo.tables.records import Worded, from_row

NAMES = 8
OF_EACH = 4


@frozen_by_keyword
class RumourPart(Worded):
    truth: str = ""


@frozen
class Rumour:
    text: Prose
    truth: Prose


@frozen
class Prompts:
    names: tuple[Name, ...]
    people: tuple[Npc, ...]
    rumours: tuple[Rumour, ...]
    complications: tuple[Complication, ...]
    loot: tuple[Loot, ...]


def make_prompts(teller: Storyteller, setting: Setting) -> Prompts:
    """Every name on the sheet begins differently."""
    if is_town_off(teller.library):
        raise needs_the_town("the sheet of prompts is about it", "Use the generators one at a time.")
    people = tuple(make_npc(teller, Fixed(setting=setting)) for _ in range(OF_EACH))
    names = []
    for _ in range(NAMES):
        names.append(name := make_name(teller, Fixed()))
        teller.enter(Referent(name.name, name.name, name.pronouns))
    rumours = (from_row(RumourPart, teller.draw("rumours.talk", [setting])) for _ in range(OF_EACH))
    return Prompts(
        names=tuple(names),
        people=people,
        rumours=tuple(Rumour(teller.fill(part.row), teller.fill(part.row, part.truth)) for part in rumours),
        complications=tuple(draw_complication(teller.drawer, setting) for _ in range(OF_EACH)),
        loot=tuple(make_loot(teller, level, impact=None, creature=False) for level in Competence),
    )
