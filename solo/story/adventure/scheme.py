"""Reading a scheme, and making sure that its rows refer to each other soundly."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from solo.errors import SoloError, Where, suggest
from solo.frozen import frozen
from solo.story.adventure.model import Ending, Foundation, Shape
from solo.story.adventure.parts import (
    About,
    EndingPart,
    ItemPart,
    Keyed,
    OmenPart,
    RolePart,
    ScenePart,
    Slot,
    SuspectPart,
    Telling,
    TellPart,
    TracePart,
)
from solo.story.places import PlacePart
from solo.tables.library import Library
from solo.tables.records import Worded, from_row

P = TypeVar("P", bound=Worded)
K = TypeVar("K", bound=Keyed | PlacePart)
PREFIX = "scheme-"
FEWEST_SUSPECTS = 3


@frozen
class Scheme:
    """Keyed parts are grouped by key, as variants."""

    id: str
    about: About
    titles: list[Worded]
    truths: list[Worded]
    details: dict[str, list[Keyed]]
    roles: dict[str, list[RolePart]]
    suspects: dict[str, list[SuspectPart]]
    tells: list[TellPart]
    places: dict[str, list[PlacePart]]
    items: dict[str, list[ItemPart]]
    secrets: dict[str, list[Keyed]]
    omens: list[OmenPart]
    traces: list[TracePart]
    tellings: list[Telling]
    scenes: list[ScenePart]
    endings: list[EndingPart]

    @property
    def core(self) -> list[str]:
        """The roles that are in every adventure grown from it."""
        return [key for key, roles in self.roles.items() if key in ("patron", "foe") or roles[0].core]

    def given(self, facts: Set[str]) -> "Scheme":
        """The scheme without the rows whose conditions these facts do not meet."""

        def fitting(parts: list[P], *, needed: bool = True) -> list[P]:
            kept = [part for part in parts if part.row.fits(facts)]
            if needed and not kept:
                what = f"Neither this row nor a variant fits when the facts are: {', '.join(sorted(facts))}."
                raise SoloError(what, "Add a variant that does, or drop the condition.", parts[0].row.where())
            return kept

        def grouped(groups: dict[str, list[K]]) -> dict[str, list[K]]:
            return {key: fitting(parts) for key, parts in groups.items()}

        shape = next(telling.shape for telling in self.tellings if telling.shape in facts)
        for slot in (Slot.CONTEST if Foundation.IN_MEDIA_RES in facts else Slot.OPENING, Slot.FINALE):
            fitting(self.scenes_for(shape, slot))
        return replace(
            self,
            titles=fitting(self.titles),
            truths=fitting(self.truths),
            details=grouped(self.details),
            roles=grouped(self.roles),
            suspects=grouped(self.suspects),
            items=grouped(self.items),
            secrets=grouped(self.secrets),
            omens=fitting(self.omens),
            traces=fitting(self.traces, needed=False),
            tellings=fitting([telling for telling in self.tellings if telling.shape is shape]),
            scenes=fitting(self.scenes),
            endings=[part for ending in Ending for part in fitting([p for p in self.endings if p.key is ending])],
        )

    def tell_lacked_by(self, suspect: str) -> TellPart:
        return next(tell for tell in self.tells if tell.except_ == suspect)

    def scenes_for(self, shape: Shape, slot: Slot) -> list[ScenePart]:
        return [scene for scene in self.scenes if scene.slot is slot and scene.shape in (shape, None)]


def scheme_ids(library: Library) -> list[str]:
    return [stem.removeprefix(PREFIX) for stem in library.stems(PREFIX)]


def parts(library: Library, table: str, kind: type[P]) -> list[P]:
    return [from_row(kind, row) for row in library.table(table).rows]


def shapes_of(library: Library, scheme: str) -> list[Shape]:
    if scheme not in scheme_ids(library):
        raise SoloError(f"There is no scheme '{scheme}'.", suggest(scheme, scheme_ids(library)))
    return list(dict.fromkeys(telling.shape for telling in _table(library, scheme, "tellings", Telling)))


@lru_cache(maxsize=128)
def load_scheme(library: Library, id: str) -> Scheme:
    def read(key: str, kind: type[P]) -> list[P]:
        return _table(library, id, key, kind)

    scheme = Scheme(
        id=id,
        about=read("about", About)[-1],
        titles=read("titles", Worded),
        truths=read("truth", Worded),
        details=_by_key(read("details", Keyed)),
        roles=_by_key(read("roles", RolePart)),
        suspects=_by_key(read("suspects", SuspectPart)),
        tells=read("tells", TellPart),
        places=_by_key(read("places", PlacePart)),
        items=_by_key(read("items", ItemPart)),
        secrets=_by_key(read("secrets", Keyed)),
        omens=read("omens", OmenPart),
        traces=read("traces", TracePart),
        tellings=read("tellings", Telling),
        scenes=read("scenes", ScenePart),
        endings=read("endings", EndingPart),
    )
    _require_rows(scheme)
    _require_own_keys(scheme)
    _require_references(scheme)
    _require_fair_play(scheme)
    return scheme


def _table(library: Library, scheme: str, key: str, kind: type[P]) -> list[P]:
    tables = library.file(PREFIX + scheme)
    if key not in tables:
        where = Where(str(next(iter(tables.values())).origin.path))
        raise SoloError(f"This scheme has no table '{key}'.", "Add it, as docs/schemes.md describes.", where)
    return parts(library, tables[key].id, kind)


def _by_key(keyed: Iterable[K]) -> dict[str, list[K]]:
    grouped: dict[str, list[K]] = {}
    for part in keyed:
        grouped.setdefault(part.key, []).append(part)
    return grouped


def _require_rows(scheme: Scheme) -> None:
    def table_of(grouped: dict[str, list[K]]) -> Where:
        return next(iter(grouped.values()))[0].row.origin.where()

    for key in ("patron", "foe"):
        if key not in scheme.roles:
            raise SoloError(f"No row has the key '{key}'.", "Add one.", table_of(scheme.roles))
    for key in ("culprit", "time"):
        if key not in scheme.details:
            raise SoloError(f"No row has the key '{key}'.", "Add one.", table_of(scheme.details))
    if "prize" not in scheme.items:
        raise SoloError("No row has the key 'prize'.", "Add one.", table_of(scheme.items))
    if len(scheme.suspects) < FEWEST_SUSPECTS:
        raise SoloError(f"There are under {FEWEST_SUSPECTS} suspects.", "Add another.", table_of(scheme.suspects))
    for ending in Ending:
        if not any(part.key is ending for part in scheme.endings):
            raise SoloError(f"No row has the key '{ending}'.", "Add one.", scheme.endings[0].row.origin.where())
    for telling in scheme.tellings:
        for slot in (Slot.OPENING, Slot.CONTEST, Slot.FINALE):
            if not scheme.scenes_for(telling.shape, slot):
                raise SoloError(f"The {telling.shape} telling has no {slot} scene.", "Add one.", telling.row.where())
        if telling.shape is Shape.UNDERCOVER and not telling.cover:
            raise SoloError("An undercover telling has no `cover`.", "Say who the hero passes as.", telling.row.where())


def _require_own_keys(scheme: Scheme) -> None:
    """A mention could not tell apart a person and a place of the same key."""
    taken: set[str] = set()
    for grouped in (scheme.details, scheme.roles, scheme.suspects, scheme.places, scheme.items):
        for key in (key for key in grouped if key in taken):
            what = f"Another table of this scheme has the key '{key}' too."
            raise SoloError(what, "Rename one of them.", grouped[key][0].row.where())
        taken.update(grouped)


def _require_references(scheme: Scheme) -> None:
    def require(part: Worded, what: str, key: str, known: Sequence[str]) -> None:
        if key not in known:
            raise SoloError(f"'{key}' cannot be its {what}.", suggest(key, known), part.row.where())

    places, secrets, ends = list(scheme.places), list(scheme.secrets), [*scheme.core, *scheme.items]
    for scene in scheme.scenes:
        require(scene, "place", " ".join(scene.places), places)
        for key in scene.cast:
            require(scene, "cast", key, [*scheme.roles, *scheme.suspects, *["schemer"][: scene.slot is Slot.FINALE]])
        for find in filter(None, (scene.find, *scene.traces)):
            require(scene, "secret", find.secret, secrets)
        for proof in scene.proofs:
            require(scene, "proof's suspect", proof.suspect, list(scheme.suspects))
        for cameo in scene.cameos:
            require(scene, "cameo's suspect", cameo.suspect, list(scheme.suspects))
        for clue in scene.clues:
            require(scene, "clue's tell", clue.tell, [tell.key for tell in scheme.tells])
    for tell in scheme.tells:
        require(tell, "exception", tell.except_, list(scheme.suspects))
    for trace in scheme.traces:
        require(trace, "secret", trace.secret, secrets)
    linked: list[list[RolePart] | list[SuspectPart] | list[ItemPart]]
    linked = [*scheme.roles.values(), *scheme.suspects.values(), *scheme.items.values()]
    for group in linked:
        for part in group:
            for tie in filter(None, (part.link, part.hire if isinstance(part, SuspectPart) else None)):
                require(part, "link's end", tie.to, [end for end in ends if end != part.key])
                require(part, "link's place", tie.place, places)


def _require_fair_play(scheme: Scheme) -> None:
    """Each suspect can be met before the finale, and ruled out."""
    for key in scheme.suspects:
        if (count := sum(tell.except_ == key for tell in scheme.tells)) != 1:
            what = f"{count} tells have except = '{key}'."
            raise SoloError(what, "Write one tell for each suspect.", scheme.tells[0].row.origin.where())
        for scene in (scene for scene in scheme.scenes if scene.slot in (Slot.OPENING, Slot.CONTEST)):
            if key not in scene.cast and not scene.cameo_of(key):
                mend = f'Add {{ suspect = "{key}", text = "..." }} to its `cameos`.'
                raise SoloError(f"This first scene has no cameo for '{key}'.", mend, scene.row.where())
