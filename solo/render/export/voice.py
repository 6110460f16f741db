"""Telling stored prose with the hero as you, as I or by name."""

import re
from collections.abc import Mapping
from enum import StrEnum

from solo.campaign.campaign import SOMEONE, Campaign, mentioned
from solo.campaign.events import Event, Name
from solo.tables import english
from solo.tables.prose import HERO, YOU, Mention, Prose, Referent, tell

ME = Referent("I", "I", english.ME)
WE = Referent("we", "we", english.WE)


class Person(StrEnum):
    YOU = "you"
    I = "i"  # noqa: E741
    NAME = "name"


class Voice:
    """In a party, "I" is the first hero, and what they all do is done by "you", by "we" or by all their names."""

    def __init__(self, campaign: Campaign, person: Person = Person.YOU) -> None:
        self.person = person
        self.entries = {id: campaign.entry(id) for id in campaign.entry_names}
        self.heroes = {
            id: Name(name, campaign.fact("party", id, "pronouns") or "they").referent
            for id, name in campaign.hero_names.items()
        }
        self.known = {id: entry.referent for id, entry in self.entries.items()} | self.heroes
        names_known = {name for each in self.known.values() for name in (each.name, each.short)}
        self.names_with_digits = sorted(filter(re.compile(r"\d").search, names_known), key=lambda n: (-len(n), n))
        first, *others = list(self.heroes.items()) or [(HERO, YOU)]
        own = {Person.YOU: YOU, Person.I: ME, Person.NAME: first[1]}[person]
        names = english.listed([each.short for each in self.heroes.values()])
        together = {Person.YOU: YOU, Person.I: WE, Person.NAME: Referent(names, names, english.THEY, is_plural=True)}[
            person
        ]
        self.known |= {
            HERO: together if others else own,
            first[0]: first[1] if others and person is Person.YOU else own,
        }

    def referent(self, id: str, names: Mapping[str, Name]) -> Referent:
        return self.known.get(id) or (names[id].referent if id in names else SOMEONE)

    def told(self, prose: Prose, names: Mapping[str, Name], *, as_phrase: bool = False) -> str:
        prose = _named_first(prose) if self.person is Person.NAME else prose
        return tell(prose, {id: self.referent(id, names) for id in mentioned(prose)}, opens_sentence=not as_phrase)

    def does(self, who: str, verb: str, names: Mapping[str, Name], *, as_phrase: bool = False) -> str:
        """Someone and a verb that agrees: "You try", "Odile says"."""
        return self.told((Mention(who), " ", Mention(who, verb=verb)), names, as_phrase=as_phrase)

    def speaker(self, event: Event) -> str | None:
        """Always a name."""
        if not event.speaker:
            return None
        return (self.heroes.get(event.speaker) or self.referent(event.speaker, event.names)).name


def _named_first(prose: Prose) -> Prose:
    """A "you" needs no introduction, but a "her" could be anyone."""
    for index, span in enumerate(prose):
        if isinstance(span, Mention) and span.who == HERO:
            if span.form not in ("them", "their"):
                break
            name = Mention(HERO, inflections=("possessive",) * (span.form == "their"))
            return (*prose[:index], name, *prose[index + 1 :])
    return prose
