"""What every adventure promises, whichever tables it was made from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from solo.story.adventure.model import Adventure, Evidence, Role

SHORTEST_WITH_THREE_SCENES_A_SECRET = 6


def broken_guarantees(adventure: Adventure) -> Iterator[str]:
    """Each as a clause for an error message."""
    yield from _world(adventure)
    yield from _scenes(adventure)
    if adventure.mystery:
        yield from _mystery(adventure)


def remaining_suspects(adventure: Adventure, evidence: Sequence[Evidence]) -> list[str]:
    """Who could still have done it, to someone who knows only this evidence."""
    suspects = adventure.mystery.suspects if adventure.mystery else ()
    return [
        person.id
        for person in adventure.cast
        if person.id in suspects
        and all(piece.clears != person.id and piece.trait in (None, *person.traits) for piece in evidence)
    ]


def _reach(start: str, edges: Iterable[tuple[str, str]]) -> set[str]:
    pairs, seen = list(edges), {start}
    while new := {end for begin, end in pairs if begin in seen} - seen:
        seen |= new
    return seen


def _world(adventure: Adventure) -> Iterator[str]:
    for name, count in Counter(thing.name.casefold() for thing in adventure.named).items():
        if count > 1:
            yield f"two things are called '{name}'"
    if len(adventure.omens) < 3:
        yield "it has under three omens"
    nodes = {person.id for person in adventure.cast} | {item.id for item in adventure.items}
    both_ways = [pair for link in adventure.links for pair in ((link.from_, link.to), (link.to, link.from_))]
    if _reach(adventure.cast[0].id, both_ways) != nodes:
        yield "its links do not join all the people and items"
    present = {who for scene in adventure.scenes for who in scene.cast}
    for person in adventure.cast:
        if person.id not in present:
            yield f"the {person.trade} is in no scene"
        if person.role is Role.SCHEMER and person.id not in adventure.scenes[-1].cast:
            yield "the schemer is not in the finale"


def _scenes(adventure: Adventure) -> Iterator[str]:
    first, *_, finale = (scene.id for scene in adventure.scenes)
    edges = [(scene.id, lead.to) for scene in adventure.scenes for lead in scene.leads]
    for reached in (_reach(first, edges), _reach(finale, ((end, begin) for begin, end in edges))):
        if len(reached) < len(adventure.scenes):
            yield "a scene is not on any way from the start to the finale"
    needed = 3 if len(adventure.scenes) >= SHORTEST_WITH_THREE_SCENES_A_SECRET else 2
    for secret in adventure.secrets:
        if len({piece.scene for piece in adventure.evidence if piece.secret == secret.id} - {finale}) < needed:
            yield f"a secret has evidence in under {needed} scenes"


def _mystery(adventure: Adventure) -> Iterator[str]:
    assert adventure.mystery
    evidence, culprit = adventure.evidence, adventure.mystery.culprit
    for scene in adventure.scenes:
        if remaining_suspects(adventure, [piece for piece in evidence if piece.scene != scene.id]) != [culprit]:
            yield "missing one scene leaves the mystery unsolved"
    opening = [piece for piece in evidence if piece.scene == adventure.scenes[0].id]
    if any(len(remaining_suspects(adventure, known)) < 2 for known in (opening, *([piece] for piece in evidence))):
        yield "the first scene or a single piece of evidence solves the mystery"
